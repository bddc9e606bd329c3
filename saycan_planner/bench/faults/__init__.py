"""The fault benchmark and its test rig."""
