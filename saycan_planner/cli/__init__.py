"""The saycan command."""
