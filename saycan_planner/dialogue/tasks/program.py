"""Turns statements into the parts of a goal, each just before it is due."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import TypeVar

from saycan_planner.core.agenda import Agenda
from saycan_planner.core.domain import Clause, objects_of
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.protocols import Turn
from saycan_planner.core.state import ROBOT, Entity, location, place_of
from saycan_planner.core.stated import Part, Perform, Reach, StatedIntent
from saycan_planner.dialogue.grounding.actions import FOLLOW, GUIDE, SAY, Action, forms_for
from saycan_planner.dialogue.grounding.references import ANYTHING, Candidate, Resolution, Resolver
from saycan_planner.dialogue.tasks.answers import answer, answer_without_looking, satisfying
from saycan_planner.dialogue.tasks.choices import Chooser
from saycan_planner.dialogue.tasks.roles import Roles, destinations, roles_of, unable
from saycan_planner.dialogue.tasks.selection import (
    Selection,
    Wanted,
    is_enough,
    is_left_open,
    select,
)
from saycan_planner.dialogue.tasks.wording import described, sentence, the, whereabouts
from saycan_planner.meaning import statements as words
from saycan_planner.meaning.statements import ALL, ASKING, CONDITIONS, Reference, Statement

_Value = TypeVar("_Value")
Parts = Generator[Part, None, _Value]
_GREETING = "Hello!"


class Program:
    """Serves one utterance. Without a chooser it asks nothing."""

    def __init__(self, turn: Turn, resolver: Resolver, chooser: Chooser | None) -> None:
        self._turn, self._belief, self._chooser = turn, turn.belief, chooser
        self._base, self._discourse = resolver, resolver.discourse
        self._agenda = Agenda(turn.belief)
        self._used: set[Entity] = set()  # a second "an apple" asks for another
        self._has_looked = False

    @property
    def _resolver(self) -> Resolver:
        """A new one each time, since it caches facts of the belief."""
        return replace(self._base, discourse=self._discourse)

    def settled(self, statements: Sequence[Statement]) -> list[Statement]:
        """Ask or decline now, before anything moves, wherever that needs no look first."""
        settled, real = list(statements), self._discourse
        self._discourse = copy(real)
        for index, statement in enumerate(statements):
            if statement.verb in CONDITIONS:
                break
            if statement.verb in ASKING and not statement.subject:
                answer_without_looking(statement, self._resolver)
            roles = roles_of(statement, self._resolver)
            for name in roles.names:
                wanted = roles.wanted(name, settled[index], self._resolver)
                if self._must_look(wanted):
                    self._discourse = real
                    return settled
                selection = select(wanted, self._resolver, self._chooser)
                settled[index] = roles.with_reference(settled[index], name, selection.reference)
                self._discourse.mention([*selection.candidates][: selection.count])
        self._discourse = real
        return settled

    def run(self, statements: Sequence[Statement]) -> None:
        self._turn.pursue(StatedIntent(self._parts(statements), self._agenda, self._belief))

    def _parts(self, statements: Sequence[Statement]) -> Iterator[Part]:
        applies, acted, taken = True, False, False
        for index, statement in enumerate(statements):
            if statement.verb in CONDITIONS:
                follows_else = index > 0 and statements[index - 1].verb == "else"
                follows_test = index > 0 and statements[index - 1].verb in CONDITIONS
                if applies or not (follows_else or follows_test):
                    applies = taken = yield from self._holds(statement)
            elif statement.verb in ("else", "end"):
                applies = not taken or statement.verb == "end"
            elif applies:
                acted = True
                yield from self._carry_out(statement)
        if not acted:
            self._turn.say("The condition does not hold, so there is nothing to do.")

    def _holds(self, test: Statement) -> Parts[bool]:
        assert test.subject
        found = yield from self._look(Wanted(test.subject, ANYTHING, ""))
        fitting = satisfying(test, found, self._resolver)
        meant = fitting or [*found.candidates]
        self._discourse.things = ()
        self._discourse.mention(meant if test.subject.quantity == ALL else meant[:1])
        return bool(fitting) == (test.verb == "if")

    def _carry_out(self, statement: Statement) -> Iterator[Part]:
        roles, chosen = roles_of(statement, self._resolver), dict[str, Selection]()
        for name in roles.names:
            yield from self._look(roles.wanted(name, statement, self._resolver))
            wanted = roles.wanted(name, statement, self._resolver)
            chosen[name] = select(wanted, self._resolver, self._chooser)
            statement = roles.with_reference(statement, name, chosen[name].reference)
        subject, to = chosen.get("subject"), chosen.get("to")
        for item, objection in subject.left_out.items() if subject else ():
            self._turn.say(sentence(f"I leave out {the(item)}, since {objection}"))
        if statement.verb in ASKING:
            yield from self._answer(statement, to)
        elif roles.action:
            yield from self._do(statement, roles, chosen)
        elif subject and roles.verb in ("move", "hold"):
            yield from self._carry(statement, subject, to)
        elif subject:
            yield from self._attend(replace(statement, verb=roles.verb), subject, to)

    def _carry(
        self, statement: Statement, subject: Selection, to: Selection | None
    ) -> Iterator[Part]:
        if statement.verb == "hold" and subject.count > 1:
            raise RequestEndedError(Code.REFUSED, "I can hold only one thing at a time")
        receivers: Sequence[Selection | None] = [to]
        if to and to.count > 1:
            receivers = [replace(to, candidates={e: c}) for e, c in to.candidates.items()][
                : to.count
            ]
        is_all = subject.count == len(subject.candidates)
        if len(subject.candidates) < (needed := len(receivers) * subject.count) and not (
            is_all and subject.count == len(receivers)
        ):
            raise RequestEndedError(
                Code.REFUSED, f"I know of only {len(subject.candidates)} of {needed}"
            )
        each = 1 if is_all and len(receivers) > 1 else subject.count
        moved: list[Entity] = []
        for receiver in (receiver for receiver in receivers for _ in range(each)):
            left = {e: c for e, c in subject.candidates.items() if e not in moved}
            left = {e: c for e, c in left.items() if e not in self._used} or left
            left = yield from self._treated(dict([next(iter(left.items()))]) if is_all else left)
            yield Reach(self._deliveries(statement, left, receiver))
            moved += objects_of(self._agenda.last_binding)[:1]
        self._used.update(moved)
        self._discourse.mention(
            [*moved, *(to.candidates if to else ())][: len(moved) + len(receivers)]
        )

    def _deliveries(
        self, statement: Statement, items: dict[Entity, Candidate], to: Selection | None
    ) -> dict[Clause, float]:
        """One clause for each name. What is there already counts only if nothing else is left."""
        state = self._belief.state
        pairs: dict[Entity, tuple[Entity, ...]] = {item: (item,) for item in items}
        if statement.verb == "move":
            places = {item: destinations(statement, item, to, self._resolver) for item in items}
            pairs = {item: (item, each[0]) for item, each in places.items() if each}
            pairs = {i: pair for i, pair in pairs.items() if location(state, i) != pair[1]} or pairs
        if not pairs:
            raise RequestEndedError(Code.REFUSED, f"I know of no way to {described(statement)}")
        groups: dict[tuple[str, ...], list[tuple[Entity, ...]]] = defaultdict(list)
        for pair in pairs.values():
            groups[tuple(entity.name for entity in pair)].append(pair)
        return {
            self._clause(statement.verb, among): items[among[0][0]].weight
            for among in groups.values()
        }

    def _clause(self, verb: str, among: Sequence[tuple[Entity, ...]]) -> Clause:
        domain = self._belief.domain
        for form in forms_for(verb, domain.skill_set, [entity.kind for entity in among[0]]):
            if domain.admits(domain.skill_set.goals[form], among[0]):
                return domain.clause(form, among)
        raise unable(self._resolver)

    def _treated(self, items: dict[Entity, Candidate]) -> Parts[dict[Entity, Candidate]]:
        """If the best needs treatments, give it them, and return it alone."""
        item, best = next(iter(items.items()))
        for action in best.treatments:
            yield from self._act(action, (item,))
        return {item: best} if best.treatments else items

    def _act(self, action: Action, entities: tuple[Entity, ...]) -> Iterator[Part]:
        domain = self._belief.domain
        if action.skill:
            yield Perform(domain.call(action.skill, entities))
        if action.goal:
            yield Reach({domain.clause(action.goal, [entities]): 1.0})

    def _do(
        self, statement: Statement, roles: Roles, chosen: dict[str, Selection]
    ) -> Iterator[Part]:
        assert roles.action
        selections = [chosen[name] for name in roles.names]
        subjects = [pair for s in selections[:1] for pair in [*s.candidates.items()][: s.count]]
        rest = [next(iter(each.candidates)) for each in selections[1:]]
        for subject in [[item] for item in subjects] or [[]]:
            if subject:
                yield from self._treated(dict(subject))
            entities = iter([*dict(subject), *rest])
            text = Entity("text", statement.text)
            arguments = (text if kind == "text" else next(entities) for kind in roles.action.kinds)
            yield from self._act(roles.action, (*arguments,))
        self._discourse.mention([entity for entity, _ in subjects])
        if (
            statement.to
            and "to" not in roles.names
            and subjects
            and subjects[0][0].kind == "object"
        ):
            yield from self._carry_out(Statement("move", Reference(words.THEM), statement.to))

    def _attend(
        self, statement: Statement, subject: Selection, to: Selection | None
    ) -> Iterator[Part]:
        """Go to each subject, and there tell, follow or guide them."""
        entities, verb = [*subject.candidates][: subject.count], statement.verb
        destination = next(iter(to.candidates)) if to else None
        for entity in entities:
            if verb in ("tell", "greet"):
                yield self._perform(SAY, entity, Entity("text", statement.text or _GREETING))
            elif verb == "guide" and destination:
                yield self._perform(GUIDE, entity, self._place_of(destination))
            elif verb == "follow":
                yield self._perform(FOLLOW, entity)
                yield from [self._visit(destination)] if destination else []
            else:
                yield from self._go_to(entity)
            if verb == "find" and entity.kind != "place":
                where = whereabouts(entity, self._belief.state)
                self._turn.say(sentence(f"{the(entity)} is {where}"))
        self._discourse.mention(entities)

    def _go_to(self, entity: Entity) -> Iterator[Part]:
        """An object that is not at its place is searched for, since its belief then moves."""
        visited = None
        while (place := self._place_of(entity)) != visited:
            yield self._visit(visited := place)

    def _answer(self, question: Statement, to: Selection | None) -> Iterator[Part]:
        if question.subject:
            subject = question.subject
            is_total = question.verb == "count" or (question.verb == "which" and not subject.rank)
            looked_for = replace(subject, quantity=ALL) if is_total or subject.rank else subject
            yield from self._look(Wanted(looked_for, ANYTHING, ""))
            found = self._resolver.resolve(subject, ANYTHING)
            text = answer(question, found, self._resolver)
            self._discourse.mention([*found.candidates][: None if subject.quantity == ALL else 1])
        else:
            text = answer_without_looking(question, self._resolver)
        speaker = self._resolver.speaker
        listeners = [*to.candidates][: to.count] if to else []
        for listener in (each for each in listeners if each != speaker):
            yield self._perform(SAY, listener, Entity("text", text))
        if not listeners or speaker in listeners:
            yield from [self._visit(speaker)] if speaker and self._has_looked else []
            self._turn.say(text)

    def _must_look(self, wanted: Wanted) -> bool:
        if self._belief.is_complete or not {"object", "person"} & {*wanted.kinds}:
            return False
        found = self._resolve(wanted)
        is_furniture = bool(found.candidates) and all(e.kind == "place" for e in found.candidates)
        is_known = is_furniture or is_left_open(wanted.reference, found)
        return not (is_known or is_enough(wanted.reference, found))

    def _look(self, wanted: Wanted) -> Parts[Resolution]:
        """Visit places until enough is known. Where the inventory is complete, it is at once."""
        belief = self._belief
        places = [entity for entity in belief.domain.entities if entity.kind == "place"]
        unseen = [*(self._resolve(wanted).sources or places)]
        while self._must_look(wanted) and (
            unseen := [p for p in unseen if not belief.has_observed(p)]
        ):
            place, self._has_looked = min(unseen, key=self._distance), True
            yield self._visit(place)
            if not belief.has_observed(place):  # this robot reports no sightings
                break
        return self._resolve(wanted)

    def _resolve(self, wanted: Wanted) -> Resolution:
        return self._resolver.resolve(wanted.reference, wanted.kinds, may_treat=wanted.may_treat)

    def _distance(self, place: Entity) -> float:
        here, scene = location(self._belief.state, ROBOT), self._belief.scene
        start, end = scene.place(here.name).pose if here else None, scene.place(place.name).pose
        return start.distance_to(end) if start and end else 0.0

    def _visit(self, entity: Entity) -> Reach:
        return Reach({self._clause("go", [(self._place_of(entity),)]): 1.0})

    def _place_of(self, entity: Entity) -> Entity:
        if place := place_of(self._belief.state, entity):
            return place
        raise RequestEndedError(Code.INFEASIBLE, f"{the(entity)} is at none of the places")

    def _perform(self, skill: str, *entities: Entity) -> Perform:
        return Perform(self._belief.domain.call(skill, entities))
