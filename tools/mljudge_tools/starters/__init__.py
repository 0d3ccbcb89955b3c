"""Starter programs: input and output are done, and `solve` is left to fill in."""

from mljudge.problem import Problem
from mljudge_tools.starters.dialects import DIALECTS
from mljudge_tools.starters.flat import flat_starter
from mljudge_tools.starters.python import python_starter


def starter(problem: Problem, language: str = "python") -> str:
    """The starter for a key of `mljudge.languages.LANGUAGES`."""
    if language == "python":
        return python_starter(problem)
    return flat_starter(problem, DIALECTS[language])
