"""Say why a submission fails, from what it did. docs/diagnosis.md has the rules."""

from mljudge.diagnosis.inquiry import diagnose

__all__ = ["diagnose"]
