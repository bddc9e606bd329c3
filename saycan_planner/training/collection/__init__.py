"""Collecting pick episodes in MuJoCo."""
