import pytest
import torch
import transformers

from saycan_planner.language import chat_template
from saycan_planner.language.loading import load_local_scorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Query

TEMPLATE = "{{ '~' * 500 }}"


def load(folder):
    return load_local_scorer(LanguageOptions(str(folder), precision="float32", device="cpu"))


def model_that_shuns_letters(tiny_model, unless_it_has_seen):
    """One layer of even attention, which adds up how often it has seen a mark."""
    folder = tiny_model("llama", num_hidden_layers=1, max_position_embeddings=2000)
    network = transformers.AutoModelForCausalLM.from_pretrained(folder).requires_grad_(False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    for parameter in network.parameters():
        parameter.fill_(float(parameter.ndim == 1))
    embedding, attention = network.model.embed_tokens.weight, network.model.layers[0].self_attn
    embedding[:, 0] = 1
    embedding[tokenizer(unless_it_has_seen)["input_ids"], 1] = 1
    attention.v_proj.weight[1, 1] = attention.o_proj.weight[2, 1] = 1
    letters = tokenizer("abcdefghijklmnopqrstuvwxyz")["input_ids"]
    network.lm_head.weight[letters, :3] = torch.tensor([-1.0, 0.0, 0.5])
    network.save_pretrained(folder)
    (folder / "chat_template.jinja").write_text(TEMPLATE)
    return folder


@pytest.mark.parametrize(("mark", "is_used"), [("~", True), ("^", False)])
def test_the_template_is_used_only_where_it_helps(tiny_model, monkeypatch, mark, is_used):
    folder = model_that_shuns_letters(tiny_model, mark)
    scorer = load(folder)
    for each in (scorer, scorer.fork()):
        assert (each.score(Query("Goal:", ("a",), (1.0,)))[0] > -6) == is_used
    monkeypatch.delattr(chat_template, "_goal_score")  # a second start does not measure again
    assert load(folder).opening == scorer.opening


def test_a_template_that_fails_leaves_plain_text(tiny_model):
    folder = tiny_model("llama")
    (folder / "chat_template.jinja").write_text("{{ raise_exception('needs a system message') }}")
    assert load(folder).opening == ()
