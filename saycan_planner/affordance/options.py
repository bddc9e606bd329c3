"""The default vision-language model, for options that must not import torch."""

VLM_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
