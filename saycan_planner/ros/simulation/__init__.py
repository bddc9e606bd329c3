"""Simulators as robot drivers. No other part of `ros` imports `sim`."""
