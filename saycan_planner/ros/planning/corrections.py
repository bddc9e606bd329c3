"""Queues reports of object locations, from perception or a person, until the planner reads them."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from rclpy.node import Node

from saycan_planner import msg
from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, Sighting
from saycan_planner.core.scene import MAX_PEOPLE
from saycan_planner.core.text import Spellings
from saycan_planner.ros import names
from saycan_planner.ros.conversions.plans import sighting_from
from saycan_planner.ros.node import QUEUED
from saycan_planner.ros.serving import failure
from saycan_planner.srv import CorrectObjects

MAX_PENDING = 1000  # the oldest are dropped if perception streams during a long skill


def checked_sighting(message: msg.Sighting, belief: Belief) -> Sighting:
    """Return the sighting with names as the belief spells them. Raises InputError."""
    reported = sighting_from(message)
    sighting = belief.validate_sighting(reported)
    known = [entity.name for entity in belief.domain.entities if entity.kind == "person"]
    people = tuple(dict.fromkeys(map(Spellings(known).of, reported.people)))
    if len({*known, *people}) > MAX_PEOPLE:
        raise InputError(f"a scene holds at most {MAX_PEOPLE} people")
    if shared := {p.name.lower() for p in belief.scene.places} & {p.lower() for p in people}:
        raise InputError(f"'{min(shared)}' names a place, not a person")
    spellings = Spellings((*sighting.objects, *people))
    properties = {spellings.of(name): each for name, each in reported.properties.items()}
    return replace(sighting, people=people, properties=properties)


class Corrections:
    """Receives sightings by topic and service. `on_arrival` runs on the executor's thread."""

    def __init__(self, node: Node, belief: Belief, on_arrival: Callable[[], None]) -> None:
        self._logger = node.get_logger()
        self._belief = belief
        self._on_arrival = on_arrival
        self._pending: deque[Sighting] = deque(maxlen=MAX_PENDING)
        node.create_subscription(msg.Sighting, names.SIGHTINGS, self._on_message, QUEUED)
        node.create_service(CorrectObjects, names.CORRECT_OBJECTS, self._on_request)

    def take(self) -> tuple[Sighting, ...]:
        """Remove and return the queued sightings, oldest first."""
        return tuple(self._pending.popleft() for _ in range(len(self._pending)))

    def _add(self, messages: Iterable[msg.Sighting]) -> None:
        self._pending.extend([checked_sighting(each, self._belief) for each in messages])
        self._on_arrival()

    def _on_message(self, message: msg.Sighting) -> None:
        try:
            self._add([message])
        except InputError as error:
            self._logger.warning(f"ignored a sighting: {error}", throttle_duration_sec=5.0)

    def _on_request(
        self, request: CorrectObjects.Request, response: CorrectObjects.Response
    ) -> CorrectObjects.Response:
        try:
            self._add(request.sightings)
        except InputError as error:
            return failure(CorrectObjects.Response, Code.INVALID_REQUEST, str(error))
        return response
