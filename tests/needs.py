"""Tests that need a program which not every machine has."""

import os

import pytest


def need(found, what):
    """Skips for want of it, except in CI, where a skip would hide a broken set-up."""
    if not found:
        if os.environ.get("CI"):
            pytest.fail(f"CI must install {what}")
        pytest.skip(f"needs {what}", allow_module_level=True)
    return found
