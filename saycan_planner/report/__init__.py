"""The run log, the terminal view and the HTML report."""
