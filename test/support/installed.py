"""Where the command, the checkout and the outside data are."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAYCAN = shutil.which("saycan", path=f"{sys.prefix}/bin{os.pathsep}{os.environ['PATH']}")
NO_DATA, NO_ROS2 = "SAYCAN_DATA is not set", "the ROS wheels have no ros2"


def outside_data(pattern):
    """The matching paths under SAYCAN_DATA. Skips the test without that folder."""
    if not (folder := os.environ.get("SAYCAN_DATA")):
        pytest.skip(NO_DATA)
    found = sorted(Path(folder).glob(pattern))
    assert found, f"SAYCAN_DATA has no {pattern}"
    return found


def torchrun(*arguments):
    """The command line that runs `saycan` in two processes, which meet on loopback."""
    launcher = [Path(sys.executable).with_name("torchrun"), "--standalone", "--no-python"]
    options = ["--local-addr", "127.0.0.1", "--nproc-per-node", "2"]
    return ["env", "GLOO_SOCKET_IFNAME=lo", *launcher, *options, SAYCAN, *arguments]
