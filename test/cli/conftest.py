import subprocess
import sys
from pathlib import Path

import pytest

SAYCAN = Path(sys.executable).with_name("saycan")


@pytest.fixture
def saycan(tmp_path):
    def run(*arguments):
        return subprocess.run([SAYCAN, *arguments], cwd=tmp_path, capture_output=True, text=True)

    return run
