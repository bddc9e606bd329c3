"""Records data for RT-2-X: picks, and questions about close-ups that stand in for web data."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import cv2
import numpy as np

from saycan_planner.bench.transfer.demonstrations import demonstrations
from saycan_planner.bench.transfer.experiment import Experiment
from saycan_planner.core.files import write_atomically
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.robot.embodiment import Embodiment
from saycan_planner.robot.geometry import to_frame
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import Pixels

_CROP_PIXELS = 200


def write_picks(experiment: Experiment, folder: Path, episodes: int) -> None:
    """Record the first robot, in trials that the shipped RT-1-X has not been trained on."""
    robot = experiment.robots[0]
    splits = {"train": islice(demonstrations(experiment, robot, "rt2"), episodes)}
    write_rlds(folder, robot.name, splits, robot.alignment)


def write_questions(experiment: Experiment, path: Path, scenes: int) -> None:
    """Write the file, with its images beside it. Each image gets two questions."""
    rows, random = [], Random("questions")
    path.parent.mkdir(parents=True, exist_ok=True)
    for number, (name, image) in enumerate(_close_ups(experiment, scenes)):
        file = f"{number}.jpg"
        cv2.imwrite(str(path.parent / file), cv2.cvtColor(image, cv2.COLOR_RGB2BGR))
        asked = (
            name if random.random() < 0.5 else random.choice(sorted({*experiment.objects} - {name}))
        )
        pairs = {
            "What is in the middle of the picture?": f"{name.capitalize()}.",
            f"Is this the {asked}?": "Yes." if asked == name else "No.",
        }
        rows += [{"image": file, "question": q, "answer": a} for q, a in pairs.items()]
    write_atomically(path, "".join(json.dumps(row) + "\n" for row in rows).encode())


def _close_ups(experiment: Experiment, scenes: int) -> Iterator[tuple[str, Pixels]]:
    camera = Embodiment.of(simulated_robot()).camera
    for number in range(scenes):
        with experiment.stage(experiment.robots[0], f"question/{number}") as (_, world):
            still, base = world.render_still().rgb, world.observe().base_pose
            for item in (each for each in world.true_objects() if each.name in experiment.objects):
                *spot, z = item.pose.position
                x, y = camera.pixels_of([*to_frame(base, spot), z]) * len(still) / camera.height
                if 0 < x < still.shape[1] and 0 < y < len(still):
                    yield (
                        item.name,
                        np.asarray(cv2.getRectSubPix(still, (_CROP_PIXELS,) * 2, (x, y))),
                    )
