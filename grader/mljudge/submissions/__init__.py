"""A program, function, notebook or folder, made ready to run."""
