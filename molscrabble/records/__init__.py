"""How a game is stored, and its record for export and import."""
