"""Visual questions, which RT-2-X learns beside actions: one JSON object a line."""

from pathlib import Path

import cv2
import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import FileModel, read_jsonl, user_path
from saycan_planner.core.text import Line
from saycan_planner.robot.signals import Pixels


class VisualQuestion(FileModel):
    image: Path
    question: Line
    answer: Line

    def pixels(self) -> Pixels:
        """Read the image as RGB. Raises InputError."""
        if (image := cv2.imread(str(self.image), cv2.IMREAD_COLOR_RGB)) is None:
            raise InputError(f"'{self.image}' is not an image that can be read")
        return np.asarray(image, np.uint8)


def read_questions(path: Path) -> list[VisualQuestion]:
    """Images' paths start in the file's folder. Raises InputError."""
    rows = read_jsonl(path, VisualQuestion)
    rows = [row.model_copy(update={"image": path.parent / user_path(row.image)}) for row in rows]
    if len({row.image for row in rows}) < 2:
        raise InputError(f"{path}: needs questions about two images, since one is held out")
    if missing := [row.image for row in rows if not row.image.is_file()]:
        raise InputError(f"{path}: no image '{missing[0]}'")
    return rows
