"""One thing that the doctor has looked at."""

from dataclasses import dataclass

from saycan_planner.core.text import one_line


@dataclass(frozen=True)
class Finding:
    ok: bool
    subject: str
    message: str


def finding(subject: str, problem: str | None, otherwise: str = "in order") -> Finding:
    return Finding(not problem, one_line(subject), one_line(problem or otherwise))
