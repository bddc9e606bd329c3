"""From options to a triage that is ready to use. Files are checked before any model is loaded."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_planner.core.errors import InputError
from saycan_planner.core.protocols import Language
from saycan_planner.dialogue.calibration import Calibration, read_calibration
from saycan_planner.dialogue.conformal import highest_coverage, least_odds
from saycan_planner.dialogue.judgement import Judge
from saycan_planner.dialogue.options import (
    AUTO,
    CONFORMAL,
    ENTROPIES,
    FEW_SHOT,
    LEARNED,
    SAMPLED,
    TriageOptions,
)
from saycan_planner.dialogue.prompting import Explainer, FewShotJudge, SetJudge
from saycan_planner.dialogue.triage import Triage
from saycan_planner.language.download import model_folder
from saycan_planner.language.goals import Goals
from saycan_planner.language.loading import adapter_name, load_goals, load_language, shipped_for
from saycan_planner.language.options import SENTENCE_MODEL, LanguageOptions
from saycan_planner.language.scorer import Scorer

if TYPE_CHECKING:
    from saycan_planner.dialogue.learned import LearnedJudge

_UNCALIBRATED_BAR = 0.2
_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setup:
    """The options with every `auto` resolved."""

    options: TriageOptions
    probe: Path | None
    bar: float
    threshold: float
    caveats: tuple[str, ...]

    def warn(self) -> None:
        for caveat in self.caveats:
            _logger.warning(caveat)


def load_planning(
    language: LanguageOptions, options: TriageOptions
) -> tuple[Language, Triage | None]:
    """Both share one model."""
    if not options.ask:
        return load_language(language), None
    setup, goals = settle(language, options), load_goals(language)
    return load_language(language, goals), load_triage(setup, goals)


def load_triage(setup: Setup, goals: Goals) -> Triage:
    setup.warn()
    explainer = Explainer(goals.scorer)
    judge: Judge
    if setup.options.triage == LEARNED:
        judge = learned = _learned_judge(setup, goals.scorer)
        hear = learned.hear
    else:
        judge, hear = _prompted_judge(setup, goals.scorer, explainer), explainer.hear
    return Triage(judge, hear, goals, explainer, setup.bar, setup.options.max_questions)


def settle(language: LanguageOptions, options: TriageOptions) -> Setup:
    probe = _file(options.probe, "probe", shipped_for(language, "triage", ".safetensors"))
    triage = options.triage if options.triage != AUTO else LEARNED if probe else FEW_SHOT
    if language.is_server and triage in (LEARNED, *ENTROPIES):
        raise InputError(f"the triage '{triage}' needs a local model")
    if triage == LEARNED and not probe:
        raise InputError(
            f"no probe is shipped for {language.model}; 'saycan train triage' makes one"
        )
    calibration = _calibration(language, options)
    threshold = calibration.thresholds.get(triage) if calibration else None
    bar, caveats = _bar(calibration, options)
    if triage in SAMPLED:
        model_folder(SENTENCE_MODEL)
        if threshold is None and triage in ENTROPIES:
            raise InputError(
                f"the triage '{triage}' needs a threshold from 'saycan calibrate --sampled'"
            )
        if threshold is None:
            caveats.append(
                "With no calibrated threshold, any two answers that differ raise a doubt."
            )
    return Setup(replace(options, triage=triage), probe, bar, threshold or 0.0, tuple(caveats))


def _file(choice: str, kind: str, shipped: Path | None) -> Path | None:
    if choice.strip().lower() == AUTO:
        return shipped
    if not (path := Path(choice.strip()).expanduser()).is_file():
        raise InputError(f"no {kind} file '{choice}'")
    return path


def _calibration(language: LanguageOptions, options: TriageOptions) -> Calibration | None:
    shipped = shipped_for(language, "triage", ".json")
    if not (path := _file(options.calibration, "calibration", shipped)):
        return None
    calibration = read_calibration(path)
    named = str if language.is_server else lambda model: Path(model).name.lower()
    if (named(calibration.model), calibration.adapter) == (
        named(language.model),
        adapter_name(language),
    ):
        return calibration
    if path == shipped:
        return None
    raise InputError(
        f"{path} was fitted for {calibration.model} with the adapter {calibration.adapter}"
    )


def _bar(calibration: Calibration | None, options: TriageOptions) -> tuple[float, list[str]]:
    if calibration and (bar := least_odds(calibration.scores, options.coverage)):
        return bar, []
    chosen = options.triage == CONFORMAL or options.coverage != TriageOptions.coverage
    problem = "no calibration fits this model"
    if calibration:
        problem = (
            f"the calibration's {len(calibration.scores)} examples vouch for a coverage of at most "
            f"{highest_coverage(calibration.scores):.2f}, not {options.coverage:g}"
        )
    if chosen or options.calibration.strip().lower() != AUTO:
        raise InputError(f"{problem}; see 'saycan calibrate'")
    return _UNCALIBRATED_BAR, [f"The prediction sets promise no coverage: {problem}."]


def _prompted_judge(setup: Setup, scorer: Scorer, explainer: Explainer) -> Judge:
    triage = setup.options.triage
    if triage == FEW_SHOT:
        return FewShotJudge(scorer)
    if triage == CONFORMAL:
        return SetJudge(explainer)
    from saycan_planner.dialogue.clara import Sampler, SamplingJudge

    return SamplingJudge(Sampler(scorer, setup.options.samples), explainer, triage, setup.threshold)


def _learned_judge(setup: Setup, scorer: Scorer) -> "LearnedJudge":
    from saycan_planner.dialogue.learned import LearnedJudge
    from saycan_planner.dialogue.probe import load_probe
    from saycan_planner.language.local_scorer import LocalScorer

    assert setup.probe
    assert isinstance(scorer, LocalScorer)
    return LearnedJudge(scorer, load_probe(setup.probe))
