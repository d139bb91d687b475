import pytest

from cache.pubchem.measurements import has_measurement
from tests.cache.mock_pubchem import view

MELTS, BOILS, DENSITY = "Melting Point", "Boiling Point", "Density"


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        (MELTS, {"Value": {"Number": [-7.5], "Unit": "°C"}}),
        (MELTS, "-114.5 °C"),
        (MELTS, "−20 to −18 °C"),
        (MELTS, "131-133"),
        (MELTS, "MP: 77.5-78 deg C, from ethanol"),
        (MELTS, "185 °C (decomposes)"),
        (MELTS, "Decomposes at 240 °C"),
        (MELTS, ">300°C"),
        (MELTS, "411 K"),
        (BOILS, "212.4 °F at 760 mmHg (NTP, 1992)"),
        (BOILS, "64-66 °C @ 12 mm Hg"),
        (DENSITY, "1.204 at 68 °F (USCG, 1999) - Denser than water; will sink"),
        (DENSITY, "Relative density (water = 1): 0.87"),
        (DENSITY, "3.1 g/cu cm"),
        (DENSITY, "2.16"),
    ],
)
def test_a_measured_number_is_evidence(heading, value):
    assert has_measurement(view({heading: ["Not applicable", value]}))


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        (MELTS, "Not applicable"),
        (MELTS, "Decomposes"),
        (MELTS, "Decomposes (NIOSH, 2024)"),
        (MELTS, "Unstable at 20 °C"),
        (MELTS, "1998 edition gives none"),
        (MELTS, "54 °C (est)"),
        (MELTS, "54 °C /Estimated/"),
        (MELTS, "54 °C (calc.)"),
        (MELTS, "212 °C /Hydrochloride/"),
        (MELTS, "98 °C (dihydrate)"),
        (MELTS, "-30 °C (40% solution)"),
        (MELTS, {"Value": {"Boolean": [True]}}),
        (MELTS, {"Value": {"Number": [float("nan")]}}),
        (MELTS, {"Value": {"Number": [54], "Unit": "°C"}, "Name": "Predicted"}),
        (MELTS, {"Value": {"Number": [54]}, "Reference": ["Estimation Programs Interface"]}),
        (MELTS, {}),
        (BOILS, "Decomposes at 760 mmHg"),
        (BOILS, "760 mmHg"),
        (BOILS, "301.00 to 302.00 °C. @ 760.00 mm Hg (est)"),
        (BOILS, "310.2±25.0 °C (Predicted)"),
        (DENSITY, "No data at 25 °C"),
        (DENSITY, "20 °C"),
        (DENSITY, "0"),
        (DENSITY, "Relative vapor density (air = 1): 2.6"),
        (DENSITY, "2.6 (Air = 1)"),
        ("LogP", "1.5"),
    ],
)
def test_nothing_else_is(heading, value):
    assert not has_measurement(view({heading: [value]}))
