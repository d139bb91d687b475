"""Turns the referee's values into the bodies that `molscrabble.schemas` declares."""
