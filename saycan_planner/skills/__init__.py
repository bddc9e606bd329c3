"""The controllers that carry skills out, and the dispatcher from a step to a controller."""
