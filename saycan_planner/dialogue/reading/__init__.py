"""What the model contributes: the meaning of an utterance, and whether words fit a fact."""
