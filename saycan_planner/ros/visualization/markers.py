"""Draws the room, the plan and the scores as rviz markers."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import cycle

from geometry_msgs.msg import Point, Vector3
from PIL import ImageColor
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from saycan_planner import msg
from saycan_planner.core.evidence import Evidence
from saycan_planner.core.outcomes import Code, outcome_word
from saycan_planner.core.scene import Place, Scene
from saycan_planner.core.text import one_line
from saycan_planner.robot.geometry import on_floor, to_map
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Pose3D, Vector
from saycan_planner.robot.surfaces import footprint_of, furniture_frame, furniture_of, pose_of
from saycan_planner.robot.tabletop import TABLETOP, furnished_places
from saycan_planner.ros.conversions.plans import result_from, sighting_from
from saycan_planner.ros.conversions.robot import pose_message
from saycan_planner.ros.visualization.viewpoint import Viewpoint

DONE, RUNNING, FAILED = "43b05c", "f2b632", "e0473c"
BARS = {"language": "4a90d9", "affordance": "e58a3a", "combined": "43b05c"}
MAX_BARS = 5
_TEXT, _PLACE, _LEADER = "f0f0f0", "9cc7ff", "8a939c"
_FURNITURE, _OBJECT = "66707a", "d9d6cf"
_OBJECT_SIZE_M, _THINNEST_M, _UNSEEN_ALPHA = (0.06, 0.06, 0.11), 0.01, 0.6
_LABEL_M, _LOWEST_LABEL_M, _LABEL_ROW_M, _LABEL_ROWS = 0.1, 0.42, 0.18, 6
_LINE_M, _BAR_M, _PLAN_X_M, _SCORES_X_M = 0.15, 2.2, -1.4, 1.9
_MAX_LINES, _MAX_VISITS = 10, 5
_MAX_TEXT_LENGTH = 60
_MAX_QUESTIONS, _MAX_WRAPPED = 2, 3


class MarkerBuilder:
    """Builds complete marker arrays, so that no stale marker stays and late subscribers see all."""

    def __init__(self, scene: Scene, robot: RobotProfile) -> None:
        self._scene, self._robot = scene, robot
        self._places = [place for place in furnished_places(scene) if place.pose]
        self._viewpoint = Viewpoint.of(scene)

    def of(self, plan: msg.Plan, whereabouts: msg.Whereabouts) -> MarkerArray:
        markers = [m for place in self._places for m in self._place(place, whereabouts, plan)]
        if whereabouts.holding:
            markers += self._load(whereabouts.holding)
        if plan.instruction:
            markers += self._plan(plan)
        if plan.decisions:
            markers += self._scores(plan.decisions[-1].scores)
        for number, marker in enumerate(markers):
            marker.id = number
        # rviz checks the frame of this one too.
        clear = Marker(header=Header(frame_id=self._robot.base.map_frame), action=Marker.DELETEALL)
        return MarkerArray(markers=[clear, *markers])

    def _place(
        self, place: Place, whereabouts: msg.Whereabouts, plan: msg.Plan
    ) -> Iterator[Marker]:
        """Draw a place under its labels: those of the objects, its name, and the steps done there.

        Each label has a height of its own, or the labels of neighbours would overlap.
        """
        box, top = footprint_of(place), furniture_of(place).surface.height
        pose = Pose3D((box.x, box.y, top / 2), on_floor(box.frame).orientation)
        size = 2 * box.half_depth, 2 * box.half_width, top
        yield self._shape("places", Marker.CUBE, pose, size, _FURNITURE)
        stand = on_floor(pose_of(place))
        yield self._shape("places", Marker.ARROW, stand, (0.3, 0.04, 0.04), _FURNITURE)
        objects = sorted(_objects_at(place, whereabouts), key=lambda each: each[2])
        y, lowest = max([box.y, *(middle[1] for *_, middle in objects)]), top + _LOWEST_LABEL_M
        for index, (name, seen, middle) in enumerate(objects):
            label = middle[0], y, lowest + _LABEL_ROW_M * (index % _LABEL_ROWS)
            yield from self._object(name, seen, middle, label)
        scale = self._viewpoint.scale
        z = lowest + _LABEL_ROW_M * min(len(objects), _LABEL_ROWS) + 0.05 * scale
        yield self._text("places", place.name, (box.x, y, z), _PLACE, 0.13 * scale)
        visits = [(n, a) for n, a in _steps(plan) if a.step.place == place.name][-_MAX_VISITS:]
        for index, (number, attempt) in enumerate(visits):
            at = box.x + 0.2 * scale * (index - (len(visits) - 1) / 2), y, z + 0.22 * scale
            yield self._text("steps", str(number), at, _colour(attempt), 0.14 * scale)

    def _load(self, name: str) -> Iterator[Marker]:
        origin = 0.0, 0.0, 0.0
        for marker in self._object(name, Evidence(position=origin), origin, (0.0, 0.0, 0.2)):
            marker.header.frame_id, marker.frame_locked = self._robot.arm.tool_frame, True
            yield marker

    def _object(self, name: str, seen: Evidence, middle: Vector, label: Vector) -> Iterator[Marker]:
        length, width, height = seen.size or _OBJECT_SIZE_M
        across = max(math.sqrt(abs(length * width)), _THINNEST_M)  # its direction is not kept
        size = across, across, max(height, _THINNEST_M)
        colour = _named_colour(f"{self._scene.appearance(name)} {seen.colour}")
        shape = self._shape("objects", Marker.CYLINDER, Pose3D(middle), size, colour)
        shape.color.a = 1.0 if seen.position else _UNSEEN_ALPHA
        yield shape
        line = self._shape("objects", Marker.LINE_LIST, Pose3D(middle), (0.004, 1, 1), _LEADER)
        x, y, z = (float(end - start) for start, end in zip(middle, label, strict=True))
        line.points = [Point(), Point(x=x, y=y, z=z - _LABEL_M / 2)]
        yield line
        yield self._text("objects", name, label, _TEXT, _LABEL_M)

    def _plan(self, plan: msg.Plan) -> Iterator[Marker]:
        before = [(line, _TEXT) for line in _wrapped("dry run: " * plan.dry_run + plan.instruction)]
        for question in plan.questions[-_MAX_QUESTIONS:]:
            colour = RUNNING if question.open else _TEXT
            before += [(line, colour) for line in _wrapped(question.text)]
            before += [(f"{question.expert}> {question.answer}", _TEXT)] * bool(question.answer)
        after = []
        for speech in plan.said[-1:] if not plan.error_msg else ():  # a refusal is shown below
            after += [(line, _TEXT) for line in _wrapped(f"to {speech.to}: {speech.text}")]
        if not plan.running:
            outcome = plan.error_msg or outcome_word(Code.NONE)
            after += [(line, _colour(plan)) for line in _wrapped(outcome)]
        steps = [(f"{n}. {a.step.call.text}: {_state(a)}", _colour(a)) for n, a in _steps(plan)]
        room = max(1, _MAX_LINES - len(before) - len(after))
        for row, (line, colour) in enumerate([*before, *steps[-room:], *after]):
            yield self._board_text("plan", line, _PLAN_X_M, row * _LINE_M, colour)

    def _scores(self, scores: Sequence[msg.SkillScore]) -> Iterator[Marker]:
        scale = self._viewpoint.scale
        for column, (part, colour) in enumerate(BARS.items()):
            yield self._board_text("scores", part, _SCORES_X_M + 0.8 * (column - 1), 0.0, colour)
        for row, score in enumerate(scores[:MAX_BARS]):
            top, label = (1.2 + 1.9 * row) * _LINE_M, f"{score.combined:.2f}  {score.call.text}"
            yield self._board_text("scores", shortened(label, 40), _SCORES_X_M, top, _TEXT)
            for line, (part, colour) in enumerate(BARS.items()):
                length = max(clip_probability(getattr(score, part)) * _BAR_M, _THINNEST_M)
                right = _SCORES_X_M + (length - _BAR_M) / 2
                pose = Pose3D(self._viewpoint.on_board(right, top + 0.1 + 0.04 * line))
                size = scale * length, scale * 0.02, scale * 0.02
                yield self._shape("scores", Marker.CUBE, pose, size, colour)

    def _board_text(self, group: str, text: str, right: float, down: float, colour: str) -> Marker:
        view = self._viewpoint
        return self._text(group, text, view.on_board(right, down), colour, 0.13 * view.scale)

    def _text(self, group: str, text: str, at: Vector, colour: str, height: float) -> Marker:
        size = 0.4 * height, height, height  # x is the width of a space
        marker = self._shape(group, Marker.TEXT_VIEW_FACING, Pose3D(at), size, colour)
        marker.text = shortened(text)
        return marker

    def _shape(self, group: str, kind: int, pose: Pose3D, size: Vector, colour: str) -> Marker:
        """Return an unstamped marker, so that rviz uses the newest transform on any clock."""
        x, y, z = map(float, size)
        red, green, blue = (channel / 255 for channel in bytes.fromhex(colour))
        return Marker(
            header=Header(frame_id=self._robot.base.map_frame),
            ns=group,
            type=kind,
            pose=pose_message(pose),
            scale=Vector3(x=x, y=y, z=z),
            color=ColorRGBA(r=red, g=green, b=blue, a=1.0),
        )


def clip_probability(value: float) -> float:
    """Clip a value to [0, 1]. NaN and infinity become 0."""
    return min(max(value, 0.0), 1.0) if math.isfinite(value) else 0.0


def shortened(text: str, length: int = _MAX_TEXT_LENGTH) -> str:
    line = one_line(text) or "?"
    return line if len(line) <= length else f"{line[: length - 3]}..."


def _named_colour(description: str) -> str:
    """Return the first colour in the words as hex, such as "light blue" in "light blue cup"."""
    words = re.findall(r"[a-z]+", description.lower())
    names = ("".join(words[at : at + count]) for at in range(len(words)) for count in (2, 1))
    colours = (
        bytes(ImageColor.getrgb(name)).hex() for name in names if name in ImageColor.colormap
    )
    return next(colours, _OBJECT)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        one_line(text), _MAX_TEXT_LENGTH, max_lines=_MAX_WRAPPED, placeholder="..."
    )


def _objects_at(
    place: Place, whereabouts: msg.Whereabouts
) -> Iterator[tuple[str, Evidence, Vector]]:
    """Yield each object with where it was seen. Those that were not seen lie on a grid."""
    spots, is_shared = cycle(_spots(place)), place.furniture == TABLETOP
    for sighting in (
        sighting_from(s) for s in whereabouts.places if s.place == place.name or is_shared
    ):
        evidence = sighting.evidence or [Evidence()] * len(sighting.objects)
        for name, seen in zip(sighting.objects, evidence, strict=True):
            yield name, seen, seen.position or next(spots)


def _spots(place: Place) -> list[Vector]:
    """Return map positions on the surface, every second cell first to leave room for labels."""
    surface = furniture_of(place).surface
    cells = to_map(furniture_frame(place), surface.cells()).tolist()
    return [(x, y, surface.height + _OBJECT_SIZE_M[2] / 2) for x, y in cells[::2] + cells[1::2]]


def _steps(plan: msg.Plan) -> Iterator[tuple[int, msg.Attempt]]:
    return enumerate(plan.attempts, plan.earlier_attempts + 1)


def _colour(part: msg.Attempt | msg.Plan) -> str:
    if part.error_code == Code.NO_TASK:
        return _TEXT
    return RUNNING if part.running else FAILED if part.error_code else DONE


def _state(attempt: msg.Attempt) -> str:
    return (
        (attempt.phase or "running") if attempt.running else outcome_word(result_from(attempt).code)
    )
