"""Sorts the statements of a request for a handbook task: what the task covers, and the rest.

It compares words, and in doubt a wish counts as not covered, so that the person hears of it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from saycan_planner.core.domain import Domain
from saycan_planner.core.handbook import Task, substitute
from saycan_planner.core.scene import USER
from saycan_planner.core.text import singular_words, words_of
from saycan_planner.dialogue.tasks.wording import described, spoken
from saycan_planner.dialogue.unknowns import Values, may_apply
from saycan_planner.meaning.statements import ME, PRONOUNS, UNSAID, Reference, Statement

_SHORTEST_STEM = 4  # "salt" covers "salted", but "in" does not cover "ink"


@dataclass
class Wishes:
    """Errands to do before and after the task, and the words that nothing covers."""

    before: list[Statement] = field(default_factory=list)
    after: list[Statement] = field(default_factory=list)
    uncovered: list[str] = field(default_factory=list)


def wishes_beside(
    statements: Sequence[Statement],
    task: Task,
    values: Values,
    from_experts: Collection[str],
    domain: Domain,
) -> Wishes:
    """Sort the statements. An unknown that an expert answered covers no wish of the person."""
    coverage, wishes = _Coverage(task, values, from_experts, domain), Wishes()
    own: list[bool] = []
    for statement in statements:
        is_pronoun = statement.subject and statement.subject.head in PRONOUNS
        own.append(all(own[-1:]) if is_pronoun else coverage.is_about_the_task(statement))
    main = next((n for n, is_own in enumerate(own) if is_own), None)
    if main is None:  # the task was asked for in other words
        main = next((n for n, s in enumerate(statements) if not coverage.names_a_thing(s)), -1)
    for number, statement in enumerate(statements):
        if number == main:
            wishes.uncovered += coverage.details_left(statement, own[number])
        elif not own[number]:
            (wishes.before if number < main else wishes.after).append(statement)
        elif not coverage.covers(statement):
            wishes.uncovered.append(described(statement))
    return wishes


class _Coverage:
    def __init__(
        self, task: Task, values: Values, from_experts: Collection[str], domain: Domain
    ) -> None:
        given = {name: value for name, value in values.items() if name not in from_experts}
        parts = (part for part in task.parts if may_apply(part, values))
        self._parts = [words_of(substitute(part.text, values)) for part in parts]
        self._count = int(substitute(task.count, values))
        self._things = words_of(" ".join(entity.name for entity in domain.entities))
        self._chosen = words_of(" ".join(given.values()))
        # What the task makes: "cocktail", and the chosen "margarita".
        self._product = words_of(task.text) | (self._chosen - self._things)
        self._topics, self._counted, self._known = {*self._chosen}, set[str](), {*self._product}
        for name in given:
            asked = words_of(task.unknowns[name].ask)
            topics = words_of(name) | (asked & self._things)
            self._topics |= topics
            self._counted |= set() if task.unknowns[name].options else topics
            self._known |= asked
        self._known = self._known.union(self._topics, *self._parts)

    def names_a_thing(self, statement: Statement) -> bool:
        return bool(statement.subject and _noun(statement.subject) in self._things)

    def is_about_the_task(self, statement: Statement) -> bool:
        """Whether it is about what the task makes, or about what an unknown decides."""
        subject, to = statement.subject, statement.to
        if not subject:
            return self._does(statement.action)
        if _noun(subject) in self._product:
            return True
        if _noun(subject) not in self._topics:
            return False
        if not to:
            return statement.verb == "do"
        return any(words_of(subject.head) | _place_words(to) <= part for part in self._parts)

    def covers(self, statement: Statement) -> bool:
        """Whether a further statement about the task asks for nothing new."""
        subject, to = statement.subject, statement.to
        is_amount = subject and _noun(subject) in self._counted and subject.quantity != "the"
        is_done = statement.verb == "move" or (
            statement.verb == "do" and (is_amount or self._does(statement.action))
        )
        is_there = not to or self._is_destination(to)
        return bool(is_done and is_there and not any(self.details_left(statement, True)))

    def details_left(self, statement: Statement, is_named: bool) -> Iterator[str]:
        """Yield what no unknown took. Any request to have something is `to me`."""
        if (to := statement.to) and to.head not in (ME, UNSAID) and not self._is_destination(to):
            yield f"to {spoken(to)}"
        if (using := statement.using) and not self._takes(f"with {using.head}"):
            yield f"with {spoken(using)}"
        if statement.text:
            yield f'"{statement.text}"'
        if not (subject := statement.subject):
            return
        count, noun = subject.quantity, _noun(subject)
        if isinstance(count, int) and count not in (1, self._count) and noun not in self._counted:
            yield f"{count} {subject.head}"
        elif is_named and subject.head not in PRONOUNS and words_of(subject.head) - self._known:
            yield subject.head
        yield from (q for q in (*subject.qualities, subject.rank) if q and not self._takes(q))
        if subject.purpose and not self._takes(purpose := f"for {subject.purpose}"):
            yield purpose
        if subject.at and not self._is_destination(subject.at):
            yield f"at {spoken(subject.at)}"
        yield from (f"except {spoken(e)}" for e in subject.exceptions if not self._takes(e.head))

    def _does(self, action: str) -> bool:
        """Whether the task has this verb, also in another form: "shake" in "shaken"."""
        verbs = words_of(action)
        return bool(verbs) and all(any(_is_among(w, [v]) for w in self._known) for v in verbs)

    def _is_destination(self, reference: Reference) -> bool:
        return any(_place_words(reference) <= part for part in self._parts)

    def _takes(self, quality: str) -> bool:
        """It must name an unknown's topic. Only a preposition and an amount may be new words."""
        words = singular_words(quality.removeprefix("not "))
        new = [
            word
            for position, word in enumerate(words)
            if not _is_among(word, self._known)
            and not (position == 0 and len(words) > 1)
            and self._counted.isdisjoint(words[position + 1 : position + 2])
        ]
        return not new and any(_is_among(word, self._topics) for word in words)


def _noun(reference: Reference) -> str:
    return "".join(singular_words(reference.head)[-1:])


def _place_words(reference: Reference) -> set[str]:
    head = USER if reference.head == ME else reference.head
    return words_of(" ".join([*reference.qualities, head]))


def _is_among(word: str, words: Collection[str]) -> bool:
    return word in words or any(word.startswith(w) for w in words if len(w) >= _SHORTEST_STEM)
