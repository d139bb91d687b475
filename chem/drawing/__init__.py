"""Turns a structure into a picture."""
