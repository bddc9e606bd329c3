"""Can: how likely each skill is to succeed now."""
