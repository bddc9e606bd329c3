"""The experiment of Open X-Embodiment, in MuJoCo."""
