"""What perception reports of the place where the robot stands. Importing this loads no model."""

from collections.abc import Callable
from dataclasses import dataclass

from saycan_planner.core.evidence import Evidence
from saycan_planner.core.outcomes import PerceptionQuery, Sighting
from saycan_planner.robot.geometry import Array


@dataclass(frozen=True, eq=False)
class Perceived:
    """There is no sighting between places, nor while the robot moves."""

    sighting: Sighting | None = None
    points: tuple[Array, ...] = ()  # (N, 3) in the map for each object; none of a hidden one
    level: float = 0.0  # the surface's height
    problem: str = ""  # why the camera cannot tell what is there
    elsewhere: tuple[Sighting, ...] = ()  # of further places in the same view, without points

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return (self.sighting, *self.elsewhere) if self.sighting else ()

    def whereabouts(self, name: str) -> tuple[str, Evidence] | None:
        """Return the place and the evidence of the first object of this name, at any place."""
        for sighting in self.sightings:
            if name in sighting.objects:
                return sighting.place, sighting.evidence[sighting.objects.index(name)]
        return None

    @property
    def is_conclusive(self) -> bool:
        """Whether what it lacks is not there."""
        return bool(self.sighting and self.sighting.complete)

    def neighbours(self, index: int) -> tuple[Array, ...]:
        """Return the points of all objects in view but this one."""
        return tuple(each for at, each in enumerate(self.points) if at != index and len(each))

    def evidence_of(self, name: str) -> list[Evidence]:
        """Return the evidence of each object in view that has this name."""
        return [*self._named(name).values()]

    def find(self, name: str, known: Evidence | None, is_particular: bool = False) -> int | None:
        """Return the index of the object that is meant, among those in view.

        A namesake will do for a listed thing, unless it `is_particular`, but not for a guess.
        """
        evidence, known = self._named(name), known or Evidence()
        is_tied = bool(known.position) and (is_particular or known.is_guess)
        fitting = [at for at, seen in evidence.items() if not is_tied or known.is_at_spot_of(seen)]

        def remoteness(index: int) -> tuple[float, float]:
            return known.distance_to(evidence[index]), -evidence[index].score

        return min(fitting, key=remoteness, default=None)

    def _named(self, name: str) -> dict[int, Evidence]:
        if not self.sighting:
            return {}
        return {
            index: self.sighting.evidence[index]
            for index, each in enumerate(self.sighting.objects)
            if each.lower() == name.lower() and len(self.points[index])
        }


# Takes a picture, and blocks until it is understood. Raises SayCanError if the node is gone.
Perceive = Callable[[PerceptionQuery], Perceived]
