"""Runs a conversion in a process of its own, which takes transformers' memory with it at the end.

The child prints one event a line, in JSON. If its parent is killed, the next line ends it too.
"""

import json
import logging
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.text import one_line
from saycan_planner.interpreter import child_environment, module_command

_EVENT = "event "
_LAYERS_BETWEEN_REPORTS = 4
_logger = logging.getLogger(__name__)


def convert_in_child(source: Path, target: Path) -> None:
    """Raises what `convert` raises, and SayCanError if the child fails in another way."""
    command = [*module_command(sys.executable, __name__), str(source), str(target)]
    with (
        TemporaryFile("w+", errors="replace") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, env=child_environment()
        ) as child,
    ):
        for line in child.stdout or ():
            if line.startswith(_EVENT.encode()):  # a library may print too
                _handle(json.loads(line[len(_EVENT) :]))
        if status := child.wait():
            errors.seek(0)
            reason = one_line(errors.read()[-200:]) or "it may have run out of memory"
            raise SayCanError(f"the conversion to int8 ended with status {status}: {reason}")


def _handle(event: dict[str, object]) -> None:
    match event:
        case {"done": int(done), "layers": layers} if done % _LAYERS_BETWEEN_REPORTS == 0:
            _logger.info("Converting to int8: %d of %s layers done", done, layers)
        case {"errno": int(number)}:
            raise OSError(number, os.strerror(number))
        case {"bad_input": str(message)}:
            raise InputError(message)


def _main(source: str, target: str) -> None:
    def send(**event: object) -> None:
        print(f"\n{_EVENT}{json.dumps(event)}", flush=True)

    from saycan_planner.language.int8.conversion import convert

    try:
        convert(Path(source), Path(target), lambda done, layers: send(done=done, layers=layers))
    except InputError as error:
        send(bad_input=str(error))
    except OSError as error:
        if not error.errno:
            raise
        send(errno=error.errno)


if __name__ == "__main__":
    _main(*sys.argv[1:])
