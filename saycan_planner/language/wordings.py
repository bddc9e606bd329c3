"""The ways in which a model may word each goal clause.

It commits to a name at the first token, so for "the nuts" it would miss "bowl of nuts" unless the
name's last words could stand for it.
"""

from saycan_planner.core.domain import Clause, Domain

_WORDS_KEPT = (1, 2)


def clause_wordings(domain: Domain) -> dict[str, list[Clause]]:
    """Each text with the clauses that it may mean: the full texts first, then the shortened."""
    wordings: dict[str, list[Clause]] = {}
    clauses = [clause for clause in domain.clauses if domain.form(clause).is_plain]
    for clause in clauses:
        wordings.setdefault(clause.text.lower(), []).append(clause)
    taken = {thing.name.lower() for thing in domain.entities}
    taken.update(*(_endings(thing.name) for thing in domain.entities if thing.kind == "place"))
    for clause in clauses:
        form = domain.form(clause)
        names = dict(zip(form.arguments, clause.arguments, strict=True))
        for role in (role for role, kind in form.arguments.items() if kind == "object"):
            for ending in _endings(names[role]):
                if ending not in taken:
                    text = form.text.format_map(names | {role: ending}).lower()
                    wordings.setdefault(text, []).append(clause)
    return wordings


def _endings(name: str) -> list[str]:
    words = name.lower().split()
    return [" ".join(words[-count:]) for count in _WORDS_KEPT if count < len(words)]
