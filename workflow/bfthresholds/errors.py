"""Errors whose message is all that a user needs: commands print them without a traceback."""


class InputError(ValueError):
    """An argument, setting or file that cannot be used."""


class Unattainable(ValueError):
    """A planning question that has no answer; the message says why and what is attainable."""


class FitError(RuntimeError):
    """A sampler that did not converge."""
