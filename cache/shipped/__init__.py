"""The lexicon that ships in the wheel, and its indexes."""
