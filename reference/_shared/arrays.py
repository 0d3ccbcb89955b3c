"""The references' name for a NumPy array."""

from typing import Any

# NumPy's stubs give Any for most arithmetic, so a narrower alias would need a cast in each formula.
Array = Any
