"""Clauses as people shorten them.

A model commits to a name at its first token, so for "the nuts" it would miss "bowl of nuts".
"""

from collections import defaultdict

from saycan_planner.core.domain import Clause, Domain

_WORDS_KEPT = (1, 2)


def shortened_clauses(domain: Domain) -> dict[str, list[Clause]]:
    """Texts that have only the last words of an object's name, with the clauses that they fit."""
    taken = {thing.name.lower() for thing in domain.things}
    shortened: dict[str, list[Clause]] = defaultdict(list)
    for clause in domain.clauses:
        form = domain.form(clause)
        names = dict(zip(form.arguments, clause.arguments, strict=True))
        for role in (role for role, kind in form.arguments.items() if kind == "object"):
            words = names[role].lower().split()
            for count in _WORDS_KEPT:
                if (ending := " ".join(words[-count:])) not in taken:
                    shortened[form.text.format_map(names | {role: ending}).lower()].append(clause)
    return dict(shortened)
