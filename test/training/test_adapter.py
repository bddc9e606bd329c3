import math
from pathlib import Path

import pytest
import torch
import transformers
from safetensors.torch import load_file

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import load_scene
from saycan_planner.language.adapter import read_adapter
from saycan_planner.language.download import model_folder
from saycan_planner.language.pytorch.lora import apply_adapter
from saycan_planner.language.pytorch.network import load_network
from saycan_planner.training.language import adapter as training
from saycan_planner.training.language.adapter import (
    AdapterTrainingConfig,
    batch_loss,
    train_adapter,
)
from saycan_planner.training.language.batches import BatchGenerator
from saycan_planner.training.language.vocabulary import load_vocabulary


class StoppedError(Exception):
    pass


@pytest.fixture(scope="module")
def tiny(small_model, tmp_path_factory):
    """A real architecture with few, random weights, so that a step takes no time."""
    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 3}
    config = transformers.LlamaConfig(
        vocab_size=49152, num_attention_heads=2, initializer_range=0.2, **sizes
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(model_folder(small_model)).save_pretrained(folder)
    return folder


def fresh(folder):
    return load_network(folder, torch.device("cpu"), torch.float32)


def test_no_kitchen_object_is_in_the_vocabulary():
    assert not {item.name for item in load_scene().objects} & set(load_vocabulary()[0].objects)


def test_each_fork_of_a_lesson_has_a_distribution_as_its_target(scorer):
    for number in range(25):
        for fork in BatchGenerator(seed=1).batch(number, scorer.tokens).forks:
            assert len(fork.choices) == len(fork.target) > 1
            assert math.isclose(sum(fork.target), 1)


def test_training_lowers_the_loss_and_resumes_to_the_same_adapter(
    tiny, scorer, tmp_path, monkeypatch
):
    monkeypatch.setattr(training, "_STEPS_BETWEEN_CHECKPOINTS", 3)
    recipe = AdapterTrainingConfig(str(tiny), steps=8, learning_rate=0.01)
    train_adapter(recipe, tmp_path / "whole", lambda *_: None)

    def stop_at_four(step, loss):
        if step == 4:
            raise StoppedError

    with pytest.raises(StoppedError):
        train_adapter(recipe, tmp_path / "resumed", stop_at_four)
    with pytest.raises(InputError, match="other settings"):
        train_adapter(
            AdapterTrainingConfig(str(tiny), steps=8, seed=1), tmp_path / "resumed", stop_at_four
        )
    steps = []
    train_adapter(recipe, tmp_path / "resumed", lambda step, _: steps.append(step))
    assert steps == [4, 5, 6, 7, 8]
    torch.testing.assert_close(load_file(tmp_path / "resumed"), load_file(tmp_path / "whole"))

    network, unseen = fresh(tiny), BatchGenerator(seed=9).batch(1, scorer.tokens)
    before = batch_loss(network, unseen)
    apply_adapter(network, read_adapter(tmp_path / "whole"))
    assert batch_loss(network, unseen) < 0.9 * before

    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:-9])
    with pytest.raises(InputError, match="not an adapter"):
        read_adapter(tmp_path / "cut")


def test_an_adapter_for_another_model_is_refused(tiny):
    shipped = next(Path(__file__).parents[2].glob("models/adapters/*.safetensors"))
    with pytest.raises(InputError, match="does not fit: it was trained for HuggingFaceTB"):
        apply_adapter(fresh(tiny), read_adapter(shipped))
