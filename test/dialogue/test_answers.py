import math

import pytest

from saycan_planner.core.conversation import Question
from saycan_planner.dialogue.answers import Reader


class Odds:
    """A model that gives each answer a set chance, whatever it is asked."""

    def __init__(self, chances):
        self.chances = chances

    def fork(self):
        return self

    def score(self, query):
        chances = (self.chances.get(text.strip(), 1e-9) for text in query.candidates)
        return dict(enumerate(map(math.log, chances)))


@pytest.mark.parametrize(
    ("said", "chance", "task"),
    [
        ("Could you lay the table on the terrace?", 0.4, "lay the table"),
        ("Don't lay the table, bring me tea", 0.01, None),
        ("Lay the tablet down", 0.4, None),
        ("Get ready for dinner", 0.6, "lay the table"),
    ],
)
def test_a_task_that_is_spelt_out_needs_less_than_even_odds(said, chance, task):
    reader = Reader(Odds({"lay the table": chance, "move things": 1 - chance}))
    assert reader.task(said, ["lay the table"]) == task


@pytest.mark.parametrize(
    ("reply", "chance", "value"),
    [
        ("the one in the corner", 0.6, "corner table"),
        ("anywhere but the corner", 0.4, None),
        ("the quiet one", 0.6, None),
        ("the quiet one", 0.9, "corner table"),
    ],
)
def test_a_reply_that_mentions_an_option_need_not_choose_it(reply, chance, value):
    reader = Reader(Odds({"corner table": chance, "unclear": 1 - chance}))
    assert reader.reply(reply, Question("Where?", ("window table", "corner table"))) == value
