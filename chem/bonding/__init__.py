"""How atoms bond: valencies, oxidation states and invented structures."""
