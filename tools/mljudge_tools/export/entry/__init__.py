"""Entry points that run on the platforms. `standalone` makes one file of each."""
