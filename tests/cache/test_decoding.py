import io

import pytest

from cache.decoding import decode, decode_stream

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["", "K", "• H₂O", "Name;Formula\r\nwater;H₂O;9", "SO₄²⁻\n"])
def test_short_unicode_text_is_read_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["CaSO4·½H2O", "é", "teacher’s Säure – 25 °C"])
def test_short_windows_text_is_read_exactly(text):
    assert decode(text.encode("cp1252")) == text


def test_bytes_that_fit_no_encoding_are_not_guessed_at():
    with pytest.raises(UnicodeDecodeError):
        decode("Šťastný".encode("cp1250"))


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("size", range(16, 80, 4))
def test_a_stream_is_read_exactly_wherever_its_buffer_ends(encoding, size):
    text = "H₂O é 𝐇\n" * 20
    assert decode_stream(io.BufferedReader(io.BytesIO(text.encode(encoding)), size)).read() == text
