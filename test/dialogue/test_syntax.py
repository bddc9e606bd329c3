import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_yaml
from saycan_planner.core.text import singular_words
from saycan_planner.dialogue.reading.loading import PROMPT_EXAMPLES
from saycan_planner.meaning.examples import ExampleFile
from saycan_planner.meaning.prompts import meaning_text
from saycan_planner.meaning.statements import Reference, Statement
from saycan_planner.meaning.syntax import parse_meaning
from saycan_planner.training.language.reader import shipped_examples


def test_a_statement_has_typed_arguments():
    text = "task: move 2 mugs [clean] [at the desk [at the study]] or a jug | to Ana | when at 8"
    desk = Reference("desk", at=Reference("study"))
    mugs = Reference("mugs", 2, ("clean",), desk, alternatives=(Reference("jug", "a"),))
    assert parse_meaning(text).statements == (
        Statement("move", mugs, Reference("Ana"), when="at 8"),
    )


@pytest.mark.parametrize(
    "text",
    [
        "errand: go me",
        "task:",
        "task: move a pen",
        "task: move a pen | to me | to Ana",
        "task: move a pen [red | to me",
        "task: go me | says hello",
        "question: move a pen | to me",
        "chat: move a pen | to me",
    ],
)
def test_what_is_not_in_the_language_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        parse_meaning(text)


@given(st.lists(st.sampled_from(["move", "a", "2", "pen", "[", "]", "|", "to", ";", "or", "at"])))
def test_any_text_is_read_or_refused(words):
    try:
        meaning = parse_meaning(f"task: {' '.join(words)}")
    except ValueError:
        return
    assert all(each.subject.head and each.to.head for each in meaning.statements)


@pytest.mark.parametrize("file", [PROMPT_EXAMPLES, *shipped_examples()], ids=lambda file: file.stem)
def test_the_models_spelling_of_each_example_means_the_same(file):
    examples = read_yaml(file, ExampleFile)
    assert examples.readings or examples.matchings
    for each in examples.readings:
        assert parse_meaning(meaning_text(each.meaning)) == parse_meaning(each.meaning)


def test_a_bad_example_is_named(tmp_path):
    (file := tmp_path / "mine.yaml").write_text("examples: |\n  fetch it => task: fetch it\n")
    with pytest.raises(InputError, match="'fetch it'"):
        read_yaml(file, ExampleFile)


def test_singular_and_plural_agree_and_other_words_do_not():
    one, many = (
        "box battery knife shoe cookie glove tomato",
        "boxes batteries knives shoes cookies gloves tomatoes",
    )
    assert singular_words(one) == singular_words(many)
    assert len(set(singular_words("tap tape can cane pan pane"))) == 6
