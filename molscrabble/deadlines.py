"""Time limits in this process's own time, so that a busy machine changes no answer."""

import time
from collections.abc import Callable

from cache.local.layered import LayeredLexicon

_PASTE_SECONDS = 3  # several times what the longest real list takes


def deadline(seconds: float) -> Callable[[], bool]:
    """Returns a function that says whether so many seconds have been spent."""
    end = time.process_time() + seconds
    return lambda: time.process_time() > end


def paste_deadline(lexicon: LayeredLexicon) -> Callable[[], bool]:
    """Returns the deadline for reading a teacher's pasted list."""
    _ = lexicon.names  # built first, so that the limit does not pay for it
    return deadline(_PASTE_SECONDS)
