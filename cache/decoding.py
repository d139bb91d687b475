"""Turns the bytes of a user's file into text."""

import io
from typing import Any

from charset_normalizer import CharsetMatch, from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]


def _match(data: bytes) -> CharsetMatch:
    # An empty chunk turns off scoring by how word-like the text is, which takes H₂O in UTF-8 for
    # cp1252. A byte-order mark then decides, or else the first encoding that fits every byte.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    assert match is not None  # mac_roman fits any bytes
    return match


def decode(data: bytes) -> str:
    """The text of a whole file, without its byte-order mark."""
    return str(_match(data))


def decode_stream(stream: "io.BufferedReader[Any]") -> io.TextIOWrapper:
    """The text of a file of any size, in the encoding of as much as the stream's buffer holds.

    Reading it raises UnicodeDecodeError at a later byte that does not fit that encoding.
    """
    head = stream.peek()
    # The sample must not end inside a character. Steps of 4 keep UTF-16 and UTF-32 aligned.
    end = next((n for n in range(len(head), 0, -4) if head[n - 1] < 128), 0)
    encoding = _match(head[:end]).encoding
    return io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding)
