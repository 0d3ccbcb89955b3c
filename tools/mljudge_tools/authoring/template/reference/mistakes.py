"""Believable wrong solutions. Each replaces a piece of text in solution.py, or in the file `of`."""

from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "wrong-axis",
        "Your output matches subtracting each column's mean. Use each row's mean.",
        {"axis=1": "axis=0"},
    ),
    Mistake(
        "median",
        "Your output matches subtracting each row's median. Use its mean.",
        {"np.mean(": "np.median("},
    ),
    Mistake(
        "sum-for-mean",
        "Your output matches subtracting each row's sum. Divide the sum by d.",
        {"sum(row) / len(row)": "sum(row)"},
        of="plain",
    ),
]
