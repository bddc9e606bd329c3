"""The tabletop's pick-and-place policy, after CLIPort."""
