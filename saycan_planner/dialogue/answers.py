"""Reading the answer to a question out of notes or a reply."""

from collections.abc import Callable, Sequence

from saycan_planner.core.conversation import Question
from saycan_planner.core.text import one_line, split_words, words_of
from saycan_planner.dialogue.examples import Answer, examples
from saycan_planner.dialogue.prompting import shares
from saycan_planner.dialogue.questions import option_named, singles_out
from saycan_planner.language.scorer import Scorer

_UNCLEAR = "unclear"
_NO_TASK = "move things"
_FILLERS = ("the", "a", "an", "please")
_YES_NO = {"yes", "no"}
_NAMED, _IMPLIED = 0.5, 0.8  # how sure it must be of an option, with its words and without
_SPELT_OUT = 0.2  # and of a task whose very words the request has; a "don't" leaves far less
_LONGEST_ANSWER_TOKENS = 40
_LONGEST_VALUE_TOKENS = 8


class Reader:
    """A value is an option, or a number in digits. None means that the text gives none."""

    def __init__(self, scorer: Scorer) -> None:
        # Each keeps its own examples cached.
        self._numbers, self._choices, self._passages, self._quotes, self._others = (
            scorer.fork() for _ in range(5)
        )

    def answer(self, notes: str, question: Question) -> str | None:
        """A value, or a sentence where the question takes any answer."""
        if question.options or question.numbers:
            shown = _passages(lambda e: f"{_short(e.ask, e.options)} {e.answer or _UNCLEAR}\n")
            prompt = f"{shown}{notes}\n{_short(question.text, question.options)}"
            return _value(self._passages, prompt, question)
        worked = (f"{_asked(e.text, e.ask)}Answer: {e.answer}\n\n" for e in examples().answers)
        prompt = f"{''.join(worked)}{_asked(notes, question.text)}Answer:"
        return _line(self._others, prompt, _LONGEST_ANSWER_TOKENS) or None

    def wish(self, notes: str, question: Question) -> str | None:
        """Only where two ways of reading agree: asking again costs less than misreading."""
        value = self.answer(notes, question)
        if not value or (
            _takes_a_name(question) and not words_of(_spoken(value)) & words_of(notes)
        ):
            return None
        shown = _passages(lambda e: f'{_quoting(e.ask)}{e.text}"\n' if e.text else "")
        prompt = f"{shown}{notes}\n{_quoting(question.text)}"
        quote = self._quotes.complete(prompt, ['"', "\n"], _LONGEST_VALUE_TOKENS).text.strip()
        is_quote = quote and quote.lower() in notes.lower()
        return value if is_quote and self.reply(quote, question) == value else None

    def reply(self, reply: str, question: Question) -> str | None:
        if question.numbers and reply.lstrip("-").replace(".", "", 1).isdecimal():
            return _number(reply, question)
        bare = " ".join(word for word in split_words(reply) if word not in _FILLERS)
        for said in (reply, bare) if question.options else ():
            if named := option_named(question, said):
                return named
        worked = examples().numbers if question.numbers else examples().choices
        shown = (f"{_replied(e.ask, e.options, e.text)} {e.answer or _UNCLEAR}\n\n" for e in worked)
        prompt = "".join(shown) + _replied(question.text, question.options, reply)
        if not _takes_a_name(question):
            return _value(self._numbers if question.numbers else self._choices, prompt, question)
        chances = _chances(self._choices, prompt, question)
        likeliest = max(question.options, key=lambda option: chances.get(option, 0.0))
        # The model would rather take the nearest option than say that none is meant.
        is_named = singles_out(reply, _spoken(likeliest), [*map(_spoken, question.options)])
        return (
            likeliest if chances.get(likeliest, 0.0) >= (_NAMED if is_named else _IMPLIED) else None
        )

    def task(self, request: str, tasks: Sequence[str]) -> str | None:
        """The one that the request asks for, if any."""

        if literal := [task for task in tasks if split_words(task) == split_words(request)]:
            return literal[0]

        def offered(tasks: Sequence[str]) -> str:
            return f"The robot can {', '.join(tasks).lower()}, or move things about.\n"

        def asked(request: str) -> str:
            return f"Request: {request}\nThe user wants it to"

        prompt = ""
        for each in examples().routines:
            worked = (f"{asked(said)} {task or _NO_TASK}\n" for said, task in each.requests.items())
            prompt += f"{offered(each.tasks)}{''.join(worked)}\n"
        words: dict[str | None, str] = {task: task.lower() for task in tasks}
        prompt += offered(tasks) + asked(request)
        chances = shares(self._others, prompt, words | {None: _NO_TASK})
        best, said = max(tasks, key=lambda task: chances.get(task, 0.0)), split_words(request)
        is_spelt_out = f" {' '.join(split_words(best))} " in f" {' '.join(said)} "
        if is_spelt_out and chances.get(best, 0.0) >= _SPELT_OUT:
            return best
        return max(chances, key=chances.__getitem__)


def _line(scorer: Scorer, prompt: str, most_tokens: int) -> str:
    return one_line(scorer.complete(prompt, ["\n"], most_tokens).text)


def _number(text: str, question: Question) -> str | None:
    digits = text.removesuffix(".")
    fits = digits.isdecimal() and len(digits) < 10 and int(digits) in (question.numbers or ())
    return f"{int(digits)}" if fits else None


def _asked(notes: str, question: str) -> str:
    return f"Notes: {notes}\nQuestion: {question}\n"


def _value(scorer: Scorer, prompt: str, question: Question) -> str | None:
    if question.numbers:
        return _number(_line(scorer, prompt, _LONGEST_VALUE_TOKENS), question)
    chances = _chances(scorer, prompt, question)
    return max(chances, key=chances.__getitem__)


def _chances(scorer: Scorer, prompt: str, question: Question) -> dict[str | None, float]:
    words: dict[str | None, str] = {option: _spoken(option) for option in question.options}
    return shares(scorer, prompt, words | {None: _UNCLEAR})


def _spoken(option: str) -> str:
    """The person does not call their own place by its name."""
    return "me" if option.lower() == "user" else option.lower()


def _takes_a_name(question: Question) -> bool:
    return bool(question.options) and set(question.options) != _YES_NO


def _passages(worked: Callable[[Answer], str]) -> str:
    shown = ((each.text, "".join(map(worked, each.answers))) for each in examples().passages)
    return "".join(f"{text}\n{answers}\n" for text, answers in shown if answers)


def _short(question: str, options: Sequence[str]) -> str:
    return f"Q: {question}{f' ({_listed(options)})' * bool(options)}\nA:"


def _quoting(question: str) -> str:
    return f'Question: {question}\nThe words that answer it: "'


def _replied(question: str, options: Sequence[str], reply: str) -> str:
    said = f'The user replied: "{reply}"'
    if not options:
        return f"Question: {question}\n{said}\nAnswer in digits:"
    return f'Question: {question}\nOptions: {_listed(options)}\n{said}\nSo "{reply}" means:'


def _listed(options: Sequence[str]) -> str:
    return ", ".join(map(_spoken, options))
