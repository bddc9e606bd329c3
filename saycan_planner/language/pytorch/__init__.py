"""The reference runtime, on PyTorch and transformers. It also trains, and runs on CUDA."""
