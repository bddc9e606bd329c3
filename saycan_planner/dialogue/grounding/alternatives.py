"""Restores an "or" that a reading has turned into two tasks, of which the robot would do both."""

from collections.abc import Sequence
from dataclasses import replace

from saycan_planner.core.text import singular_words, words_of
from saycan_planner.meaning.statements import Reference, Statement


def with_alternatives(statements: Sequence[Statement], said: str) -> list[Statement]:
    """Merge neighbours that differ only in their subject or destination, if "or" joins those."""
    merged = [*statements[:1]]
    for statement in statements[1:]:
        last = merged[-1]
        if replace(statement, subject=last.subject) == last and (
            either := _either(last.subject, statement.subject, said)
        ):
            merged[-1] = replace(last, subject=either)
        elif replace(statement, to=last.to) == last and (
            either := _either(last.to, statement.to, said)
        ):
            merged[-1] = replace(last, to=either)
        else:
            merged.append(statement)
    return merged


def _either(first: Reference | None, second: Reference | None, said: str) -> Reference | None:
    """The words nearest to an "or" that tell the two apart must be one from each."""
    if not (first and second):
        return None
    ours, theirs = (
        words_of(" ".join(word for part in each.parts() for word in (part.head, *part.qualities)))
        for each in (first, second)
    )
    telling = [word for word in singular_words(said) if word in ours ^ theirs or word == "or"]
    triples = zip(telling, telling[1:], telling[2:], strict=False)
    if any(before in ours and word == "or" and after in theirs for before, word, after in triples):
        return replace(first, alternatives=(*first.alternatives, second))
    return None
