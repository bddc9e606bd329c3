"""What the training of the goal adapter and of the reader adapter share."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from saycan_planner.language.prompt_cache import ancestry
from saycan_planner.language.pytorch.runtime import attention_masks
from saycan_planner.language.token_tree import TokenTree

_ADAPTED_FRACTION = 2 / 3  # of the layers, from the top; the backward pass skips the rest


def upper_linear_layers(network: PreTrainedModel) -> tuple[str, ...]:
    head = network.get_output_embeddings()
    names = [n for n, m in network.named_modules() if isinstance(m, nn.Linear) and m is not head]
    return tuple(names[-round(len(names) * _ADAPTED_FRACTION) :])


def tree_logits(network: PreTrainedModel, tree: TokenTree) -> Tensor:
    """Return the logits after each of the tree's sequences, from one masked pass."""
    slots = {node: slot for slot, node in enumerate(tree.root.descendants())}
    device = network.device
    logits: Tensor = network(
        input_ids=torch.tensor([[node.token for node in slots]], device=device),
        position_ids=torch.tensor([[node.depth - 1 for node in slots]], device=device),
        attention_mask=attention_masks(ancestry(list(slots), slots, len(slots)), network),
        logits_to_keep=torch.tensor([slots[leaf] for leaf in tree.leaves], device=device),
        use_cache=False,
    ).logits[0]
    return logits
