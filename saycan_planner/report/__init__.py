"""The run log, the terminal views, and the HTML reports of runs and data sets."""
