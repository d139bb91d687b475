"""Turns the bytes of a user's file into text."""

import io
from typing import Any

from charset_normalizer import from_bytes

# With more to choose from, the library misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def encoding_of(data: bytes) -> str:
    """Returns the encoding that a byte-order mark names, or else the first that fits every byte.

    If none fits it is UTF-8, so that decoding fails at the byte that is at fault.
    """
    # An empty chunk turns off scoring by how word-like the text is, which takes H₂O in UTF-8 for
    # cp1252.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    return match.encoding if match and match.encoding != "utf_8" else "utf_8_sig"


def decode(data: bytes) -> str:
    """Returns a file's text without its byte-order mark, or raises UnicodeDecodeError."""
    return data.decode(encoding_of(data))


def decode_stream(stream: "io.BufferedReader[Any]") -> io.TextIOWrapper:
    """Returns a text stream for a file of any size. Its buffer's content decides the encoding.

    Reading it raises UnicodeDecodeError at a later byte that does not fit that encoding.
    """
    head = stream.peek()
    # The sample must not end inside a character. Steps of 4 keep UTF-16 and UTF-32 aligned.
    end = next((n for n in range(len(head), 0, -4) if head[n - 1] < 128), 0)
    return io.TextIOWrapper(stream, encoding_of(head[:end]))
