"""Each kind of local model is scored as transformers scores it, or is refused with a reason."""

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, normalizers

from plain_scoring import score_uncached
from saycan_planner.core.errors import InputError
from saycan_planner.language import prompt_cache
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.loading import load_local_scorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Query
from saycan_planner.language.tokens import Tokens

OPENING = "Request: bring me the pen"
SKILLS = (" find the pen case\n", " find the cup\n", " done\n")  # longer than the windows below
MIXED = {"sliding_window": 6, "layer_types": ["sliding_attention", "full_attention"]}
VISION = {
    "hidden_size": 8,
    "intermediate_size": 8,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
}
LATENT = {"kv_lora_rank": 16, "q_lora_rank": 16, "qk_rope_head_dim": 8, "v_head_dim": 12}
EXPERTS = {
    "first_k_dense_replace": 1,
    "moe_intermediate_size": 8,
    "n_routed_experts": 4,
    "num_experts_per_tok": 2,
    "n_group": 1,
    "topk_group": 1,
}


def load(folder, precision="float32"):
    return load_local_scorer(LanguageOptions(str(folder), precision=precision, device="cpu"))


@pytest.mark.parametrize(
    ("architecture", "settings"),
    [
        ("mistral", {"sliding_window": 6}),
        ("phi3", {"sliding_window": 6}),
        ("llama", {"sliding_window": 6}),  # which Llama ignores
        ("gemma3", {"text_config": MIXED | {"head_dim": 16}, "vision_config": VISION}),
        ("deepseek_v3", LATENT | EXPERTS),
    ],
)
def test_scores_and_hidden_states_equal_the_plain_ones(tiny_model, architecture, settings):
    folder = tiny_model(architecture, **settings)
    scorer, stock = load(folder), transformers.AutoModelForCausalLM.from_pretrained(folder)
    tokens = scorer.tokens
    scorer.warm(OPENING)
    for prompt in (f"{OPENING}\nPlan:", f"{OPENING} case\nPlan:"):
        scores = scorer.score(Query(prompt, SKILLS, (1, 1, 1), within=0.0))
        plain = [
            score_uncached(stock, tokens.of_prompt(prompt), s) for s in tokens.of_candidates(SKILLS)
        ]
        assert scores == pytest.approx(dict(enumerate(plain)), abs=1e-3)
    whole = torch.tensor([tokens.of_prompt(OPENING + SKILLS[0])])
    expected = stock(input_ids=whole, output_hidden_states=True).hidden_states[1][0, -1]
    states = StateReader(scorer, [1]).read(OPENING, SKILLS)[0]
    torch.testing.assert_close(states[-1, 0], expected, atol=1e-3, rtol=1e-3)
    load(folder, "bfloat16")


@pytest.mark.parametrize(
    ("architecture", "settings", "reason"),
    [
        ("bloom", {}, "ALiBi"),
        ("falcon", {"alibi": True}, "ALiBi"),
        ("mamba", {}, "layers of the type"),
        ("gpt_neo", {"attention_types": [[["global", "local"], 1]]}, "window of its own kind"),
        ("bert", {}, "differ from its plain ones"),
    ],
)
def test_other_kinds_are_refused(tiny_model, architecture, settings, reason):
    with pytest.raises(InputError, match=f"{reason}.*model server"):
        load(tiny_model(architecture, **settings))


@pytest.mark.parametrize("precision", ["float32", "bfloat16", "int8"])
def test_the_check_notices_branches_that_see_each_other(tiny_model, monkeypatch, precision):
    def all_before(nodes, slots, width):
        return np.tri(len(nodes), width, width - len(nodes), dtype=bool)

    monkeypatch.setattr(prompt_cache, "ancestry", all_before)
    with pytest.raises(InputError, match="differ from its plain ones"):
        load(tiny_model("llama"), precision)


def test_a_pass_that_raises_is_a_refusal(tiny_model):
    with pytest.raises(InputError, match="a test pass failed with IndexError"):
        load(tiny_model("llama", vocab_size=10))


@pytest.mark.parametrize("precision", ["float32", "int8"])
def test_a_missing_weight_is_not_made_up(tiny_model, precision):
    file = tiny_model("llama") / "model.safetensors"
    save_file({k: v.clone() for k, v in load_file(file).items() if k != "lm_head.weight"}, file)
    with pytest.raises(InputError, match="lacks lm_head"):
        load(file.parent, precision)


def test_a_missing_tokenizer_is_named(tiny_model):
    folder = tiny_model("llama")
    (folder / "tokenizer.json").unlink()
    with pytest.raises(InputError, match="tokenizer"):
        load(folder)


def test_a_prompt_stays_below_the_length_at_which_longrope_switches(tiny_model):
    rope = {"rope_type": "longrope", "short_factor": [1.0] * 8, "long_factor": [4.0] * 8}
    scorer = load(tiny_model("phi3", rope_parameters=rope, original_max_position_embeddings=256))
    with pytest.raises(InputError, match="the model reads 128"):
        scorer.warm("x" * 300)


def test_a_tokenizer_that_prepends_a_space_does_not_add_one_to_candidates():
    pieces = Tokenizer(models.BPE({text: i for i, text in enumerate("▁\nab")}, []))
    pieces.normalizer = normalizers.Sequence(
        [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
    )
    tokens = Tokens(pieces, None)
    assert tokens.of_prompt("a") + tokens.of_candidates([" b"])[0] == tokens.of_prompt("a b")
