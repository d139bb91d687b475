"""A CAS number is on its own substance, and on no other."""

from dataclasses import replace

import pytest

from cache.build.numbers import is_valid, misnumbered
from cache.shipped.rows import read_row


def test_the_shipped_numbers_are_valid_and_each_on_one_entry(lexicon):
    entries = list(map(read_row, lexicon.rows()))
    assert 9_900 < sum(len(entry.cas) for entry in entries) <= 10_000
    assert list(misnumbered(entries)) == []


def test_a_borrowed_or_mistyped_number_is_caught(lexicon):
    sulfur, sulfide = lexicon.entries("S")[0], lexicon.entries("H2S")[0]
    (fault,) = misnumbered([replace(sulfur, cas=sulfide.cas), replace(sulfide, cas=("7783-06-4",))])
    assert fault == "7783-06-4 is on S (sulfur) and H2S (hydrogen sulfide)"
    assert list(misnumbered([replace(sulfur, cas=("7704-34-8",))]))
    assert is_valid("50-00-0") and not is_valid("050-00-0") and not is_valid("50000")


@pytest.mark.parametrize(
    ("number", "formula"),
    [
        ("7732-18-5", "H2O"),
        ("7647-14-5", "NaCl"),
        ("7783-06-4", "H2S"),
        ("7440-44-0", "C"),
        ("7704-34-9", "S"),
        ("7440-34-8", "Ac"),
        ("1344-28-1", "Al2O3"),
        ("1317-61-9", "Fe3O4"),  # its record says Fe3H8O4
        ("12133-10-7", "Dy2S3"),  # and this one DyS
        ("10377-66-9", "Mn(NO3)2"),  # the handbook has its hydrate under this number
        ("7791-13-1", "CoCl2·6H2O"),
        ("460-19-5", "(CN)2"),
    ],
)
def test_a_number_finds_the_one_entry_that_shows_it(lexicon, number, formula):
    (entry,) = lexicon.names.bearing(number)
    assert formula in (entry.formula, *entry.spellings) and entry.cas[0] == number


@pytest.mark.parametrize("hill", ["C3N4", "DyS"])
def test_a_namesake_lends_no_confirmation(lexicon, hill):
    assert "crc" not in lexicon.entries(hill)[0].sources


def test_an_isotope_lends_no_number(lexicon):
    assert list(lexicon.names.bearing("14331-83-0")) == []
