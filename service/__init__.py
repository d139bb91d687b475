"""The HTTP service and the command line."""

from rdkit import rdBase

rdBase.DisableLog("rdApp.*")  # or it tells of every SMILES tried, and of each unusual valency
