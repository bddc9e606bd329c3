"""The `planner` and `value_function` nodes."""
