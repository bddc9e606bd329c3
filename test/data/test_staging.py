import pytest

from saycan_planner.core.errors import InputError
from saycan_planner.data.staging import atomic_folder


def test_the_folder_appears_at_the_end(tmp_path):
    with atomic_folder(tmp_path / "new/out") as folder:
        (folder / "file").write_text("x")
        assert not (tmp_path / "new/out").exists()
    assert [path.name for path in tmp_path.rglob("*")] == ["new", "out", "file"]


def test_an_interruption_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "out") as folder:
        (folder / "file").touch()
        raise KeyboardInterrupt
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", [".", "mine", "mine/below"])
def test_nothing_is_overwritten(tmp_path, name):
    (tmp_path / "mine").write_text("kept")
    with pytest.raises(InputError), atomic_folder(tmp_path / name):
        pass
    assert (tmp_path / "mine").read_text() == "kept"


def test_nor_what_appears_meanwhile(tmp_path):
    with pytest.raises(InputError, match="cannot write"), atomic_folder(tmp_path / "out"):
        (tmp_path / "out/theirs").mkdir(parents=True)
    assert [path.name for path in tmp_path.rglob("*")] == ["out", "theirs"]
