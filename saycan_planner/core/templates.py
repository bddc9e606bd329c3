"""The Jinja templates that lie beside the code that fills them."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def template_environment(package: str, **options: Any) -> Environment:
    """For `saycan_planner/<package>/templates`. Values are escaped, so users' text stays text."""
    loader = PackageLoader(f"saycan_planner.{package}")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, **options)
