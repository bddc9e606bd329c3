"""Names of value sources and models, for code that must not import torch."""

RULE, DETECTOR = "rule", "detector"
VLM_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
