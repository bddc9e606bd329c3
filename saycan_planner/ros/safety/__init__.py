"""The command gate, and the side of it that other nodes use."""
