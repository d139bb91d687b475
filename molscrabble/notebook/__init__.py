"""The lab notebook: each formula once, in several formats."""
