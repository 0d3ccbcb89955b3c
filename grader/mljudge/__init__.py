"""The judging engine: problems, checker, sandbox, grading and diagnosis."""

__version__ = "0.2.0"
