"""Errors whose message is one line meant for the user."""


class SayCanError(Exception):
    """Something that the planner depends on has failed. Exit status 1."""


class InputError(SayCanError):
    """A request, file or option is wrong. Exit status 2."""
