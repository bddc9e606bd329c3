"""A world without physics, in which a skill has exactly its declared effects."""

from typing import Any

from saycan_planner.core.state import held, location, properties_of
from saycan_planner.skills.symbolic import SymbolicRobot


class SymbolicWorld(SymbolicRobot):
    """A `SymbolicRobot` that also reports the ground truth, for judging a result."""

    def truth(self) -> dict[str, Any]:
        """Return the objects' true places, as `final` and `holding` of a result line."""
        item = held(self.state)
        locations = (
            (entity, location(self.state, entity)) for entity in self._objects if entity != item
        )
        return {
            "final": [{"name": entity.name, "at": at.name} for entity, at in locations if at],
            "holding": item.name if item else None,
        }

    def every_object(self) -> list[dict[str, Any]]:
        """Return each object in the scene's order, the held one too, with its properties."""
        return [
            {"name": item.name, "at": at.name, "properties": properties_of(self.state, item)}
            for item in self._objects
            if (at := location(self.state, item))
        ]
