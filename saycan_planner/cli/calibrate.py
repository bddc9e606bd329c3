"""`saycan calibrate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from saycan_planner.cli import options
from saycan_planner.cli.figures import check_out, show, tracked
from saycan_planner.core.conversation import Dialogue
from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import DEFAULT_SCENE, load_scene
from saycan_planner.dialogue.calibrating import Meaning, read_meanings, score
from saycan_planner.dialogue.calibration import Calibration, write_calibration
from saycan_planner.dialogue.conformal import highest_coverage
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.dialogue.situation import Situation
from saycan_planner.language.options import DEFAULT_MODEL, LanguageOptions
from saycan_planner.language.scorer import Scorer

_MAX_SAMPLED = 20  # each costs many completions


def calibrate(
    file: Annotated[Path, typer.Argument(help="Requests, each with the goal that was meant.")],
    out: Annotated[Path, typer.Option(help="Gets the calibration, as JSON.")],
    scene: options.SceneFile = DEFAULT_SCENE,
    model: options.Model = DEFAULT_MODEL,
    precision: options.Precision = "auto",
    device: options.Device = "auto",
    adapter: options.Adapter = "auto",
    sampled: Annotated[
        bool, typer.Option("--sampled", help="Also fit the thresholds of CLARA and its baselines.")
    ] = False,
    samples: options.Samples = TriageOptions.samples,
    as_json: options.AsJson = False,
) -> None:
    """Fit the prediction sets of triage on your own examples."""
    from saycan_planner.language.loading import adapter_name, load_goals

    meanings = list(read_meanings(file, load_scene(scene)))
    check_out(out, file)
    clear = [meaning for meaning in meanings if not meaning.ambiguous]
    if sampled and not clear:
        raise InputError(f"{file}: the thresholds need examples that are not ambiguous")
    language_options = LanguageOptions(model, precision=precision, device=device, adapter=adapter)
    samples, goals = TriageOptions(samples=samples).samples, load_goals(language_options)
    scores = tuple(round(score(goals, meaning), 4) for meaning in tracked(meanings, "scoring"))
    thresholds = _thresholds(goals.scorer, clear, samples) if sampled else {}
    write_calibration(
        out,
        Calibration(
            model=language_options.model,
            adapter=adapter_name(language_options),
            scores=scores,
            thresholds=thresholds,
        ),
    )
    show(
        {"examples": len(scores), "highest_coverage": highest_coverage(scores)} | thresholds,
        as_json,
    )


def _thresholds(scorer: Scorer, clear: Sequence[Meaning], samples: int) -> dict[str, float]:
    from saycan_planner.dialogue.clara import Sampler
    from saycan_planner.dialogue.uncertainty import threshold

    sampler = Sampler(scorer, samples)
    count = min(len(clear), _MAX_SAMPLED)
    subset = [clear[index * len(clear) // count] for index in range(count)]
    measured = [
        sampler.measure(sampler.answers(Dialogue(each.request), Situation.of(each.belief)))
        for each in tracked(subset, "sampling")
    ]
    return {name: threshold([values[name] for values in measured]) for name in measured[0]}
