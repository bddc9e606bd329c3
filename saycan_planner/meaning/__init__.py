"""The typed language in which a model states what a person meant. No model is used here."""
