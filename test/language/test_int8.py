"""The int8 runtime against transformers."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file

from saycan_planner.core.errors import InputError
from saycan_planner.language.adapter import AdapterConfig, read_adapter, write_adapter
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.int8.quantisation import fit_transform, quantise
from saycan_planner.language.loading import load_local_scorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Query

OPENING = "Request: bring me the pen\n" * 6  # more than one pass, and than a cache's spare room
SKILLS = (" find the pen case\n", " find the cup\n", " done\n")
WIDE = {"hidden_size": 64, "intermediate_size": 96, "initializer_range": 0.12}
GROUPED = {"num_attention_heads": 4, "num_key_value_heads": 2}
LONGROPE = {"rope_type": "longrope", "short_factor": [2.0] * 8, "long_factor": [4.0] * 8}


def load(folder, precision, adapter=None):
    return load_local_scorer(
        LanguageOptions(str(folder), precision=precision, device="cpu"), adapter
    )


def error(actual, expected):
    actual, expected = np.asarray(actual), np.asarray(expected)
    return np.linalg.norm(actual - expected) / np.linalg.norm(expected)


def states(scorer):
    return torch.cat(StateReader(scorer, [1, 2]).read(OPENING, SKILLS))


def scores(scorer, prompt=OPENING, constrained=False):
    found = scorer.score(Query(prompt, SKILLS, (1, 1, 1), 0.0, constrained))
    return [found[index] for index in range(len(SKILLS))]


@pytest.mark.parametrize(
    ("architecture", "settings"),
    [
        ("llama", {"tie_word_embeddings": True, "attention_bias": True, "mlp_bias": True}),
        ("llama", {"rope_parameters": {"rope_type": "yarn", "factor": 4.0}}),
        ("mistral", {"sliding_window": 6}),
        ("phi3", {"sliding_window": 6}),
        (
            "phi3",
            {
                "num_attention_heads": 2,
                "partial_rotary_factor": 0.5,
                "rope_parameters": LONGROPE,
                "original_max_position_embeddings": 512,
            },
        ),
        ("qwen2", {"use_sliding_window": True, "sliding_window": 6, "max_window_layers": 1}),
        ("qwen3", {"head_dim": 32}),
        ("smollm3", {"no_rope_layers": [1, 0]}),
    ],
)
def test_scores_and_hidden_states_are_near_those_of_float32(tiny_model, architecture, settings):
    folder = tiny_model(architecture, **WIDE | GROUPED | settings)
    ours, reference = load(folder, "auto"), load(folder, "float32")
    assert ours.runtime.precision == "int8"
    assert error(states(ours), states(reference)) < 0.04
    for prompt in (OPENING, f"{OPENING}Plan:", OPENING[:40]):
        assert scores(ours, prompt) == pytest.approx(scores(reference, prompt), abs=0.3)
    expected = scores(reference, constrained=True)
    assert scores(ours, constrained=True) == pytest.approx(expected, abs=0.1)


def test_an_adapter_acts_as_in_float32_and_not_on_forks_or_probes(tiny_model, tmp_path):
    folder, random = tiny_model("llama", **WIDE), np.random.default_rng(0)
    sizes = {"model.layers.0.self_attn.v_proj": 64, "model.layers.1.mlp.up_proj": 96}
    tensors = {f"{name}.down": random.normal(0, 0.1, (2, 64)) for name in sizes}
    tensors |= {f"{name}.up": random.normal(0, 0.5, (size, 2)) for name, size in sizes.items()}
    config = AdapterConfig(model="tiny", rank=2, layers=[*sizes], goal_texts=())
    write_adapter(tmp_path / "adapter", config, tensors)
    adapter = read_adapter(tmp_path / "adapter")
    ours, plain = load(folder, "int8", adapter), load(folder, "int8")
    plain.warm(OPENING)  # what it stores must not be taken for the adapted model's
    assert scores(ours) == pytest.approx(scores(load(folder, "float32", adapter)), abs=0.3)
    assert scores(ours) != pytest.approx(scores(plain), abs=1.0)
    assert scores(ours.fork()) == pytest.approx(scores(plain), abs=0.05)
    assert error(states(ours), states(plain)) < 0.01
    with pytest.raises(InputError, match="does not fit: it was trained for tiny"):
        load(tiny_model("llama"), "int8", adapter)


def test_another_architecture_runs_in_floating_point_unless_int8_is_demanded(tiny_model):
    folder = tiny_model("gemma", head_dim=16)
    assert load(folder, "auto").runtime.precision != "int8"
    with pytest.raises(InputError, match="cannot run in int8: its type is not one of llama"):
        load(folder, "int8")


@given(st.integers(0, 2**16), st.sampled_from([32, 96, 256]))
def test_quantised_weights_survive_outliers_and_never_overflow_16_bits(seed, width):
    generator = torch.Generator().manual_seed(seed)
    inputs, weight = (torch.randn(rows, width, generator=generator) for rows in (40, 24))
    inputs[0, seed % width] = 5000.0
    weight[0] = 0
    transform = fit_transform(inputs, [weight])
    stored, x = quantise(weight, transform), inputs.numpy()
    rotated = (x * transform.scale).reshape(-1, len(transform.rotation)) @ transform.rotation
    output = rotated.reshape(x.shape) @ (stored.values * stored.scale)
    outliers = x[:, transform.outliers] @ stored.outlier_weights
    assert seed % width in transform.outliers
    assert error(output, (inputs.double() @ weight.double().T).numpy() - outliers) < 0.03
    pairs = stored.values.astype(int).reshape(-1, 2, len(weight))
    assert 255 * max(pairs.clip(min=0).sum(1).max(), -pairs.clip(max=0).sum(1).min()) < 2**15


def test_a_real_model_stays_near_float32(scorer, small_model):
    ours = load(small_model, "auto")
    assert scores(ours) == pytest.approx(scores(scorer), rel=0.03)
    assert ours.complete("One, two,", [], 4).text == scorer.complete("One, two,", [], 4).text


def test_loading_sends_no_telemetry_and_does_not_import_transformers(tiny_model, tmp_path_factory):
    folder, home = tiny_model("llama"), tmp_path_factory.mktemp("home")
    load(folder, "int8")
    program = (
        "import sys; from saycan_planner.language.loading import *; "
        "load_local_scorer(LanguageOptions(sys.argv[1], device='cpu')); "
        "assert 'transformers' not in sys.modules"
    )
    kept = {name: os.environ[name] for name in ("PATH", "SAYCAN_CACHE")}
    subprocess.run([sys.executable, "-c", program, folder], env=kept | {"HOME": home}, check=True)
    assert not [*home.iterdir()]  # telemetry would keep its device identifier and its queue there


def test_tied_embeddings_may_be_stored_under_either_name(tiny_model):
    folder = tiny_model("llama", tie_word_embeddings=True)
    expected, file = scores(load(folder, "int8")), folder / "model.safetensors"
    weights = {k: v.clone() for k, v in load_file(file).items()}
    weights["lm_head.weight"] = weights.pop("model.embed_tokens.weight")
    save_file(weights, file)
    assert scores(load(folder, "int8")) == pytest.approx(expected, abs=0.05)


def test_a_scene_that_is_too_long_for_the_model_still_gives_a_result_line(tiny_model, saycan):
    folder = tiny_model("llama", max_position_embeddings=200)
    result = json.loads(saycan("plan", "the pen", "--model", folder, "--json").stdout)
    assert result["outcome"] == "invalid_request"
