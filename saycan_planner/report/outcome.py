"""The line that sums up a result, for the terminal and the page."""

from typing import Any, Literal

from saycan_planner.core.outcomes import Code, outcome_word
from saycan_planner.core.text import one_line, split_words

Tone = Literal["good", "bad", "quiet"]


def outcome_line(result: dict[str, Any], omit_spoken: bool = False) -> tuple[str, Tone]:
    """With `omit_spoken`, a reason that the robot has just said is not repeated."""
    outcome, message, count = result["outcome"], one_line(result["message"]), len(result["steps"])
    if outcome == outcome_word(Code.NONE):
        if not count:
            return "Done; no step was needed.", "quiet"
        return f"Done in {count} step{'s' * (count != 1)}.", "good"
    if outcome == outcome_word(Code.NO_TASK):
        return "Nothing was asked for.", "quiet"
    if outcome == outcome_word(Code.STAFF_CALLED) and result.get("meaning"):  # not by a tree
        return f"Staff was called: {message}", "bad"
    last = [split_words(speech["text"]) for speech in result.get("said", ())][-1:]
    is_spoken = omit_spoken and last == [split_words(message)]
    return "Not done." if is_spoken else f"Not done: {message}", "bad"
