"""Converting a transformers model to int8, with one layer in memory at a time.

Each layer runs once in float32 on sample text, which shows where its inputs have outliers.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import safe_open
from torch import Tensor, nn

from saycan_planner.language.download import weight_files
from saycan_planner.language.heap import release_memory
from saycan_planner.language.int8 import files
from saycan_planner.language.int8.graphs import write_layer, write_linear
from saycan_planner.language.pytorch.architecture import attention_windows, model_shape
from saycan_planner.language.pytorch.network import (
    load_tokens,
    loading_errors,
    missing_weight,
)
from saycan_planner.language.runtime import UnscorableError, attention_bias
from saycan_planner.language.self_check import check_tokens

# Several texts, since each first token has outliers of its own.
_SAMPLES = (
    "A robot works in a hotel. It reads each order and lists what the guest wants.\n\n"
    "Places and objects:\nlobby: parcel, blue scarf, 2 keys\npantry: oat biscuits, cold cider\n"
    "laundry chute: nothing\n\nRequest: Would you run the parcel upstairs, and bin that scarf?\n"
    "Goal: parcel to guest, blue scarf to laundry chute, done.\n",
    "Robot: Which lamp: tall or small?\nUser: No idea, whichever isn't broken!\n",
    "Request: ¿Dónde están mis gafas?\nPlan:\n1. find the glasses\n2. done\n",
    "The river rose by 3.5 m in 1927, so the town moved its mill to higher ground.",
)


@torch.inference_mode()
def convert(source: Path, target: Path, report: Callable[[int, int], None]) -> None:
    """Write the converted model into a folder, calling `report(layers done, layers)`.

    Raises InputError for a bad model, and OSError.
    """
    tokens, network = load_tokens(source), _without_weights(source)
    config, decoder, checkpoint = network.config, network.model, _Checkpoint(source, network)
    texts = [*map(tokens.of_prompt, _SAMPLES), check_tokens(tokens)]
    if max(tokens.tokenizer.get_vocab().values()) >= config.vocab_size:
        raise UnscorableError(source, "its tokenizer has more tokens than the model")
    embedding = checkpoint.load(decoder.embed_tokens)
    dtypes = _write_table(target / files.EMBEDDING, embedding.weight)
    hidden = embedding(torch.tensor([[token for text in texts for token in text]])).float()
    checkpoint.unload(decoder.embed_tokens)

    rotary = type(decoder.rotary_emb)(config)
    positions = np.concatenate([np.arange(len(text)) for text in texts])
    angles = rotary(hidden, torch.from_numpy(positions)[None])
    owners = np.cumsum(positions == 0)
    visible = np.tril(owners[:, None] == owners)
    by_kind = attention_windows(network)
    kinds = [*by_kind] * len(decoder.layers) if len(by_kind) == 1 else config.layer_types
    windows = tuple(by_kind[kind] or 0 for kind in kinds)
    for index, (layer, window) in enumerate(zip(decoder.layers, windows, strict=True)):
        report(index, len(windows))
        mask = torch.from_numpy(attention_bias(visible, window))
        hidden, samples = _run(checkpoint.load(layer).float(), hidden, mask, angles)
        write_layer(files.layer_file(target, index), layer, samples, 2 * len(rotary.inv_freq))
        checkpoint.unload(layer)

    normed = checkpoint.load(decoder.norm).float()(hidden[0])
    head = checkpoint.load(network.lm_head)
    write_linear(target / files.HEAD, head, normed)
    if not checkpoint.has_one_embedding:
        dtypes |= _write_table(target / files.OUTPUT_EMBEDDING, head.weight)
    checked = normed[-len(texts[-1]) :]
    logits = torch.cat([checked @ rows.float().T for rows in head.weight.split(1024)], 1)
    (target / files.CHECK_LOGITS).write_bytes(logits.numpy().data)
    checkpoint.unload(head)

    description = files.ConvertedModel(
        shape=model_shape(network),
        end_of_text=tokens.end_of_text,
        chat_opening=tokens.chat_opening,
        embedding_dtypes=dtypes,
        final_norm=decoder.norm.weight.tolist(),
        norm_epsilon=decoder.norm.variance_epsilon,
        key_value_heads=config.num_key_value_heads,
        head_size=layer.self_attn.head_dim,
        windows=windows,
        rotary_frequencies=rotary.inv_freq.tolist(),
        rotary_scale=rotary.attention_scaling,
        linear_sizes={n: (m.in_features, m.out_features) for n, m in _linears(layer).items()},
    )
    (target / files.DESCRIPTION).write_text(description.model_dump_json(), "utf-8")
    (target / files.TOKENIZER).write_text(tokens.tokenizer.to_str(), "utf-8")


def _without_weights(source: Path) -> Any:
    with loading_errors(source), torch.device("meta"):
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        return transformers.AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)


class _Checkpoint:
    """Gives one part of a model its weights, and takes them away again."""

    def __init__(self, source: Path, network: Any) -> None:
        self._source = source
        self._names = {module: name for name, module in network.named_modules()}
        self._files = {key: f for f in weight_files(source) for key in safe_open(f, "pt").keys()}  # noqa: SIM118
        tables = network.model.embed_tokens, network.lm_head
        stored = [
            name for name in map(self._names.__getitem__, tables) if f"{name}.weight" in self._files
        ]
        self.has_one_embedding = network.config.tie_word_embeddings and len(stored) == 1
        if self.has_one_embedding:
            self._names |= dict.fromkeys(tables, stored[0])

    def load(self, module: Any) -> Any:
        weights = {
            name: self._read(f"{self._names[module]}.{name}") for name in module.state_dict()
        }
        with loading_errors(self._source):
            module.load_state_dict(weights, assign=True)
        return module

    def unload(self, module: nn.Module) -> None:
        module.to("meta")
        release_memory()

    def _read(self, key: str) -> Tensor:
        if key not in self._files:
            raise missing_weight(self._source, key)
        with safe_open(self._files[key], "pt") as file:
            tensor: Tensor = file.get_tensor(key)
        return tensor


def _write_table(path: Path, table: Tensor) -> dict[str, str]:
    """Return the name of the table's precision, by the file's name."""
    path.write_bytes(table.detach().view(torch.uint8).numpy().data)
    return {path.name: str(table.dtype).removeprefix("torch.")}


def _run(
    layer: nn.Module, hidden: Tensor, mask: Tensor, angles: tuple[Tensor, Tensor]
) -> tuple[Tensor, dict[nn.Module, Tensor]]:
    """Return the layer's output, and the input of each of its linear layers."""
    samples: dict[nn.Module, Tensor] = {}
    hooks = [
        linear.register_forward_pre_hook(lambda module, args: samples.update({module: args[0][0]}))
        for linear in _linears(layer).values()
    ]
    output = layer(hidden, attention_mask=mask, position_embeddings=angles)
    for hook in hooks:
        hook.remove()
    return output, samples


def _linears(layer: nn.Module) -> dict[str, nn.Linear]:
    return {name: each for name, each in layer.named_modules() if isinstance(each, nn.Linear)}
