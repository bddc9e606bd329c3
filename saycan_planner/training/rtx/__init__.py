"""Training RT-1-X and RT-2-X."""
