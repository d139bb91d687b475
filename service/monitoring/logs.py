"""Logs as JSON lines on standard error."""

import json
import logging
import sys
import time
from contextlib import suppress
from contextvars import ContextVar

request_id: ContextVar[str] = ContextVar("request_id", default="")


def _line(level: str, fields: dict[str, object]) -> str:
    stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    return json.dumps({"time": stamp, "level": level, **fields})


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields: dict[str, object] = {"logger": record.name, "message": record.getMessage()}
        if request_id.get():
            fields["request_id"] = request_id.get()
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return _line(record.levelname.lower(), fields)


def logging_config(level: str) -> dict[str, object]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"level": "ERROR" if level == "error" else "WARNING", "handlers": ["stderr"]},
        "loggers": {
            "gunicorn.error": {"level": level.upper(), "propagate": True},
            __name__.rsplit(".", 2)[0]: {"level": level.upper()},  # the service's own loggers
        },
    }


def log_request(fields: dict[str, object]) -> None:
    """Writes a request's line. It bypasses `logging`, which would cost several times as much."""
    with suppress(OSError, ValueError):  # a full disk must not stop the referee
        sys.stderr.write(_line("info", fields) + "\n")
