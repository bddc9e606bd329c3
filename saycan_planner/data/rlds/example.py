"""The tf.train.Example message: named, flat lists of byte strings, floats or integers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from google.protobuf.message import DecodeError
from numpy.typing import NDArray

Values = Sequence[bytes] | NDArray[Any]

# On the wire, packed floats are a byte string and a map is a list of entries. Declaring the floats
# as bytes lets NumPy read them in one piece.
_MESSAGES = """
name: "example.proto" syntax: "proto3"
message_type { name: "Strings"
  field { name: "value" number: 1 label: LABEL_REPEATED type: TYPE_BYTES } }
message_type { name: "Integers"
  field { name: "value" number: 1 label: LABEL_REPEATED type: TYPE_INT64 } }
message_type { name: "Feature"
  field { name: "strings" number: 1 type_name: "Strings" }
  field { name: "floats" number: 2 type_name: "Strings" }
  field { name: "integers" number: 3 type_name: "Integers" } }
message_type { name: "Entry"
  field { name: "key" number: 1 type: TYPE_STRING }
  field { name: "value" number: 2 type_name: "Feature" } }
message_type { name: "Features"
  field { name: "entries" number: 1 label: LABEL_REPEATED type_name: "Entry" } }
message_type { name: "Example"
  field { name: "features" number: 1 type_name: "Features" } }
"""
_POOL = descriptor_pool.DescriptorPool()
_POOL.Add(text_format.Parse(_MESSAGES, descriptor_pb2.FileDescriptorProto()))
_Example: Any = message_factory.GetMessageClass(_POOL.FindMessageTypeByName("Example"))


def parse_example(record: bytes) -> dict[str, Values]:
    try:
        entries = _Example.FromString(record).features.entries
    except DecodeError as error:
        raise ValueError("the record is not a tf.train.Example") from error
    return {entry.key: _values(entry.value) for entry in entries}


def serialize_example(lists: Mapping[str, Values]) -> bytes:
    example = _Example()
    for key, values in lists.items():
        feature = example.features.entries.add(key=key).value
        if not isinstance(values, np.ndarray):
            feature.strings.value.extend(values)
        elif values.dtype.kind == "f":
            feature.floats.value.append(values.astype("<f4").tobytes())
        else:
            feature.integers.value.extend(values.astype(np.int64).ravel().tolist())
    return bytes(example.SerializeToString())


def _values(feature: Any) -> Values:
    if feature.HasField("floats"):
        return np.frombuffer(b"".join(feature.floats.value), "<f4")
    if feature.HasField("integers"):
        return np.array(feature.integers.value, np.int64)
    return list(feature.strings.value)
