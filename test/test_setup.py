"""Which build of torch `make setup` asks for, with stand-ins for pip and nvidia-smi."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

MAKEFILE = Path(__file__).parents[1] / "Makefile"
PIP = """#!/bin/sh
case "$*" in
  freeze) echo "$INSTALLED";;
  *+cpu) echo configured >> asked; test "$OFFERED_BY" = configured;;
  *"+cpu --index-url"*) echo pytorch >> asked; test "$OFFERED_BY" = pytorch;;
  *--requirement*) echo requirements >> asked;;
esac
"""


@pytest.fixture
def set_up(tmp_path):
    def run(*arguments, gpu=False, offered_by="pytorch", installed=""):
        programs = tmp_path / ".venv/bin"
        programs.mkdir(parents=True)
        for name, text in {"pip": PIP, "nvidia-smi": f"#!/bin/sh\nexit {int(not gpu)}\n"}.items():
            (programs / name).write_text(text)
            (programs / name).chmod(0o755)
        shutil.copy(MAKEFILE, tmp_path)
        (tmp_path / "requirements-dev.txt").write_text("torch==2.0.0\n")
        environment = {"PATH": f"{programs}:{os.environ['PATH']}"}
        environment |= {"OFFERED_BY": offered_by, "INSTALLED": installed}
        command = ["make", "--silent", ".venv/.requirements", *arguments]
        printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
        return (tmp_path / "asked").read_text().split(), printed.splitlines()

    return run


@pytest.mark.parametrize(
    ("arguments", "computer", "asked"),
    [
        ([], {}, ["configured", "pytorch"]),
        ([], {"offered_by": "configured"}, ["configured"]),
        ([], {"installed": "torch==2.0.0"}, []),
        ([], {"gpu": True}, []),
        (["TORCH=cuda"], {}, []),
        (["TORCH=cpu"], {"gpu": True}, ["configured", "pytorch"]),
    ],
)
def test_the_cpu_build_comes_first_unless_cuda_is_wanted(set_up, arguments, computer, asked):
    assert set_up(*arguments, **computer) == ([*asked, "requirements"], [])


def test_without_a_cpu_build_it_says_so_and_carries_on(set_up):
    asked, [line] = set_up(offered_by="nobody")
    assert asked[-1] == "requirements"
    assert "taking the CUDA build" in line
