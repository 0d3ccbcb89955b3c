"""A package's Python files: run as modules, edited by mistakes, and pasted into one program."""
