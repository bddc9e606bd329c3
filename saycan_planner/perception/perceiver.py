"""One look: separate the things on a surface, and recognise them."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from saycan_planner.core.scene import Scene
from saycan_planner.perception.cloud import Region
from saycan_planner.perception.look import PRESENT, Look, SeenObject
from saycan_planner.perception.observer import PlaceObserver
from saycan_planner.perception.overhead.observer import TabletopObserver
from saycan_planner.perception.piece import Piece
from saycan_planner.perception.recognition.colours import (
    colour_fits,
    dominant_colour,
    white_balance,
)
from saycan_planner.perception.recognition.crops import CropEmbedder
from saycan_planner.perception.recognition.encoder import Encoder, load_encoder
from saycan_planner.perception.recognition.scoring import Query, Scorer, load_calibration
from saycan_planner.perception.recognition.taught import (
    TaughtThings,
    name_key,
    taught_probabilities,
)
from saycan_planner.perception.recognition.vocabulary import load_vocabulary
from saycan_planner.perception.recognition.wholes import Whole, whole_things
from saycan_planner.perception.tabletop import Tabletop, find_things
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.head import Gaze
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import CameraFrame, Pixels
from saycan_planner.robot.tabletop import table_of

_TAUGHT_LOGIT = 20.0  # above any that a text gets: a taught name is the more exact one
_TINY = 1e-6


class Perceiver:
    """Looks take turns, so several threads may share one."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._calibration = encoder, load_calibration()
        self.scorer = Scorer(encoder, load_vocabulary())
        self.crops = CropEmbedder(encoder)
        self._taught = TaughtThings(self.crops)
        self._lock = threading.Lock()

    def warm(self, descriptions: Sequence[str] = ()) -> None:
        """Do now what the first look for these descriptions would wait for."""
        with self._lock:
            self._encoder.open_text_tower()
            self.scorer.labels(self.scorer.queries(descriptions))
            self._taught.current()

    def look(
        self, frame: CameraFrame, descriptions: Sequence[str] = (), region: Region | None = None
    ) -> Look:
        """Return the things on the surface in view, each with how well it fits each description.

        `region` and the frame of the points are as for `tabletop.segment`.
        """
        with self._lock:
            tabletop, wholes = self.separate(frame, region)
            objects = self._recognise(frame.rgb, tabletop, wholes, descriptions) if wholes else ()
        return Look(objects, tabletop.surface(), tabletop.problem)

    def separate(
        self, frame: CameraFrame, region: Region | None = None
    ) -> tuple[Tabletop, list[Whole]]:
        """Return each thing with its crop and its embedding."""
        tabletop = find_things(frame, region)
        return tabletop, whole_things(frame.rgb, tabletop.things, self.crops, self.scorer)

    def _recognise(
        self, rgb: Pixels, tabletop: Tabletop, wholes: list[Whole], descriptions: Sequence[str]
    ) -> tuple[SeenObject, ...]:
        crops = np.array([whole.embedding for whole in wholes])
        word_logits, gains = self.scorer.word_logits(crops), white_balance(rgb)
        judged = zip(wholes, self.scorer.colour_logits(crops), strict=True)
        colours = [colour_fits(_pixels(rgb, whole.piece) * gains, row) for whole, row in judged]
        taught = taught_probabilities(self._taught.current(), crops)
        by_key = {name_key(name): chances for name, chances in taught.items()}
        answers = {
            text: (chances, _TAUGHT_LOGIT + 10 * np.log(chances.clip(_TINY)))
            for text in descriptions
            if (chances := by_key.get(name_key(text))) is not None
        }
        asked = [text for text in descriptions if text not in answers]
        queries = dict(zip(asked, self.scorer.queries(asked), strict=True))
        labels = self.scorer.label_logits(queries.values(), crops)
        for (text, query), labelled in zip(queries.items(), labels.T, strict=True):
            evidence = self.scorer.evidence(query, crops, word_logits, labelled)
            answers[text] = self._answer(query, *evidence, colours)
        vocabulary, objects = self.scorer.vocabulary, []
        for n, whole in enumerate(wholes):
            score, name = max(((each[n], name) for name, each in taught.items()), default=(0, ""))
            kinds = set(asked)  # a taught name says more than any of them
            if score < PRESENT:
                best = np.where(vocabulary.is_thing, word_logits[n], -np.inf).argmax()
                (query,) = self.scorer.queries([name := vocabulary.names[best]])
                evidence = self.scorer.evidence(query, crops, word_logits)
                score = self._calibration.probability(*evidence)[n]
                kinds = {text for text in asked if queries[text].relations.narrower[best]}
            objects.append(
                replace(
                    tabletop.seen(whole.piece),
                    name=name if score >= PRESENT else "",
                    score=float(score) if score >= PRESENT else 0.0,
                    colour=dominant_colour(colours[n]),
                    probabilities={text: float(each[0][n]) for text, each in answers.items()},
                    logits={text: float(each[1][n]) for text, each in answers.items()},
                    kinds=frozenset(kinds if score >= PRESENT else ()),
                )
            )
        return tuple(objects)

    def _answer(
        self, query: Query, logits: Array, margins: Array, colours: list[dict[str, float]]
    ) -> tuple[Array, Array]:
        """Return each crop's probability and logit."""
        chances = self._calibration.probability(logits, margins)
        if not query.colours:
            return chances, logits
        fits = np.array([max(each[word] for word in query.colours) for each in colours])
        # "White mug" says more than "mug", and so is the better name where it fits.
        return np.minimum(chances, fits), logits + np.log(2 * fits.clip(_TINY))


def _pixels(rgb: Pixels, piece: Piece) -> Pixels:
    rows, columns = np.divmod(piece.pixels[:: 1 + len(piece.pixels) // 1500], piece.image.shape[1])
    return rgb[rows * piece.cloud.stride, columns * piece.cloud.stride]


def best_matches(look: Look) -> list[SeenObject]:
    """Return the objects that fit a description, each named by its best one, likeliest first."""
    matches = []
    for seen in look.objects:
        if fitting := [text for text, chance in seen.probabilities.items() if chance >= PRESENT]:
            name = max(fitting, key=seen.logits.__getitem__)
            matches.append(replace(seen, name=name, score=seen.probabilities[name]))
    return sorted(matches, key=lambda seen: -seen.score)


@cache
def load_perceiver() -> Perceiver:
    """Return the shared perceiver. Downloads the model on first use. Raises InputError."""
    return Perceiver(load_encoder())


def load_observer(
    scene: Scene,
    robot: RobotProfile,
    take_frame: Callable[[], CameraFrame],
    clock: Callable[[], float],
    turn_head: Callable[[Gaze], None],
) -> PlaceObserver | TabletopObserver:
    """Return the observer that the scene needs, with its model loaded. Raises InputError."""
    if table_of(scene):
        return TabletopObserver(scene, load_encoder(), take_frame, clock)
    return PlaceObserver(scene, robot, load_perceiver(), take_frame, clock, turn_head)
