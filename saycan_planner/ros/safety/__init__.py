"""The command gate, and the helpers that other nodes use to work with it."""
