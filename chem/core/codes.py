"""The base of the enums whose values users see, such as a verdict's status."""

from enum import StrEnum


class Code(StrEnum):
    """A string from a fixed set. It prints as the plain string that the HTTP API sends."""

    __repr__ = str.__repr__
