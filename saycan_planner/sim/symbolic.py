"""A world without physics, in which a skill has exactly its declared effects."""

from typing import Any

from saycan_planner.core.state import held, location
from saycan_planner.skills.symbolic import SymbolicRobot


class SymbolicWorld(SymbolicRobot):
    """A robot for the decision loop, which can also tell a judge where everything is."""

    def truth(self) -> dict[str, Any]:
        """Where everything really is, as the `final` and `holding` of a result line."""
        item = held(self.state)
        lying = (
            (entity, location(self.state, entity)) for entity in self._objects if entity != item
        )
        return {
            "final": [{"name": entity.name, "at": at.name} for entity, at in lying if at],
            "holding": item.name if item else None,
        }
