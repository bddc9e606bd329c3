import math

import numpy as np
import pytest

from saycan_planner.dialogue.uncertainty import threshold, uncertainties
from saycan_planner.language.scorer import Completion

POINTS = {"": (0, 0), "red": (0, 0), "blue": (3, 0), "green": (0, 4), "user": (9, 9)}


def embed(words):
    return np.array([POINTS[word] for word in words], float)


def test_clara_is_the_mean_distance_between_keywords_alone():
    answers = [
        Completion(text) for text in ("bring(red, user", "get( Blue,user", "go('green', user")
    ]
    measures = uncertainties(answers, embed)
    assert measures["clara"] == pytest.approx((3 + 4 + 5) / 3 / 2)
    assert set(measures) == {"clara", "lexical-similarity"}


def test_the_baselines():
    answers = [
        Completion("bring(red", math.log(0.2), (1.0, 3.0)),
        Completion("fetch(red", math.log(0.3), (2.0,)),
        Completion("bring(blue", math.log(0.1), (0.0, 0.0, 3.0)),
    ]
    measures = uncertainties(answers, embed)
    assert measures["entropy"] == pytest.approx(3.0)
    assert measures["normalised-entropy"] == pytest.approx(5 / 3)
    assert measures["semantic-entropy"] == pytest.approx(-(math.log(0.5) + math.log(0.1)) / 2)
    assert measures["lexical-similarity"] == pytest.approx((0.5 + 0.5 + 1) / 3)


def test_four_in_five_clear_requests_stay_below_the_threshold():
    assert threshold(range(101)) == 80
