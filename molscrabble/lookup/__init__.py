"""Finds what typed text means: a formula, a substance's name, a mixture, or several choices."""
