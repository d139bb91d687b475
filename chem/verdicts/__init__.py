"""Decides whether a formula counts, and explains the decision."""
