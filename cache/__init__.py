"""The lexicon: the shipped file, its build, the host's local cache and PubChem."""
