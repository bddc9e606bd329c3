"""dataset_info.json: a data set's name, its splits and their shards."""

import re
from pathlib import Path

from pydantic import BaseModel, ConfigDict, NonNegativeInt
from pydantic.alias_generators import to_camel

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_text, validate_json
from saycan_planner.data.rlds.schema import MAX_JSON_BYTES

INDEX_FILE = "dataset_info.json"


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, populate_by_name=True)


class Split(_Message):
    name: str
    shard_lengths: list[NonNegativeInt] = []  # in episodes
    num_bytes: int = 0
    filepath_template: str = "{DATASET}-{SPLIT}.{FILEFORMAT}-{SHARD_X_OF_Y}"


class Index(_Message):
    name: str
    version: str = "1.0.0"
    file_format: str = "tfrecord"
    splits: list[Split]

    def shard_name(self, split: Split, number: int) -> str:
        count = len(split.shard_lengths)
        digits = max(5, len(str(count)))
        words = {
            "DATASET": self.name,
            "SPLIT": split.name,
            "FILEFORMAT": self.file_format,
            "SHARD_INDEX": f"{number:0{digits}}",
            "NUM_SHARDS": f"{count:0{digits}}",
            "SHARD_X_OF_Y": f"{number:0{digits}}-of-{count:0{digits}}",
        }
        return re.sub(r"{(\w+)}", lambda m: words.get(m[1], m[0]), split.filepath_template)


def read_index(path: Path) -> Index:
    index = validate_json(Index, read_text(path, MAX_JSON_BYTES), str(path))
    if index.file_format != "tfrecord":
        raise InputError(f"{path}: the shards are {index.file_format}; only tfrecord can be read")
    return index
