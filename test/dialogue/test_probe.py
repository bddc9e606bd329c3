import pytest
import torch

from saycan_planner.core.conversation import Dialogue
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import shipped_path
from saycan_planner.dialogue.judgement import KINDS
from saycan_planner.dialogue.learned import LearnedJudge, judgement_from
from saycan_planner.dialogue.probe import load_probe, save_probe
from saycan_planner.language.adapter import AdapterConfig
from saycan_planner.language.download import model_folder
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.pytorch.lora import attach
from saycan_planner.language.pytorch.network import load_network, load_tokens
from saycan_planner.language.pytorch.runtime import TorchRuntime
from saycan_planner.training.language.triage import encode_room, fit_probe, probe_config
from saycan_planner.training.language.triage_examples import read_rooms, shipped_files


def test_the_states_are_those_of_the_published_model_even_under_an_adapter(small_model):
    folder = model_folder(small_model)
    network, tokenizer = (
        load_network(folder, torch.device("cpu"), torch.float32, False),
        load_tokens(folder),
    )
    opening, texts = "Request:", [" Bin the cup", " Bin the red pen now", " Sing"]
    tokens = [torch.tensor([tokenizer.of_prompt(opening + text)]) for text in texts]
    plain = [network(each, output_hidden_states=True).hidden_states for each in tokens]
    config = AdapterConfig(model="", rank=2, layers=("model.layers.1.mlp.up_proj",), goal_texts=())
    for parameter in attach(network, config).values():
        parameter.data.normal_()
    scorer = LocalScorer(TorchRuntime(network, tokenizer))
    adapted = scorer.complete("One, two,", [], 1)
    for states, expected in zip(
        StateReader(scorer, (3, 7)).read(opening, texts), plain, strict=True
    ):
        wanted = torch.stack([expected[3][0], expected[7][0]], 1)[-len(states) :]
        torch.testing.assert_close(states, wanted, atol=1e-2, rtol=1e-3)
    assert scorer.fork().complete("One, two,", [], 1).log_probability != adapted.log_probability
    assert scorer.complete("One, two,", [], 1).log_probability == pytest.approx(
        adapted.log_probability, abs=1e-3
    )


def test_a_probe_learns_its_examples_and_survives_its_file(scorer, small_model, tmp_path):
    room = read_rooms(shipped_files()[0])[0]
    config = probe_config(small_model, scorer)
    examples = list(encode_room(StateReader(scorer, config.depths), room))
    save_probe(tmp_path / "probe", fit_probe(config, examples * 8, seed=0))
    judge = LearnedJudge(scorer, load_probe(tmp_path / "probe"))
    for kind in ("named", "unstated", "unable"):
        request = next(said for said in getattr(room, kind) if isinstance(said, str))
        assert judge.judge(Dialogue(request), room.situation(), lambda: 0.0).kind == kind


def test_a_probe_of_another_model_or_a_damaged_one_is_refused(scorer, tmp_path):
    shipped = min(shipped_path("models/triage").glob("*.safetensors"))
    with pytest.raises(InputError, match=f"trained for .*{shipped.stem}"):
        LearnedJudge(scorer, load_probe(shipped))
    (tmp_path / "cut").write_bytes(shipped.read_bytes()[:5000])
    with pytest.raises(InputError, match="not a probe"):
        load_probe(tmp_path / "cut")


@pytest.mark.parametrize(
    ("shares", "rivalry", "kind"),
    [
        ({"named": 0.99, "several": 0.01}, None, "named"),
        ({"any": 0.8, "several": 0.2}, None, "any"),
        ({"unstated": 0.7, "named": 0.3}, None, "unstated"),
        ({"absent": 0.3, "unable": 0.25, "named": 0.45}, None, "absent"),
        ({"named": 0.9, "several": 0.1}, 0.9, "several"),
        ({"named": 0.9, "several": 0.1}, 0.2, "named"),
    ],
)
def test_the_sets_are_consulted_only_on_a_close_call(shares, rivalry, kind):
    def consult():
        assert rivalry is not None
        return rivalry

    assert judgement_from(dict.fromkeys(KINDS, 0.0) | shares, consult).kind == kind
