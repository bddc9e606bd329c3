"""Other robots for the simulator: the shipped one, rebuilt with another arm and camera."""

from xml.etree import ElementTree

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from saycan_planner.core.files import FileModel
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import Vector
from saycan_planner.sim.primitives import rgb
from saycan_planner.sim.robot_model import simulated_urdf

_UPPER_ARM, _FOREARM = slice(1, 3), slice(3, 5)  # of the arm's joints
_LOCKED_RANGE_RAD = 0.001  # the range left to a locked joint, on each side


class RobotVariant(FileModel):
    """Changes to the simulated robot's arm and camera, in metres and radians."""

    upper_arm: PositiveFloat = 1.0  # times the shipped length
    forearm: PositiveFloat = 1.0
    locked: tuple[str, ...] = ()  # joints
    colour: str | None = None
    head_shift: Vector = (0.0, 0.0, 0.0)
    camera_turn: Vector = (0.0, 0.0, 0.0)  # added to its roll, pitch and yaw
    vertical_fov: PositiveFloat | None = None
    image_size: tuple[PositiveInt, PositiveInt] | None = None

    def urdf(self) -> str:
        """Return the text of the shipped URDF with these changes applied."""
        robot, arm = ElementTree.fromstring(simulated_urdf()), simulated_robot().arm.joints
        for joints, stretch in ((arm[_UPPER_ARM], self.upper_arm), (arm[_FOREARM], self.forearm)):
            for joint in joints:
                self._rebuild_link(
                    robot, _find_one(robot, f"joint[@name='{joint}']/child"), stretch
                )
        for joint in self.locked:
            limit = _find_one(robot, f"joint[@name='{joint}']/limit")
            limit.attrib |= {"lower": f"{-_LOCKED_RANGE_RAD}", "upper": f"{_LOCKED_RANGE_RAD}"}
        _adjust(_find_one(robot, "joint[@name='head_joint']/origin"), "xyz", plus=self.head_shift)
        camera = _find_one(robot, "joint[@name='head_camera_joint']/origin")
        _adjust(camera, "rpy", plus=self.camera_turn)
        if self.colour:
            paint = ElementTree.Element("material", name="arm_paint")
            ElementTree.SubElement(paint, "color", rgba=" ".join(map(str, (*rgb(self.colour), 1))))
            robot.insert(0, paint)
        return ElementTree.tostring(robot, "unicode")

    def _rebuild_link(
        self, robot: ElementTree.Element, child: ElementTree.Element, stretch: float
    ) -> None:
        name = child.get("link")
        link = _find_one(robot, f"link[@name='{name}']")
        for origin in [
            *link.iter("origin"),
            _find_one(robot, f"joint/parent[@link='{name}']/../origin"),
        ]:
            _adjust(origin, "xyz", times=(1.0, 1.0, stretch))
        for part in link:
            if (tube := part.find("*/cylinder")) is not None and "rpy" not in part[0].attrib:
                tube.set("length", f"{float(tube.attrib['length']) * stretch}")
        for material in link.findall("*/material[@name='shell']") if self.colour else ():
            material.set("name", "arm_paint")


def _find_one(robot: ElementTree.Element, path: str) -> ElementTree.Element:
    (element,) = robot.findall(path)
    return element


def _adjust(
    origin: ElementTree.Element, key: str, times: Vector = (1, 1, 1), plus: Vector = (0, 0, 0)
) -> None:
    values = np.array(origin.attrib[key].split(), float) * times + plus
    origin.set(key, " ".join(map(str, values)))
