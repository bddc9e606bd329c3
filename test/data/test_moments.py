import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from saycan_planner.data.moments import SAMPLE_ROWS, Moments


@settings(max_examples=40)
@given(arrays(float, (12, 2), elements=st.floats(-1, 1)), st.integers(0, 12))
def test_parts_give_the_figures_of_the_whole(table, cut):
    table, moments = table + 1e6, Moments(2)
    moments.add(table[:cut])
    moments.add(np.array([[np.nan, 0], [0, np.inf]]))
    moments.add(table[cut:])
    figures = moments.as_json()
    assert (figures["steps"], figures["not_finite"]) == (12, 2)
    for name in ("mean", "std", "min", "max"):
        assert figures[name] == pytest.approx(getattr(table, name)(axis=0), rel=0, abs=1e-6)


def test_the_sample_is_bounded_and_covers_the_stream():
    moments = Moments(1)
    for part in np.split(np.linspace(0, 1, 10 * SAMPLE_ROWS)[:, None], 100):
        moments.add(part)
    assert len(moments.sample) == SAMPLE_ROWS
    assert np.quantile(moments.sample, [0.1, 0.5, 0.9]) == pytest.approx([0.1, 0.5, 0.9], abs=0.02)
