"""Errors whose message is all that a user needs: commands print them without a traceback."""


class InputError(ValueError):
    """A `ValueError` for an argument, setting or file that cannot be used, which it names."""


class Unattainable(ValueError):
    """A `ValueError` for a question with no answer. It says why, and what is attainable."""


class FitError(RuntimeError):
    """A sampler that did not converge."""
