"""Formulas, spelling, charge, valency and verdicts, as pure functions over frozen values."""
