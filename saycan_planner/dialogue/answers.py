"""Reading the answer to a question out of notes or a reply."""

from collections.abc import Sequence

from saycan_planner.core.conversation import Question
from saycan_planner.core.text import one_line
from saycan_planner.dialogue.examples import examples
from saycan_planner.dialogue.prompting import shares
from saycan_planner.dialogue.questions import option_named
from saycan_planner.language.scorer import Scorer

_NO_CHOICE = "none of these"
_NO_TASK = "something else"
_A_NUMBER = "a number"
_LONGEST_ANSWER_TOKENS = 40
_LONGEST_NUMBER_TOKENS = 7


class Reader:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer.fork()

    def answer(self, text: str, question: Question) -> str | None:
        """An option, a number in digits, or else a sentence; None where the text gives none."""
        if question.numbers is not None:
            prompt = _choice_prompt(text, question.text, [_A_NUMBER])
            return _number(self._line(prompt, _LONGEST_NUMBER_TOKENS), question)
        if question.options:
            words: dict[str | None, str] = {option: option.lower() for option in question.options}
            prompt = _choice_prompt(text, question.text, [*words.values()])
            chances = shares(self._scorer, prompt, words | {None: _NO_CHOICE})
            return max(chances, key=chances.__getitem__)
        worked = (f"{_asked(e.notes, e.ask)}Answer: {e.answer}\n\n" for e in examples().answers)
        prompt = f"{''.join(worked)}{_asked(text, question.text)}Answer:"
        return self._line(prompt, _LONGEST_ANSWER_TOKENS) or None

    def reply(self, reply: str, question: Question) -> str | None:
        if reply.lstrip("-").replace(".", "", 1).isdecimal() and question.numbers is not None:
            return _number(reply, question)
        named = option_named(question, reply) if question.options else None
        return named or self.answer(f'The user replied: "{reply}"', question)

    def task(self, request: str, tasks: Sequence[str]) -> str | None:
        """The one that the request asks for, if any."""

        def asked(request: str, tasks: Sequence[str]) -> str:
            return f"Routines: {', '.join(tasks).lower()}\nRequest: {request}\nIt asks for:"

        worked = [
            f"{asked(request, each.tasks)} {task or _NO_TASK}\n\n"
            for each in examples().routines
            for request, task in each.requests.items()
        ]
        words: dict[str | None, str] = {task: task.lower() for task in tasks}
        prompt = "".join(worked) + asked(request, tasks)
        chances = shares(self._scorer, prompt, words | {None: _NO_TASK})
        return max(chances, key=chances.__getitem__)

    def _line(self, prompt: str, most_tokens: int) -> str:
        return one_line(self._scorer.complete(prompt, ["\n"], most_tokens).text)


def _number(text: str, question: Question) -> str | None:
    digits = text.removesuffix(".")
    fits = digits.isdecimal() and len(digits) < 10 and int(digits) in (question.numbers or ())
    return f"{int(digits)}" if fits else None


def _asked(notes: str, question: str) -> str:
    return f"Notes: {notes}\nQuestion: {question}\n"


def _choice_prompt(text: str, question: str, choices: Sequence[str]) -> str:
    def asked(notes: str, question: str, choices: Sequence[str]) -> str:
        return f"{_asked(notes, question)}Choices: {', '.join([*choices, _NO_CHOICE])}\nAnswer:"

    worked = (
        f"{asked(e.notes, e.ask, e.options or [_A_NUMBER])} {e.answer or _NO_CHOICE}\n\n"
        for e in examples().choices
    )
    return "".join(worked) + asked(text, question, choices)
