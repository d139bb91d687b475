"""The values that the other folders share: elements, formulas, structures and substances."""
