"""What staff do with rounds: set them up, and read and correct their marks."""
