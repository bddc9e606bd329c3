import pytest
import torch

from saycan_planner.dialogue.reading.loading import load_reading
from saycan_planner.language.scorer import Query
from saycan_planner.training.language import reader
from saycan_planner.training.language.int8_linear import Int8Linear

EXAMPLES = "examples: |\n  zap the zork => task: hold the zork\nthings: |\n  zork => no: fork\n"


def test_int8_layers_pass_values_and_gradients_as_float_ones_do():
    torch.manual_seed(0)
    linear, inputs = torch.nn.Linear(128, 64).requires_grad_(False), torch.randn(1, 9, 128)
    inputs[..., 3] *= 300  # an outlier
    results = []
    for layer in (linear, Int8Linear(linear, inputs[0], needs_gradient=True)):
        outputs = layer(given := inputs.clone().requires_grad_())
        results.append((outputs.detach(), *torch.autograd.grad(outputs[..., ::2].sum(), given)))
    for exact, rounded in zip(*results, strict=True):
        assert (rounded - exact).norm() < 0.03 * exact.norm()


@pytest.mark.model
@pytest.mark.training
def test_a_reader_learns_its_examples_and_leaves_the_model_as_it_was(
    small_model, scorer, tmp_path, monkeypatch
):
    monkeypatch.setattr(reader, "shipped_examples", list)
    (examples := tmp_path / "mine.yaml").write_text(EXAMPLES)
    recipe = reader.ReaderTrainingConfig(small_model, steps=14, learning_rate=4e-3)
    reader.train_reader(recipe, [examples], tmp_path / "reader", lambda step, loss: None)
    query = Query("A cup of", (" tea", " nails"), (1.0, 1.0), 0.0)
    before = scorer.fork().score(query)
    reading, matcher = load_reading(scorer, tmp_path / "reader")
    assert reading.read("zap the zork").text == "task: hold the zork"
    assert matcher.fits("things", "zork", ["fork"])["fork"].no > 0.9
    assert scorer.fork().score(query) == pytest.approx(before)


@pytest.mark.model
def test_a_hint_does_not_change_what_is_written(scorer):
    prompt = "one two three one two three one"
    plain = scorer.complete(prompt, ["\n"], 6)
    for hint in (" one two three one", " one ten two ten"):
        hinted = scorer.complete(prompt, ["\n"], 6, hint)
        assert hinted.text == plain.text
        assert hinted.log_probability == pytest.approx(plain.log_probability, abs=1e-3)
