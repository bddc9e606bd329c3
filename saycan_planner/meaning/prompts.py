"""The text that a model reads and writes. A reader adapter's version fixes it."""

import re
from typing import Literal, get_args

Topic = Literal["things", "qualities", "actions"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
Answer = Literal["yes", "no", "maybe"]
ANSWERS: tuple[Answer, ...] = get_args(Answer)

INTRODUCTION = "A robot listens.\n"
_MATCHING: dict[Topic, str] = {
    "things": "Wanted: {}\nIs this one:",
    "qualities": "It must be: {}\nIs it, given:",
    "actions": "To do: {}\nIs it done by:",
}


def reading_prompt(said: str, question: str = "") -> str:
    """Both texts are single lines, so neither can pass for the model's own."""
    return (f"Asked: {question}\n" if question else "") + f"Said: {said}\n=>"


def meaning_text(meaning: str) -> str:
    """With spaces inside brackets, a word has the same tokens as in the utterance."""
    words = re.sub(r"[\[\]]", r" \g<0> ", meaning).split()
    return f" {' '.join(words).replace(' ;', ';')}\n"


def matching_prompt(topic: Topic, words: str) -> str:
    return _MATCHING[topic].format(words.lower())


def candidate_text(candidate: str, answer: str = "") -> str:
    return f" {candidate.lower()}? {answer}".rstrip()
