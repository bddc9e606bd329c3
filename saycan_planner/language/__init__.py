"""Say: how likely a language model finds each skill."""
