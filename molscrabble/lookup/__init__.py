"""What typed text means: a formula, one substance's name, a mixture, or a list to choose from."""
