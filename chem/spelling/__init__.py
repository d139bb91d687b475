"""The orders in which chemists write a substance."""
