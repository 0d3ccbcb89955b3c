"""Find the faulty line of a Python submission. docs/diagnosis.md has the method."""
