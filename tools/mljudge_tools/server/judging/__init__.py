"""The queue, and the workers that give verdicts."""
