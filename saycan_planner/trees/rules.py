"""A scene's rules and allergies, which bind trees too. Only a model can read them."""

import logging

from saycan_planner.core.belief import Belief
from saycan_planner.dialogue.grounding.rules import ALLERGY_KEYS
from saycan_planner.dialogue.reading.matcher import Matcher
from saycan_planner.dialogue.reading.reader import UtteranceReader
from saycan_planner.dialogue.rule_book import read_operators_rules
from saycan_planner.language.options import LanguageOptions

UNREAD_RULES = "the scene has rules or allergies, and only a language model can read them"
_logger = logging.getLogger(__name__)


def has_unread_rules(belief: Belief) -> bool:
    """Return whether a model must read the scene before anything may move."""
    has_allergies = any(key in ALLERGY_KEYS for _, key in belief.state)
    return bool(belief.unread_rules) or (has_allergies and not belief.constraints)


def read_rules(belief: Belief, reader: UtteranceReader, matcher: Matcher) -> None:
    """Make the scene's rules constraints of the belief, and log how each was understood."""
    for report in read_operators_rules(belief, reader, matcher):
        _logger.warning(report)


def load_rule_reading(language: LanguageOptions, reader: str) -> tuple[UtteranceReader, Matcher]:
    """Load the model, with only what rules need of it."""
    from saycan_planner.dialogue.loading import reader_adapter
    from saycan_planner.dialogue.reading.loading import load_reading
    from saycan_planner.language.loading import load_goals

    adapter = reader_adapter(language, reader)
    return load_reading(load_goals(language).scorer, adapter)
