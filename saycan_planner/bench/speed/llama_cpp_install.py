"""Builds llama.cpp for this processor, and converts a model for it, in a cache of its own."""

import logging
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.files import cache_folder
from saycan_planner.core.text import one_line
from saycan_planner.language.download import folder_key

VERSION = "0.3.38"
_PIP = (sys.executable, "-m", "pip")
_BUILD_OPTIONS = "-DGGML_NATIVE=ON -DLLAVA_BUILD=OFF"
_logger = logging.getLogger(__name__)


def installed_packages() -> Path:
    """Return the folder to import `llama_cpp` from. Needs a C++ compiler the first time."""
    root = _root()
    if not (packages := root / "packages").is_dir():
        _logger.info("Compiling llama-cpp-python %s in %s, which takes minutes", VERSION, root)
        shutil.rmtree(root, ignore_errors=True)
        source = (f"llama-cpp-python=={VERSION}", "--no-binary", "llama-cpp-python")
        _run(*_PIP, "download", *source, "--no-deps", "--dest", root)
        archive = next(root.glob("*.tar.gz"))
        with tarfile.open(archive) as file:  # for the converter, which no wheel has
            file.extractall(root / "source", filter="data")
        wanted = (archive, "diskcache", "sentencepiece", "--no-deps", "--no-cache-dir")
        _run(*_PIP, "install", *wanted, "--target", root / "unfinished", CMAKE_ARGS=_BUILD_OPTIONS)
        (root / "unfinished").rename(packages)
    return packages


def q8_file(model: Path) -> Path:
    """Return the model of this folder as a GGUF file of the type Q8_0."""
    packages, key = installed_packages(), folder_key(model)
    if not (path := _root() / f"{key}.Q8_0.gguf").is_file():
        _logger.info("Converting the model for llama.cpp")
        converter = next(_root().glob("source/*/vendor/llama.cpp/convert_hf_to_gguf.py"))
        output = ("--outtype", "q8_0", "--outfile", path.with_suffix(".part"))
        _run(sys.executable, converter, model, *output, PYTHONPATH=str(packages))
        path.with_suffix(".part").rename(path)
    return path


def _root() -> Path:
    return cache_folder() / f"llama-cpp-python-{VERSION}"


def _run(*command: str | Path, **variables: str) -> None:
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode:
        reason = one_line(done.stderr)[-400:]
        raise SayCanError(f"cannot prepare llama.cpp ({reason}); --no-llama-cpp leaves it out")
