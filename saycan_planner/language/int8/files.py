"""The files of a converted model."""

from pathlib import Path

from saycan_planner.core.files import FileModel
from saycan_planner.language.runtime import ModelShape

MANIFEST = "manifest.json"  # the checksums of the others
DESCRIPTION = "model.json"
TOKENIZER = "tokenizer.json"
EMBEDDING = "embedding.bin"  # tokens by features, in the precision of the source
OUTPUT_EMBEDDING = "output_embedding.bin"  # likewise, unless the model uses one for both
HEAD = "head.onnx"
CHECK_LOGITS = "check_logits.bin"  # those of transformers, in float32, for the check at each start


class ConvertedModel(FileModel):
    shape: ModelShape
    end_of_text: int | None = None
    chat_opening: tuple[int, ...]
    embedding_dtypes: dict[str, str]  # by file
    final_norm: tuple[float, ...]
    norm_epsilon: float
    key_value_heads: int
    head_size: int
    windows: tuple[int, ...]  # of each layer's attention; 0 for none
    rotary_frequencies: tuple[float, ...]  # radians per position
    rotary_scale: float
    linear_sizes: dict[str, tuple[int, int]]  # inputs and outputs, by name within a layer


def layer_file(folder: Path, index: int) -> Path:
    return folder / f"layer{index}.onnx"
