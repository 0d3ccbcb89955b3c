"""Named, shaped values and the rules for comparing them. Exports ship this folder."""
