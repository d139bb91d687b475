"""What both web servers allow a connection, and their words for a request that they refuse."""

from service.problems import ProblemError
from service.tables.streams import MAX_STREAMS

ANSWERING = MAX_STREAMS + 100  # requests at once in one worker; most only wait on an event stream
MOST_UNFINISHED = 400  # connections that a worker waits on; one more closes the oldest
KEEP_ALIVE_SECONDS = 15
STOP_SECONDS = 10
LONGEST_LINE = 16_384  # a formula's 1,000 characters may take 12,000 once encoded
LONGEST_HEADER = 8190

SCRIPT_NAME = "The SCRIPT_NAME header can't be used. A proxy names its path in X-Forwarded-Prefix."
CUT_SHORT = "The connection ended before the whole body had come."


def malformed(detail: str, status: int = 400) -> ProblemError:
    return ProblemError(status, "bad_request", detail[:200])


def too_slow(seconds: float) -> ProblemError:
    detail = f"The whole request must arrive within {seconds:g} seconds."
    return ProblemError(408, "request_timeout", detail)


def crowded_out() -> ProblemError:
    detail = "The request was still unfinished when its place was needed for a newer one."
    return ProblemError(408, "request_timeout", detail)
