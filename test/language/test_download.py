"""Incomplete models, in a folder or in a Hugging Face cache. No test here uses the network."""

import errno
import json

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save

from saycan_planner.core.errors import InputError
from saycan_planner.language import download
from saycan_planner.language.download import model_folder

NAME, COMMIT = "org/model", "a" * 40
WEIGHTS = save({"weight": np.zeros(64)})
INDEX = {"weight_map": {"a": "model-1.safetensors", "b": "model-2.safetensors"}}
FILES = {
    "config.json": b"{}",
    "model.safetensors.index.json": json.dumps(INDEX).encode(),
    "model-1.safetensors": WEIGHTS,
    "model-2.safetensors": WEIGHTS,
}


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """The folder of a whole model in an offline cache."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    folder = tmp_path / "models--org--model" / "snapshots" / COMMIT
    folder.mkdir(parents=True)
    (folder.parents[1] / "refs").mkdir()
    (folder.parents[1] / "refs" / "main").write_text(COMMIT)
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def hub(cached, monkeypatch):
    """Puts a function in the place of the download."""
    snapshot = download.snapshot_download

    def replace(fetch):
        def either(name, local_files_only, **patterns):
            if not local_files_only:
                fetch(patterns["allow_patterns"])
            return snapshot(name, local_files_only=True, **patterns)

        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(download, "snapshot_download", either)

    return replace


def test_a_whole_model_needs_no_network(cached):
    assert model_folder(NAME) == cached


def test_a_model_that_was_cached_without_its_chat_template_still_works_offline(cached):
    from huggingface_hub._tree_cache import TreeCacheEntry, write_tree_cache

    listed = {name: TreeCacheEntry(size=1, blob_id="b") for name in (*FILES, "chat_template.jinja")}
    write_tree_cache(str(cached.parents[1]), COMMIT, listed)
    assert model_folder(NAME) == cached
    (cached / "model-2.safetensors").unlink()
    with pytest.raises(InputError, match="only partly downloaded, and HF_HUB_OFFLINE is set"):
        model_folder(NAME)


def test_offline_is_not_taken_for_an_unknown_name(cached):
    with pytest.raises(InputError, match="is not downloaded, and HF_HUB_OFFLINE is set"):
        model_folder("org/other")


def test_a_missing_shard_is_named_or_downloaded(cached, hub):
    shard, asked = cached / "model-2.safetensors", []
    shard.unlink()
    with pytest.raises(InputError, match=r"model-2\.safetensors is missing; copy or download"):
        model_folder(str(cached))
    hub(lambda patterns: (asked.extend(patterns), shard.write_bytes(WEIGHTS)))
    assert model_folder(NAME) == cached
    assert "*.jinja" in asked


@pytest.mark.parametrize("name", ["model-1.safetensors", "model.safetensors.index.json"])
def test_a_cut_file_is_named(cached, name):
    (cached / name).write_bytes(FILES[name][:-9])
    with pytest.raises(InputError, match=f"cut short or damaged; delete .*{name}"):
        model_folder(NAME)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "make room"),
        (ConnectionResetError(), "partly downloaded.*check the network"),
    ],
)
def test_a_failed_download_says_what_to_do(cached, hub, error, advice):
    def fail(patterns):
        raise error

    (cached / "model-2.safetensors").unlink()
    hub(fail)
    with pytest.raises(InputError, match=advice):
        model_folder(NAME)
