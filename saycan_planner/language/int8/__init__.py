"""The default runtime on CPUs: int8 weights and activations on ONNX Runtime."""

import os

# Otherwise ONNX Runtime reports its use to its maker. It reads this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
