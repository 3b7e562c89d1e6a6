"""How long work tells its caller how far it has got."""

from collections.abc import Callable

# Told the share of the work done, from 0 to 1. Whatever it raises stops the work and reaches the caller.
Progress = Callable[[float], None]


def stage(progress: Progress, start: float, share: float) -> Progress:
    """For a step that begins at `start`, is `share` of the whole, and counts its own work from 0 to 1."""
    return lambda done: progress(start + share * done)
