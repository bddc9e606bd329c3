"""A room: its places, its objects and where the robot starts."""

import math
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator, model_validator

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import (
    FileModel,
    VersionedFile,
    locate,
    read_yaml,
    user_path,
)
from saycan_planner.core.text import AnyCase, Name, Spellings, Word, suggestion

DEFAULT_SCENE = "kitchen"
DEFAULT_SKILL_SET = "mobile_manipulator"
MAX_PLACES = 50
MAX_OBJECTS = 200

FurnitureKind = Literal["desk", "cabinet", "bin", "person"]
Properties = dict[Word, Annotated[bool | Word, Field(union_mode="left_to_right")]]


class Pose(FileModel):
    """Where the base stands to work at a place, facing it: metres and radians in the map."""

    x: float
    y: float
    yaw: float = 0.0

    def distance_to(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


class WorkSurface(FileModel):
    """A level rectangle straight ahead of a place's pose, in metres."""

    height: float = Field(gt=0, le=3)
    distance: float = Field(gt=0, le=3)  # from the base's centre to the front edge
    depth: float = Field(default=0.5, ge=0.2, le=3)
    width: float = Field(default=0.8, ge=0.2, le=3)


class Place(FileModel):
    name: Name
    pose: Pose | None = None
    surface: WorkSurface | None = None
    furniture: Annotated[FurnitureKind, AnyCase] | None = None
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
    looks_like: Name | None = None  # for the detector, where the name tells it little
    properties: Properties = Field(default_factory=dict)


class RobotStart(FileModel):
    at: Name = ""  # the first place
    holding: Name | None = None


class Scene(VersionedFile):
    skills: str = DEFAULT_SKILL_SET
    handbook: str | None = None
    places: tuple[Place, ...] = Field(min_length=1, max_length=MAX_PLACES)
    objects: tuple[SceneObject, ...] = Field(default=(), max_length=MAX_OBJECTS)
    robot: RobotStart = Field(default=RobotStart(), validate_default=True)

    @field_validator("places")
    @classmethod
    def _each_once(cls, places: tuple[Place, ...]) -> tuple[Place, ...]:
        names = [place.name.lower() for place in places]
        for place in places:
            if names.count(place.name.lower()) > 1:
                raise ValueError(f"the place '{place.name}' is listed twice")
        return places

    @field_validator("objects")
    @classmethod
    def _objects_at_known_places(
        cls, objects: tuple[SceneObject, ...], info: ValidationInfo
    ) -> tuple[SceneObject, ...]:
        spellings = Spellings()
        return tuple(
            item.model_copy(
                update={
                    "name": spellings.of(item.name),
                    "at": _declared(item.at, f"'{item.name}'", info),
                    "believed_at": _declared(item.believed_at, f"'{item.name}'", info),
                }
            )
            for item in objects
        )

    @field_validator("robot")
    @classmethod
    def _robot_at_a_known_place(cls, robot: RobotStart, info: ValidationInfo) -> RobotStart:
        spellings = Spellings(item.name for item in info.data.get("objects", ()))
        holding = robot.holding and spellings.of(robot.holding)
        first = next((place.name for place in info.data.get("places", ())), "")
        at = _declared(robot.at or first, "the robot", info)
        return robot.model_copy(update={"at": at, "holding": holding})

    def place(self, name: str) -> Place:
        return next(place for place in self.places if place.name == name)

    def place_name(self, name: str) -> str:
        """The name as the scene spells it. Raises InputError for an unknown place."""
        names = [place.name for place in self.places]
        if (name := Spellings(names).of(name)) not in names:
            raise InputError(f"unknown place '{name}'{suggestion(name, names)}")
        return name

    def appearance(self, name: str) -> str:
        described = (item.looks_like for item in self.objects if item.name == name)
        return next(filter(None, described), name)

    def as_believed(self) -> "Scene":
        """The scene without what only a simulated world may know."""
        objects = tuple(
            item.model_copy(
                update={"at": item.believed_at or item.at, "believed_at": None, "stuck": False}
            )
            for item in self.objects
        )
        return self.model_copy(update={"objects": objects})


def _declared(at: str | None, who: str, info: ValidationInfo) -> str | None:
    """The place's name as the list of places spells it."""
    names = [place.name for place in info.data.get("places", ())]
    if at and (at := Spellings(names).of(at)) not in names:
        raise ValueError(f"{who} is at the unknown place '{at}'{suggestion(at, names)}")
    return at


def load_scene(name_or_path: str | Path = DEFAULT_SCENE) -> Scene:
    """Read a scene file, or a shipped scene by name."""
    path = locate(name_or_path, "scene")
    return with_absolute_paths(read_yaml(path, Scene), path.parent)


def absolute_scene_name(name_or_path: str) -> str:
    """Names the same scene from any folder."""
    path = user_path(name_or_path)
    return str(path.resolve()) if path.is_file() else name_or_path


def with_absolute_paths(scene: Scene, folder: Path) -> Scene:
    """With `skills` and `handbook` as full paths; a relative one starts in the folder."""
    files = {"skills": locate(scene.skills, "skill", beside=folder)}
    if scene.handbook:
        files["handbook"] = locate(scene.handbook, "handbook", beside=folder)
    return scene.model_copy(update={key: str(path.resolve()) for key, path in files.items()})
