"""Load the Jinja templates in a package's `templates` folder."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def template_environment(package: str, **options: Any) -> Environment:
    """Return an environment for `saycan_planner/<package>/templates` that escapes all values."""
    loader = PackageLoader(f"saycan_planner.{package}")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, **options)
