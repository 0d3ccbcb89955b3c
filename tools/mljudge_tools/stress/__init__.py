"""Search for an input on which a submission fails, and shrink it."""
