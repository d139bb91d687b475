"""Turns PubChem's records into entries: live, from bulk files, and for the build."""
