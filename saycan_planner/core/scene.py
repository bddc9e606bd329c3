"""The scene file: places, objects, people, rules and where the robot starts."""

import math
from itertools import combinations
from pathlib import Path
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PositiveFloat,
    ValidationInfo,
    field_validator,
    model_validator,
)

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import (
    DistinctKeys,
    FileModel,
    VersionedFile,
    locate,
    read_yaml,
    user_path,
    validate,
)
from saycan_planner.core.text import AnyCase, Line, Name, OrNothing, Spellings, Word, suggestion
from saycan_planner.core.units import FULL_TURN, METRES, RADIANS, Unit
from saycan_planner.core.values import property_value

DEFAULT_SCENE = "kitchen"
DEFAULT_SKILL_SET = "mobile_manipulator"
MAX_PLACES = 50
MAX_OBJECTS = 200
MAX_PEOPLE = 50
MAX_RULES = 50
_MAX_TRIP_M = 1000
USER = "user"  # the place of a speaker who gives no name

FurnitureKind = Literal["desk", "cabinet", "bin", "person", "drawer", "tabletop"]
Properties = Annotated[
    dict[Word, Annotated[bool | str, BeforeValidator(property_value)]], DistinctKeys
]
_SurfaceLength = Annotated[PositiveFloat, METRES.up_to(3, typical=0.6)]
_KILOGRAMS = Unit("kilograms", {"grams": 0.001})
_Mass = Annotated[float, Field(ge=0.001), _KILOGRAMS.up_to(5, typical=0.2)]
_MeshFile = Annotated[Annotated[str, Field(pattern=r"^[^\x00]*$")] | None, OrNothing]


class Pose(FileModel):
    """A planar pose in the map, in metres and radians. A place's pose faces its surface."""

    x: float
    y: float
    yaw: float = 0.0

    def distance_to(self, other: "Pose") -> float:
        """Return the distance in metres, ignoring yaw."""
        return math.hypot(self.x - other.x, self.y - other.y)


class WorkSurface(FileModel):
    """A level rectangle straight ahead of a place's pose, in metres."""

    height: _SurfaceLength
    distance: _SurfaceLength  # from the base's centre to the front edge
    depth: _SurfaceLength = Field(default=0.5, ge=0.2)
    width: _SurfaceLength = Field(default=0.8, ge=0.2)


class Place(FileModel):
    """A named location at which the robot can stand and objects can lie."""

    name: Name
    room: Annotated[Word | None, OrNothing] = None
    pose: Pose | None = None
    surface: WorkSurface | None = None
    furniture: Annotated[FurnitureKind, AnyCase] | None = None
    properties: Properties = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data

    @field_validator("pose")
    @classmethod
    def _yaw_in_radians(cls, pose: Pose | None) -> Pose | None:
        """Not a check of `Pose`, since computed poses may hold any angle."""
        if pose:
            RADIANS.check(pose.yaw, FULL_TURN, typical=1, label="yaw: ")
        return pose


class SceneObject(FileModel):
    """An object. If `believed_at` is set, the planner is given it instead of `at`."""

    name: Name
    at: Name
    believed_at: Name | None = None
    stuck: bool = False
    unlisted: bool = False  # the planner is not told of it
    looks_like: Annotated[Name | None, OrNothing] = None  # for perception, if the name is vague
    mesh: _MeshFile = None  # for a simulator: a textured OBJ in metres
    mass: _Mass | None = None
    properties: Properties = Field(default_factory=dict)


class ScenePerson(FileModel):
    """Someone who can be given things, told things, followed and guided."""

    name: Name
    at: Name
    unlisted: bool = False
    properties: Properties = Field(default_factory=dict)


class RobotStart(FileModel):
    """Where the robot starts, and what it holds then."""

    at: Name = ""  # the first place, if left out
    holding: Annotated[Name | None, OrNothing] = None
    holding_mesh: _MeshFile = None
    holding_mass: _Mass | None = None

    @model_validator(mode="after")
    def _describes_something_held(self) -> "RobotStart":
        if (self.holding_mesh or self.holding_mass) and not self.holding:
            raise ValueError("'holding_mesh' and 'holding_mass' need 'holding'")
        return self


class Scene(VersionedFile):
    """The top level of a scene file."""

    skills: str = DEFAULT_SKILL_SET
    handbook: Annotated[str | None, OrNothing] = None
    places: tuple[Place, ...] = Field(min_length=1, max_length=MAX_PLACES)
    objects: tuple[SceneObject, ...] = Field(default=(), max_length=MAX_OBJECTS)
    people: tuple[ScenePerson, ...] = Field(default=(), max_length=MAX_PEOPLE)
    rules: tuple[Line, ...] = Field(default=(), max_length=MAX_RULES)
    complete: bool | None = None  # whether nothing is there but what is listed
    robot: RobotStart = Field(default=RobotStart(), validate_default=True)

    @field_validator("places")
    @classmethod
    def _places_are_unique(cls, places: tuple[Place, ...]) -> tuple[Place, ...]:
        names = [place.name.lower() for place in places]
        for place in places:
            if names.count(place.name.lower()) > 1:
                raise ValueError(f"the place '{place.name}' is listed twice")
        return places

    @field_validator("places")
    @classmethod
    def _poses_in_metres(cls, places: tuple[Place, ...]) -> tuple[Place, ...]:
        """Only distances can tell, since a map's origin may be far away."""
        poses = {place.name: place.pose for place in places if place.pose}
        for (start, one), (end, other) in combinations(poses.items(), 2):
            label = f"the distance from '{start}' to '{end}': "
            METRES.check(one.distance_to(other), _MAX_TRIP_M, typical=3, label=label)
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
                    "at": _declared_place(item.at, f"'{item.name}'", info),
                    "believed_at": _declared_place(item.believed_at, f"'{item.name}'", info),
                }
            )
            for item in objects
        )

    @field_validator("people")
    @classmethod
    def _people_at_known_places(
        cls, people: tuple[ScenePerson, ...], info: ValidationInfo
    ) -> tuple[ScenePerson, ...]:
        names = [each.name.lower() for each in (*info.data.get("places", ()), *people)]
        for person in people:
            if names.count(person.name.lower()) > 1:
                raise ValueError(f"'{person.name}' names two people, or a person and a place")
        return tuple(
            person.model_copy(update={"at": _declared_place(person.at, f"'{person.name}'", info)})
            for person in people
        )

    @field_validator("robot")
    @classmethod
    def _robot_at_a_known_place(cls, robot: RobotStart, info: ValidationInfo) -> RobotStart:
        spellings = Spellings(item.name for item in info.data.get("objects", ()))
        holding = robot.holding and spellings.of(robot.holding)
        first = next((place.name for place in info.data.get("places", ())), "")
        at = _declared_place(robot.at or first, "the robot", info)
        return robot.model_copy(update={"at": at, "holding": holding})

    def place(self, name: str) -> Place:
        """Return the place of exactly this name, which must exist; see `place_name`."""
        return next(place for place in self.places if place.name == name)

    def place_name(self, name: str) -> str:
        """Return the name as the scene spells it. Raises InputError for an unknown place."""
        names = [place.name for place in self.places]
        if (name := Spellings(names).of(name)) not in names:
            raise InputError(f"unknown place '{name}'{suggestion(name, names)}")
        return name

    def with_place(self, place: Place) -> "Scene":
        """Return the scene with this place. A known one only gets its pose and surface.

        Raises InputError if the scene cannot take it.
        """
        places = {each.name.lower(): each for each in self.places}
        known = places.get(place.name.lower(), place)
        measured = {"pose": place.pose, "surface": place.surface}
        places[place.name.lower()] = known.model_copy(update=measured)
        where = f"the place '{place.name}'"
        validate(Scene, {"places": [*places.values()], "people": self.people}, where)
        return self.model_copy(update={"places": tuple(places.values())})

    def appearance(self, name: str) -> str:
        """Return the text by which a detector finds an object: `looks_like`, or its name."""
        described = (item.looks_like for item in self.objects if item.name == name)
        return next(filter(None, described), name)

    def as_believed(self) -> "Scene":
        """Return what the planner is told: with believed places, nothing stuck or unlisted."""
        hidden = {"believed_at": None, "stuck": False, "mesh": None, "mass": None}
        objects = tuple(
            item.model_copy(update={"at": item.believed_at or item.at, **hidden})
            for item in self.objects
            if not item.unlisted
        )
        people = tuple(person for person in self.people if not person.unlisted)
        robot = self.robot.model_copy(update={"holding_mesh": None, "holding_mass": None})
        return self.model_copy(update={"objects": objects, "people": people, "robot": robot})


def _declared_place(at: str | None, who: str, info: ValidationInfo) -> str | None:
    """Return the name as the list of places spells it. Raises ValueError if it is unknown."""
    names = [place.name for place in info.data.get("places", ())]
    if at and (at := Spellings(names).of(at)) not in names:
        raise ValueError(f"{who} is at the unknown place '{at}'{suggestion(at, names)}")
    return at


def load_scene(name_or_path: str | Path = DEFAULT_SCENE) -> Scene:
    """Read a scene file, or a shipped scene by name. Raises InputError."""
    path = locate(name_or_path, "scene")
    return with_absolute_paths(read_yaml(path, Scene), path.parent)


def absolute_scene_name(name_or_path: str) -> str:
    """Return a scene file's absolute path. A shipped name is returned unchanged."""
    path = user_path(name_or_path)
    return str(path.resolve()) if path.is_file() else name_or_path


def with_absolute_paths(scene: Scene, folder: Path) -> Scene:
    """Make `skills`, `handbook` and meshes absolute paths. A relative one starts in `folder`."""
    files = {"skills": locate(scene.skills, "skill", beside=folder)}
    if scene.handbook:
        files["handbook"] = locate(scene.handbook, "handbook", beside=folder)
    paths = {key: str(path.resolve()) for key, path in files.items()}
    return scene.model_copy(update=paths | absolute_meshes(scene, folder))


def absolute_meshes(scene: Scene, folder: Path) -> dict[str, object]:
    """Return `objects` and `robot` with absolute paths to meshes, which need not exist."""

    def absolute(mesh: str | None) -> str | None:
        return mesh and str((folder / user_path(mesh)).absolute())

    robot = scene.robot.model_copy(update={"holding_mesh": absolute(scene.robot.holding_mesh)})
    objects = (item.model_copy(update={"mesh": absolute(item.mesh)}) for item in scene.objects)
    return {"objects": tuple(objects), "robot": robot}
