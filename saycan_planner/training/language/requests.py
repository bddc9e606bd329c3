"""Generated requests, each with the goal clauses that it asks for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from saycan_planner.core.scene import RobotStart
from saycan_planner.training.language.mentions import Mention, Mentions, UnfitError, any_of
from saycan_planner.training.language.rooms import Room
from saycan_planner.training.language.vocabulary import Phrasing, WordLists

# Forms of clause, by their keys in the shipped skill files.
MOVE, HOLD, VISIT, REACH, OPEN, CLOSE = "move", "hold", "visit", "reach", "open", "close"
_MAX_CLAUSES = 5


@dataclass(frozen=True)
class TargetClause:
    """A goal clause: its form, the acceptable first arguments with weights, and a destination."""

    form: str
    choices: dict[str, float]
    destination: str | None = None
    different: bool = False


@dataclass(frozen=True)
class GeneratedRequest:
    text: str
    clauses: list[TargetClause] = field(default_factory=list)
    imperative: bool = True

    def reworded(self, text: str) -> "GeneratedRequest":
        return GeneratedRequest(text, self.clauses, imperative=False)


class RequestGenerator:
    def __init__(
        self, room: Room, vocabulary: WordLists, phrasing: Phrasing, random: Random
    ) -> None:
        self._room = room
        self._vocabulary = vocabulary
        self._random = random
        self._mentions = Mentions(room, vocabulary, phrasing, random)
        self._say, self._choose = self._mentions.say, self._mentions.choose

    def draw(self, robot: RobotStart) -> GeneratedRequest:
        kinds: dict[Callable[[], GeneratedRequest], float] = {
            lambda: self._carry(self._mentions.draw()): 60,
            self._sequence: 12,
            self._need: 6,
            self._hold: 4,
            self._travel: 5,
            self._with_exclusion: 6,
            self._story: 5,
            self._beside_or_clear: 2,
            self._in_other_language: 2,
            self._drawer: 8 * bool(self._room.drawers),
            self._match_colours: 25 * bool(self._room.matching),
            lambda: self._about_held(robot): 200 * bool(robot.holding),
        }
        while True:
            try:
                request = self._random.choices(list(kinds), list(kinds.values()))[0]()
            except UnfitError:
                continue
            if len(request.clauses) <= _MAX_CLAUSES:
                return self._add_noise(request)

    def _add_noise(self, request: GeneratedRequest) -> GeneratedRequest:
        """Add what people add when they type: politeness, side remarks, typos and capitals."""
        text = self._say("polite", c=request.text) if request.imperative else request.text
        if self._random.random() < 0.1:
            wanted = {name for clause in request.clauses for name in clause.choices}
            if others := [name for name in self._room.counts if name not in wanted]:
                other = self._choose(others)
                text = self._say(
                    "aside", c=text.rstrip(".?!"), y=f"the {other}", p=self._surface()[1]
                )
        if self._random.random() < 0.12:
            text = " ".join(self._mistyped(word) for word in text.split())
        return request.reworded(
            text[0].upper() + text[1:] if self._random.random() < 0.75 else text
        )

    def _mistyped(self, word: str) -> str:
        if len(word) < 4 or self._random.random() > 0.45:
            return word
        i = self._random.randrange(1, len(word) - 1)
        typos = ["", word[i] * 2, self._random.choice("aeioustrn")]
        swapped = word[:i] + word[i + 1] + word[i] + word[i + 2 :]
        return self._choose(
            [swapped, swapped, *(word[:i] + typo + word[i + 1 :] for typo in typos)]
        )

    def _surface(self, away_from: Mention | None = None) -> tuple[str, str]:
        """Return a place that holds none of the mentioned objects, and a phrase for it."""
        names = {name for pick in away_from.picks for name in pick} if away_from else set()
        name = self._choose(
            p for p in self._room.surfaces if names.isdisjoint(self._room.names_at(p))
        )
        return name, self._mentions.place(name)

    def _moves(
        self, text: str, mention: Mention, to: str, imperative: bool = True
    ) -> GeneratedRequest:
        clauses = [TargetClause(MOVE, pick, to, mention.different) for pick in mention.picks]
        return GeneratedRequest(text, clauses, imperative)

    def _carry(self, mention: Mention, only_commands: bool = False) -> GeneratedRequest:
        weights = {"bring": 32, "move": 30, "discard": 16}
        weights |= {} if only_commands else {"want": 12, "belongs": 4, "spoilt": 3}
        wording = self._random.choices(list(weights), list(weights.values()))[0]
        to, words = self._room.person, ""
        if wording in ("move", "belongs"):
            to, words = self._surface(away_from=mention)
        elif wording in ("discard", "spoilt"):
            to = self._room.waste
        pronoun = "them" if len(mention.picks) > 1 else "it"
        text = self._say(wording, x=mention.text, p=words, it=pronoun)
        return self._moves(text, mention, to, wording in ("bring", "move", "discard"))

    def _join(self, first: GeneratedRequest, second: GeneratedRequest) -> GeneratedRequest:
        names = [{n for clause in part.clauses for n in clause.choices} for part in (first, second)]
        if names[0] & names[1]:
            raise UnfitError
        return GeneratedRequest(
            self._say("then", x=first.text, y=second.text), first.clauses + second.clauses
        )

    def _sequence(self) -> GeneratedRequest:
        mentions = self._mentions
        request = self._carry(
            mentions.listed() if self._random.random() < 0.2 else mentions.simple(), True
        )
        for _ in range(self._random.choice([1, 1, 1, 2])):
            draw = self._random.random()
            if draw < 0.12:
                return self._join(request, self._go() if draw < 0.08 else self._hold())
            if draw < 0.27:  # the second command omits the verb
                mention = mentions.named()
                to, words = self._surface(away_from=mention)
                if request.clauses[-1].destination in self._room.surfaces:
                    joined = self._join(request, self._moves("", mention, to))
                    return GeneratedRequest(
                        f"{request.text} and {mention.text} to {words}", joined.clauses
                    )
            request = self._join(request, self._carry(mentions.simple(), True))
        return request

    def _need(self) -> GeneratedRequest:
        mention = self._mentions.needed()
        return self._moves(self._say("need", c=mention.text), mention, self._room.person, False)

    def _hold(self) -> GeneratedRequest:
        mentions = self._mentions
        mention = self._random.choice(
            [mentions.named, mentions.named_with_source, mentions.described]
        )()
        return GeneratedRequest(
            self._say("hold", x=mention.text), [TargetClause(HOLD, mention.picks[0])]
        )

    def _go(self) -> GeneratedRequest:
        place = self._choose([*self._room.surfaces, self._room.waste, self._room.person])
        words = self._mentions.place(place)
        text = self._say("come" if place == self._room.person else "go", p=words)
        return GeneratedRequest(text, [TargetClause(VISIT, {place: 1.0})])

    def _travel(self) -> GeneratedRequest:
        draw = self._random.random()
        if draw < 0.4:
            return self._go()
        if draw < 0.5:
            name = self._choose(self._room.counts)
            return GeneratedRequest(
                self._say("reach", x=f"the {name}"), [TargetClause(REACH, {name: 1.0})]
            )
        if draw < 0.7:  # going there only serves to fetch the object, so it is no goal
            name = self._choose(self._room.counts)
            trip = self._say("go", p=self._mentions.place(self._room.place_of(name)))
            command = self._carry(Mention(self._mentions.name(name), any_of([name])), True)
            return GeneratedRequest(self._say("then", x=trip, y=command.text), command.clauses)
        places = self._random.sample(list(self._room.surfaces), self._random.randint(2, 3))
        wording = self._choose(["tour", "tour", "tour_listed"])
        text = self._say(wording, p=self._mentions.enumerate([*map(self._mentions.place, places)]))
        return GeneratedRequest(
            text, [TargetClause(VISIT, {place: 1.0}) for place in places], wording == "tour"
        )

    def _with_exclusion(self) -> GeneratedRequest:
        """Generate a request that names an object or a place only to exclude it."""
        if self._random.random() < 0.3:
            mention, unwanted = self._mentions.kind_without_one()
            text = self._say("bring", x=mention.text, it="it")
            text = self._say("dislike", c=text, y=f"the {unwanted}", n=unwanted)
            return self._moves(text, mention, self._room.person, False)
        mention = self._mentions.named()
        request = self._carry(mention, True)
        destination = request.clauses[0].destination
        if destination in self._room.surfaces and self._random.random() < 0.4:
            wrong = self._choose(
                p for p in [*self._room.surfaces, self._room.waste] if p != destination
            )
            return request.reworded(self._say("not_there", c=request.text, p=f"the {wrong}"))
        other = self._choose(name for name in self._room.counts if name not in mention.picks[0])
        return request.reworded(self._say("not_that", c=request.text, y=f"the {other}"))

    def _story(self) -> GeneratedRequest:
        room, vocabulary = self._room, self._vocabulary
        wording = self._choose(
            ["again", "again", "replace", "spill", "spill", "spill_alone", "spill_discard"]
        )
        if wording in ("again", "replace"):
            name = self._choose(n for n in room.counts if room.counts[n] > 1 or wording == "again")
            ends = [room.person] if wording == "again" else [room.waste, room.person]
            clauses = [TargetClause(MOVE, {name: 1.0}, end) for end in ends]
            return GeneratedRequest(self._say(wording, n=name), clauses, False)
        liquid = self._choose(self._mentions.fitting(vocabulary.liquids))
        clauses = (
            [TargetClause(MOVE, {liquid: 1.0}, room.waste)] if wording == "spill_discard" else []
        )
        clauses.append(self._wiping())
        command = self._say("bring", x=self._choose(vocabulary.wipes.phrases), it="it")
        return GeneratedRequest(
            self._say(wording, n=liquid, c=command, p=self._surface()[1]), clauses, False
        )

    def _wiping(self) -> TargetClause:
        wipes = any_of(self._mentions.fitting(self._vocabulary.wipes))[0]
        return TargetClause(MOVE, wipes, self._room.person)

    def _beside_or_clear(self) -> GeneratedRequest:
        if self._random.random() < 0.5:
            source, picks = self._mentions.contents()
            to, words = self._surface(away_from=Mention("", picks))
            return self._moves(self._say("clear", p=source, q=words), Mention("", picks), to)
        mention = self._mentions.named()
        to, _ = self._surface(away_from=mention)
        landmark = self._choose(n for n in self._room.names_at(to) if self._room.counts[n] == 1)
        return self._moves(self._say("beside", x=mention.text, y=f"the {landmark}"), mention, to)

    def _in_other_language(self) -> GeneratedRequest:
        words = self._random.choice(self._vocabulary.languages)
        name = self._choose(name for name in self._room.counts if name in words.objects)
        kinds = [
            (words.bring, TargetClause(MOVE, {name: 1.0}, self._room.person)),
            (words.discard, TargetClause(MOVE, {name: 1.0}, self._room.waste)),
        ]
        if name in self._vocabulary.liquids.fits and self._mentions.fitting(self._vocabulary.wipes):
            kinds.append((words.spill, self._wiping()))
        texts, clause = self._random.choice(kinds)
        return GeneratedRequest(
            self._choose(texts).format(object=words.objects[name]), [clause], False
        )

    def _drawer(self) -> GeneratedRequest:
        drawer = self._choose(self._room.drawers)
        wording, form = self._random.choice([("open", OPEN), ("shut", CLOSE)])
        return GeneratedRequest(
            self._say(wording, p=f"the {drawer}"), [TargetClause(form, {drawer: 1.0})]
        )

    def _match_colours(self) -> GeneratedRequest:
        assert self._room.matching
        kind, holder = self._room.matching
        listed = [name for place in self._room.order for name in self._room.names_at(place)]
        names = [name for name in listed if name.endswith(f" {kind}")]
        if any(f"{name.split()[0]} {holder}" not in self._room.surfaces for name in names):
            raise UnfitError
        if self._random.random() < 0.5:
            return self._carry(Mention(f"all the {kind}s", any_of(names, len(names))), True)
        clauses = [TargetClause(MOVE, {name: 1.0}, f"{name.split()[0]} {holder}") for name in names]
        return GeneratedRequest(self._say("match", n=kind, q=holder), clauses)

    def _about_held(self, robot: RobotStart) -> GeneratedRequest:
        assert robot.holding
        words = self._say("held") if self._random.random() < 0.45 else f"the {robot.holding}"
        mention = Mention(words, any_of([robot.holding]))
        if self._random.random() < 0.35:
            request = self._moves(self._say("release", x=words), mention, robot.at)
        else:
            request = self._carry(mention, True)
        if self._random.random() < 0.25:
            return self._join(request, self._carry(self._mentions.simple(), True))
        return request
