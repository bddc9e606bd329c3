"""What the `saycan` command uses to talk to running nodes."""
