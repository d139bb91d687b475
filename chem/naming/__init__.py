"""Names by rule, in both directions: salts, acids, hydrates, binary compounds and ions."""
