"""Generating a behavior tree from a request, a handbook task or a finished run."""
