"""Converts perception's queries and answers, and measured places, to and from messages."""

from array import array

import numpy as np

from saycan_planner import msg
from saycan_planner.core.files import validate
from saycan_planner.core.outcomes import PerceptionQuery
from saycan_planner.core.scene import Place
from saycan_planner.core.text import one_line
from saycan_planner.perception.perceived import Perceived
from saycan_planner.ros.conversions.plans import sighting_from, sighting_message
from saycan_planner.srv import Perceive

_POSE, _SURFACE = ("x", "y", "yaw"), ("height", "distance", "depth", "width")


def query_message(query: PerceptionQuery, with_points: bool = False) -> Perceive.Request:
    believed = [sighting_message(each) for each in query.believed]
    return Perceive.Request(believed=believed, wanted=query.wanted, with_points=with_points)


def query_from(request: Perceive.Request) -> PerceptionQuery:
    """Raises InputError for a malformed sighting."""
    wanted = filter(None, map(one_line, request.wanted))
    return PerceptionQuery((*map(sighting_from, request.believed),), (*wanted,))


def perceived_message(perceived: Perceived, with_points: bool) -> Perceive.Response:
    response = Perceive.Response(problem=perceived.problem)
    if perceived.sighting:
        response.sightings = [*map(sighting_message, perceived.sightings)]
        sighting = response.sightings[0]
        response.surface_height = [float(perceived.level)]
        for evidence, points in zip(sighting.evidence, perceived.points, strict=True):
            evidence.points = array("f", points.astype(np.float32).tobytes() * with_points)
    return response


def perceived_from(response: Perceive.Response) -> Perceived:
    if not (response.sightings and response.surface_height):
        return Perceived(problem=response.problem)
    sighting, *others = response.sightings
    points = (np.array(each.points, float).reshape(-1, 3) for each in sighting.evidence)
    level, elsewhere = response.surface_height[0], map(sighting_from, others)
    return Perceived(sighting_from(sighting), (*points,), level, response.problem, (*elsewhere,))


def place_message(place: Place) -> msg.Place:
    assert place.pose and place.surface
    return msg.Place(name=place.name, **place.pose.model_dump(), **place.surface.model_dump())


def place_from(message: msg.Place) -> Place:
    """Raises InputError for what a scene file could not hold either."""
    pose, surface = ({key: getattr(message, key) for key in keys} for keys in (_POSE, _SURFACE))
    return validate(Place, {"name": message.name, "pose": pose, "surface": surface}, "the place")
