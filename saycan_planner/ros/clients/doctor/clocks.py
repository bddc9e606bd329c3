"""Checks that all nodes use the same clock."""

from collections.abc import Mapping

from saycan_planner.ros.clients.doctor.findings import Finding, finding

LATEST_SIMULATED_S = 1e9  # the wall clock passed this in 2001


def clock_finding(
    uses_sim_time: Mapping[str, bool], stamps: Mapping[str, float], ticks: list[float]
) -> Finding:
    """Check for a mix of sim time and wall time, and for a simulated clock that has stopped.

    `stamps` holds each sensor's newest stamp, and `ticks` all times from the clock topic.
    """
    stamped = {name: stamp < LATEST_SIMULATED_S for name, stamp in stamps.items() if stamp}
    is_simulated = {**uses_sim_time, **stamped}
    simulated, wall = (
        [name for name in sorted(is_simulated) if is_simulated[name] == s] for s in (True, False)
    )
    problem = None
    if simulated and wall:
        problem = (
            f"sim time is on one side only: {_listed(simulated)} on sim time, but {_listed(wall)} "
            "on the wall clock; give every node the same use_sim_time"
        )
    elif simulated and not ticks:
        problem = f"{_listed(simulated)} on sim time, but nothing comes on the clock topic"
    elif simulated and len(set(ticks)) < 2:
        problem = "the simulated clock stands still"
    return finding("clock", problem, "sim time" if simulated else "the wall clock")


def _listed(names: list[str]) -> str:
    """Return up to four names, followed by "is" or "are"."""
    more = f" and {len(names) - 4} more" if len(names) > 4 else ""
    return f"{', '.join(names[:4])}{more} {'is' if len(names) == 1 else 'are'}"
