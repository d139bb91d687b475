"""The host's own lexicon, laid over the shipped one."""
