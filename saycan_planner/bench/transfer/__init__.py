"""The cross-robot transfer experiment of Open X-Embodiment, in MuJoCo."""
