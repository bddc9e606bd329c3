"""Converted models and stored prompts, after kills, damage and full disks."""

import errno
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from saycan_planner.language.int8 import conversion, stored_prompts
from saycan_planner.language.int8.store import converted_folder
from saycan_planner.language.loading import load_local_scorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Query

PROMPT = "Places and objects:\ndesk: pen, cup\nshelf: nothing\nRequest:"


@pytest.fixture
def model(tiny_model):
    return tiny_model("llama")


@pytest.fixture
def conversions(monkeypatch):
    done, convert = [], conversion.convert
    monkeypatch.setattr(conversion, "convert", lambda *paths: done.append(convert(*paths)))
    return done


def start(model, prompt=PROMPT):
    """Return the scores after a new start, and how many of the prompt's tokens the model read."""
    scorer, counts = load_local_scorer(LanguageOptions(str(model), device="cpu")), []
    decoder = scorer._cache._decoder
    run = decoder.run
    decoder.run = lambda inputs: counts.append(len(inputs.tokens)) or run(inputs)
    scorer.warm(prompt)
    read = sum(counts)
    return scorer.score(Query(f"{prompt} the", (" pen", " cup"), (1, 1), within=0.0)), read


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-9])


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_model_is_converted_once_even_if_two_start_together(model, conversions):
    with ThreadPoolExecutor() as pool:
        folders = {*pool.map(converted_folder, [model, model]), converted_folder(model)}
    assert (len(folders), len(conversions)) == (1, 1)


def test_changed_weights_are_converted_again_and_lose_their_prompts(model, tiny_model):
    before, _ = start(model)
    after, read = start(tiny_model("llama", initializer_range=0.1))
    assert after != pytest.approx(before, abs=0.1)
    assert read == len(PROMPT)


@pytest.mark.parametrize("damage", [flip_a_byte, cut_short, Path.unlink])
@pytest.mark.parametrize("name", ["layer1.weights", "embedding.bin", "manifest.json"])
def test_a_damaged_cache_is_rebuilt(model, conversions, damage, name):
    expected = start(model)
    damage(converted_folder(model) / name)
    assert (start(model), len(conversions)) == (expected, 2)


def command(model, before):
    """Convert in new processes, as users do."""
    program = (
        "import logging, os, pathlib, resource, sys; "
        "from saycan_planner.language.int8 import store, worker; "
        f"{before}; store.converted_folder(pathlib.Path(sys.argv[1]))"
    )
    return subprocess.run([sys.executable, "-c", program, model], capture_output=True, text=True)


@pytest.mark.model
def test_a_kill_leaves_nothing_that_is_taken_for_a_model(model):
    kill = "worker._handle = lambda event: event['done'] and os.kill(os.getpid(), 9)"
    assert command(model, kill).returncode == -signal.SIGKILL
    cache = Path(os.environ["SAYCAN_CACHE"])
    assert [*cache.glob("*/*.part/layer0.onnx")]
    start(model)
    assert not [*cache.glob("*/*.part")]


@pytest.mark.model
def test_a_disk_that_takes_no_more_is_named_and_is_left_as_it_was(tiny_model):
    model = tiny_model("llama", intermediate_size=512)  # a layer outgrows the limit
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (45_000, 45_000))"
    errors = command(model, f"logging.basicConfig(level='INFO'); {limit}").stderr
    assert "0 of 2 layers done" in errors
    assert re.search(r"InputError: cannot save .*File too large.*SAYCAN_CACHE", errors)
    assert not [*Path(os.environ["SAYCAN_CACHE"]).glob("*/*/*")]
    start(model)


def test_a_later_start_reads_only_what_has_changed_in_the_scene(model):
    scores, read = start(model)
    assert (read, start(model)) == (len(PROMPT), (scores, 0))
    changed = PROMPT.replace("nothing", "sock")
    scores, read = start(model, changed)
    assert read == len("sock\nRequest:")
    for file in converted_folder(model).glob("prompts/*"):
        file.unlink()
    assert start(model, changed)[0] == pytest.approx(scores, abs=0.05)


@pytest.mark.parametrize("damage", [flip_a_byte, cut_short])
def test_a_damaged_prompt_is_read_again(model, damage):
    expected = start(model)
    damage(next(converted_folder(model).glob("prompts/*")))
    assert start(model) == expected


def test_a_prompt_that_cannot_be_stored_costs_only_time(model, monkeypatch):
    monkeypatch.setattr(np, "savez", no_space)
    assert start(model) == start(model)
    assert not [*converted_folder(model).glob("prompts/*")]


def test_stored_prompts_stay_within_their_limit(model, monkeypatch):
    start(model)
    folder = converted_folder(model) / "prompts"
    monkeypatch.setattr(stored_prompts, "_MOST_BYTES", 2.5 * next(folder.iterdir()).stat().st_size)
    for name in ("mug", "hat", "key"):
        start(model, PROMPT.replace("pen", name))
    assert len([*folder.iterdir()]) == 2
    assert start(model, PROMPT.replace("pen", "key"))[1] == 0
    start(model, PROMPT * 4)  # too large to keep, so it must not push the others out
    assert len([*folder.iterdir()]) == 2


def test_a_process_with_older_weights_does_not_share_prompts(model, tiny_model):
    older = load_local_scorer(LanguageOptions(str(model), device="cpu"))
    converted_folder(tiny_model("llama", initializer_range=0.1))
    older.warm(PROMPT)
    assert start(model)[1] == len(PROMPT)
