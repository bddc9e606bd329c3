"""Whether a local model scores better inside its chat template, which is measured once.

The template only opens the assistant's turn, and the prompt follows it. So it stays cached, costs
a request nothing, and never sees a user's text.
"""

import logging
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import VersionedFile, cache_folder, write_atomically
from saycan_planner.language import prompts
from saycan_planner.language.download import FileStamps, file_stamps, folder_key
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.runtime import Runtime
from saycan_planner.language.scorer import Query

_ROOM = {"guest": [], "lectern": ["chalk", "lemonade"], "alcove": ["shawl", "scone"], "skip": []}
_GOALS = {
    "May I have the chalk?": ["chalk to guest"],
    "Dispose of the scone": ["scone to skip"],
    "I am cold": ["shawl to guest"],
    "Stow the lemonade and the chalk in the alcove": ["lemonade to alcove", "chalk to alcove"],
    "Is there a bite to eat?": ["scone to guest"],
    "The shawl is torn, get rid of it": ["shawl to skip"],
    "Something to drink, please": ["lemonade to guest"],
}
_SHOWN = 2  # the first goals only show the format
_LEAST_GAIN_NATS = 1.0  # for each goal; so few examples cannot show a smaller one
_logger = logging.getLogger(__name__)


class _Choice(VersionedFile):
    source: FileStamps
    opening: tuple[int, ...]


def chosen_opening(folder: Path, runtime: Runtime) -> tuple[int, ...]:
    """Return the tokens to put before each prompt; none where plain text does as well."""
    if not (opening := runtime.tokens.chat_opening):
        return ()
    path, stamps = cache_folder() / "chat-templates" / folder_key(folder), file_stamps(folder)
    with suppress(OSError, ValueError):
        if (choice := _Choice.model_validate_json(path.read_bytes())).source == stamps:
            return choice.opening
    gain = _goal_score(LocalScorer(runtime, opening=opening)) - _goal_score(LocalScorer(runtime))
    opening = opening if gain > _LEAST_GAIN_NATS else ()
    verdict = "used" if opening else "not used"
    _logger.info("The chat template changes goal scores by %+.1f nats; it is %s", gain, verdict)
    with suppress(InputError):  # without the file, the next start measures again
        write_atomically(path, _Choice(source=stamps, opening=opening).model_dump_json().encode())
    return opening


def _goal_score(scorer: LocalScorer) -> float:
    """Return the mean log-probability of the right goal, over a few worked examples."""
    text, scores = prompts.GOALS_INTRODUCTION + prompts.room_text(_ROOM), []
    for number, (request, clauses) in enumerate(_GOALS.items()):
        text += prompts.REQUEST_LABEL + prompts.goal_text(request, ())
        goal = "".join(map(prompts.clause_text, clauses)) + prompts.END_OF_GOAL
        if number >= _SHOWN:
            scores.append(scorer.score(Query(text, (goal,), (1.0,)))[0])
        text += f"{goal}\n"
    return fmean(scores)
