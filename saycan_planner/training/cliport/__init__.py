"""Training the tabletop's policy."""
