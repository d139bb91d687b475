"""One way of folding a name serves the rules of naming and the index of the lexicon."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chem.naming.folding import fold, fold_all


@pytest.mark.parametrize(
    ("title", "typed"),
    [
        (
            "iron(III) oxide",
            ["iron 3 oxide", "Iron (III) oxide", "iron(iii)oxide", "ironIII oxide"],
        ),
        ("iron(III) oxide", ["iron(111) oxide", "iron (lll) oxide", "iron three oxide"]),
        ("iron(II,III) oxide", ["iron ii iii oxide", "iron(2,3) oxide"]),
        ("copper(I) iodide", ["copper 1 iodide", "copper(Ⅰ) iodide"]),
        ("aluminium sulfate", ["Aluminum Sulphate", "aluminium\tsulfate"]),
        ("phosphorus pentoxide", ["phosphorous pentaoxide"]),
        ("carbon monoxide", ["carbon mono-oxide"]),
        ("caffeine", ["cafféine"]),
    ],
)
def test_the_index_finds_a_name_however_it_is_written(lexicon, title, typed):
    for text in typed:
        assert title in [entry.name for entry in lexicon.names.bearing(text)], text


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("iron(II) oxide", "iron(III) oxide"),
        ("i-propanol", "1-propanol"),
        ("silicone", "silic 1"),
        ("carbon-11", "carbon(II)"),
        ("phosphorous acid", "phosphorus acid"),
        ("water", "water 水"),
    ],
)
def test_different_names_stay_apart(one, other):
    assert fold(one) != fold(other)


WORDS = ["iron", "ii", "v", "one", "a", "oxide", "sulph", "é", "(", ")", ";", "\n", " ", "\x85"]


@given(st.lists(st.lists(st.sampled_from(WORDS)).map("".join) | st.text()))
def test_names_fold_together_as_they_do_alone(names):
    assert fold_all(names) == list(map(fold, names))
