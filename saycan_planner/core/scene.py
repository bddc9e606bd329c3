"""A room: its places, its objects and where the robot starts."""

import math
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, field_validator, model_validator

from saycan_planner.core.files import FileModel, locate, read_yaml, require_version
from saycan_planner.core.text import Name, suggestion

SCENE_VERSION = 1
DEFAULT_SCENE = "kitchen"
DEFAULT_SKILL_SET = "mobile_manipulator"
MAX_PLACES = 50
MAX_OBJECTS = 200

Properties = dict[Name, Annotated[bool | Name, Field(union_mode="left_to_right")]]


class Pose(FileModel):
    """Where the base stands to work at a place, facing it: metres and radians in the map."""

    x: float
    y: float
    yaw: float = 0.0

    def distance_to(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


class Place(FileModel):
    name: Name
    pose: Pose | None = None
    furniture: Literal["desk", "cabinet", "bin", "person"] | None = None
    properties: Properties = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data


class SceneObject(FileModel):
    name: Name
    at: Name
    believed_at: Name | None = None
    stuck: bool = False
    properties: Properties = Field(default_factory=dict)


class RobotStart(FileModel):
    at: Name
    holding: Name | None = None


class Scene(FileModel):
    version: int = SCENE_VERSION
    skills: str = DEFAULT_SKILL_SET
    places: tuple[Place, ...] = Field(min_length=1, max_length=MAX_PLACES)
    objects: tuple[SceneObject, ...] = Field(default=(), max_length=MAX_OBJECTS)
    robot: RobotStart

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        return require_version(version, SCENE_VERSION)

    @model_validator(mode="after")
    def _places_are_unique_and_known(self) -> "Scene":
        names = [place.name for place in self.places]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"the place '{name}' is listed twice")
        whereabouts = [("the robot", self.robot.at)]
        for item in self.objects:
            whereabouts += [(f"'{item.name}'", at) for at in (item.at, item.believed_at) if at]
        for who, at in whereabouts:
            if at not in names:
                raise ValueError(f"{who} is at the unknown place '{at}'{suggestion(at, names)}")
        return self

    def place(self, name: str) -> Place:
        return next(place for place in self.places if place.name == name)

    def as_believed(self) -> "Scene":
        """The scene without what only a simulated world may know."""
        objects = tuple(
            SceneObject(name=item.name, at=item.believed_at or item.at, properties=item.properties)
            for item in self.objects
        )
        return self.model_copy(update={"objects": objects})


def load_scene(name_or_path: str | Path = DEFAULT_SCENE) -> Scene:
    """Read a scene file, or a shipped scene by name."""
    path = locate(name_or_path, "scene")
    scene = read_yaml(path, Scene)
    skills = locate(scene.skills, "skill", beside=path.parent)
    return scene.model_copy(update={"skills": str(skills.resolve())})
