"""Success rates for the nodes of a tree, stated by the user or measured in run logs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code
from saycan_planner.core.run_log import LOG_NAME, read_run_log
from saycan_planner.core.text import one_line, suggestion
from saycan_planner.trees.leaf_types import SkillAction
from saycan_planner.trees.model import SUBTREE, SUPPORTED, Node
from saycan_planner.trees.registry import NodeRegistry

_MIN_ATTEMPTS = 5  # of one call; with fewer, all calls of its skill count together

Tally = Mapping[tuple[str, ...], Sequence[bool]]  # by skill, and by skill with arguments


class Rates:
    """The `Rating` for `estimate`. A stated rate takes precedence over a measured one."""

    def __init__(self, stated: Mapping[str, float], tally: Tally, registry: NodeRegistry) -> None:
        self._stated, self._tally, self._registry = stated, tally, registry
        self.attempts: dict[str, int] = {}  # the sample size of each measured rate

    def __call__(self, node: Node) -> tuple[str, float | None]:
        for name in _names_of(node):
            if name.lower() in self._stated:
                return name, self._stated[name.lower()]
        if outcomes := self._outcomes(node):
            self.attempts[node.label] = len(outcomes)
            return node.label, fmean(outcomes)
        return node.ports.get("id", "") if node.id == SUBTREE else node.id, None

    def _outcomes(self, node: Node) -> Sequence[bool]:
        with suppress(InputError):
            if self._tally and isinstance(action := self._registry.leaf_of(node), SkillAction):
                own = self._tally.get((action.call.skill, *action.call.arguments), ())
                return (
                    own if len(own) >= _MIN_ATTEMPTS else self._tally.get((action.call.skill,), ())
                )
        return ()


def stated_rates(entries: Iterable[str], tree: Node) -> dict[str, float]:
    """Parse texts such as `Pick=0.8` into rates by lower-case ID or name, or raise InputError."""
    known = {name.lower(): name for node in tree.nodes() for name in _names_of(node)}
    rates: dict[str, float] = {}
    for entry in entries:
        name, _, number = map(one_line, entry.rpartition("="))
        rate = -1.0
        with suppress(ValueError):
            rate = float(number)
        if not (name and 0 <= rate <= 1):
            raise InputError(f"'{entry}' is not ID=P with P from 0 to 1")
        if name.lower() not in known:
            raise InputError(f"the tree has no node '{name}'{suggestion(name, known.values())}")
        if rates.setdefault(name.lower(), rate) != rate:
            raise InputError(f"'{name}' is given two rates")
    return rates


def measure_outcomes(paths: Iterable[Path]) -> Tally:
    """Collect the outcomes of each skill from run logs, ignoring dry runs.

    Each path is a log, or a folder that is searched recursively. Raises InputError if it has none.
    """
    tally: dict[tuple[str, ...], list[bool]] = defaultdict(list)
    for log in dict.fromkeys(log.resolve() for path in paths for log in _logs_in(path)):
        is_real_run = True
        for entry in read_run_log(log):
            if entry["event"] == "started":
                is_real_run = "dry run" not in entry["settings"]
            # A stop or a missing server says nothing about the skill.
            elif entry["event"] == "executed" and is_real_run and entry["code"] <= Code.TIMEOUT:
                for key in {(entry["skill"],), (entry["skill"], *entry["arguments"])}:
                    tally[key].append(entry["code"] == Code.NONE)
    return tally


def _logs_in(path: Path) -> list[Path]:
    if logs := [path] if path.is_file() else sorted(path.rglob(LOG_NAME)):
        return logs
    raise InputError(f"no run log in '{path}'")


def _names_of(node: Node) -> list[str]:
    """Return the name before the ID, so that one node can have another rate than its type."""
    own = node.ports.get("id", "") if node.id == SUBTREE else node.id
    return [name for name in (node.name, own) if name and name not in SUPPORTED]
