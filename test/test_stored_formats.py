"""No release may misread a file of a later one."""

import pkgutil
import re

import pytest

from installed import ROOT
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_yaml

SOURCES = {file: file.read_text("utf-8") for file in sorted(ROOT.glob("saycan_planner/**/*.py"))}
FORMATS = [
    f"{'.'.join(file.relative_to(ROOT).with_suffix('').parts)}:{name}"
    for file, source in SOURCES.items()
    for name in re.findall(r"^class (\w+)\((?:VersionedFile|WeightsConfig)\)", source, re.MULTILINE)
]


@pytest.mark.parametrize("name", FORMATS)
def test_a_later_version_is_refused_before_its_other_faults(name, tmp_path):
    model = pkgutil.resolve_name(name)
    newest = model.model_fields["version"].default
    (tmp_path / "file").write_text(f"version: {newest + 1}")
    with pytest.raises(InputError, match=f"reads versions up to {newest}, not {newest + 1}"):
        read_yaml(tmp_path / "file", model)


def test_the_files_that_users_write_or_train_are_among_them():
    written = {"Scene", "SkillSet", "RobotProfile", "Handbook", "Alignment", "Calibration"}
    trained = {"EpisodeInfo", "ModelConfig", "RtxConfig", "AdapterConfig", "ProbeConfig"}
    assert {name.split(":")[1] for name in FORMATS} >= written | trained
