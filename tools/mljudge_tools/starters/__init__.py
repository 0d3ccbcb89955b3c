"""Starter programs: input and output are done, and `solve` is left to fill in."""

from mljudge.problem import Problem
from mljudge_tools.starters import python


def starter(problem: Problem, language: str = "python") -> str:
    """The starter for a key of `mljudge.languages.LANGUAGES`."""
    return {"python": python.starter}[language](problem)
