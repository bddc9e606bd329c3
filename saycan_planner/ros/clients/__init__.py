"""Clients of running nodes, for the `saycan` command and the benchmarks."""
