"""Measures the speed and memory targets. docs/benchmarks.md has the method and the figures."""

from rdkit import rdBase

rdBase.DisableLog("rdApp.*")  # or it tells of every SMILES tried, and of each unusual valency
