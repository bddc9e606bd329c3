import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.core.text import split_words
from saycan_planner.dialogue.questions import MOST_OPTIONS, option_named, question_about


@pytest.mark.parametrize(
    ("kind", "names", "text"),
    [
        ("place", ["close counter", "far counter"], "Which counter: close or far?"),
        ("place", ["table 2", "table 1"], "Which table: 2 or 1?"),
        ("place", ["table", "side table"], "Where: table or side table?"),
        ("object", ["salt & {pepper}", "tea"], "Which one: salt & {pepper} or tea?"),
        ("object", [*"abcdef"], "Which one: a, b, c, d, e or another?"),
    ],
)
def test_wording(kind, names, text):
    assert question_about(kind, names).text == text


def test_a_number_in_a_name_goes_before_a_position():
    assert option_named(question_about("place", ["table 2", "table 1"]), "1") == "table 1"
    assert option_named(question_about("place", ["bay 2", "bay 3"]), "1") is None


def test_words_keep_their_combining_marks():
    assert split_words("मुझे केला दो!") == ["मुझे", "केला", "दो"]


@pytest.mark.parametrize("reply", ["not red", "3", "0", "pen", "."])
def test_anything_else_is_left_to_the_model(reply):
    assert option_named(question_about("object", ["red pen", "blue pen"]), reply) is None


words = st.text("abcé", min_size=1, max_size=2)


@given(st.lists(st.lists(words, min_size=1, max_size=3).map(" ".join), min_size=2, unique=True))
def test_each_option_is_chosen_by_its_name_and_its_number(names):
    question = question_about("object", names)
    assert question.options == tuple(names[:MOST_OPTIONS])
    for number, name in enumerate(question.options, start=1):
        assert option_named(question, name.upper()) == option_named(question, f"{number}.") == name
