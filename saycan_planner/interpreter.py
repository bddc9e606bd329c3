"""Finds the Python interpreter that has our dependencies. Uses only the standard library."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

_ADVICE = (
    "install requirements.txt in a venv made with --system-site-packages, and activate it or set "
    "SAYCAN_VENV to its folder"
)
# `python -m` would let a file such as ./yaml.py shadow a library; only 3.11 has a flag against it.
_RUN_MODULE = (
    "import sys; sys.path[:] = filter(None, sys.path); import runpy; "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)


def python_with_libraries() -> str:
    """Return the path of a Python that has our dependencies, or raise SystemExit.

    The order is: SAYCAN_VENV, this interpreter, the active venv, the venv of the build.
    """
    named = os.environ.get("SAYCAN_VENV")
    if not named and all(map(find_spec, ("torch", "transformers", "mujoco"))):
        return sys.executable
    record = Path(__file__).with_name("venv.txt")
    venv = named or os.environ.get("VIRTUAL_ENV") or (record.is_file() and record.read_text())
    if not venv:
        raise SystemExit(f"{sys.executable} lacks torch or another library; {_ADVICE}")
    if not (python := Path(venv, "bin", "python").expanduser().absolute()).exists():
        raise SystemExit(f"{python} does not exist; {_ADVICE}")
    return str(python)


def module_command(python: str, module: str) -> list[str]:
    """Return a command like `python -m module` that imports nothing from the current folder."""
    return [python, "-c", _RUN_MODULE, module]


def run_module(module: str, *arguments: str) -> None:
    """Replace this process with the module, so that signals and the exit status pass through."""
    python = python_with_libraries()
    os.execve(python, [*module_command(python, module), *arguments], child_environment())


def child_environment() -> dict[str, str]:
    """Return the environment variables for a child Python process."""
    # The ROS wheels of another environment must set their own library path.
    return {k: v for k, v in os.environ.items() if k != "_ROS_WHEELS_BOOTSTRAP_COMPLETE"}
