"""The result of one check of `saycan doctor`."""

from dataclasses import dataclass

from saycan_planner.core.text import one_line


@dataclass(frozen=True)
class Finding:
    ok: bool
    subject: str
    message: str


def finding(subject: str, problem: str | None, otherwise: str = "in order") -> Finding:
    """Return a failed finding if there is a problem, else a passed one that says `otherwise`."""
    return Finding(not problem, one_line(subject), one_line(problem or otherwise))
