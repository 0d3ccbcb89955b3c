"""Tell whether an input's answer would survive another order of summation."""

import math
from typing import Any

from mljudge.packages.native.package import Package
from mljudge.problem import Values

JIGGLE = 2.0**-46  # 64 units in the last place: well above any program's rounding error.


def is_stable(package: Package, values: Values, truth: list[Any]) -> bool:
    """Whether the reference's answer stays within the rule's margin when the reals are jiggled.

    Equal values move alike and zero stays zero, so ties written into the input remain ties.
    """
    import numpy as np

    problem = package.problem
    margins = [0 if isinstance(true, int) else problem.rule.margin(true) for true in truth]
    for direction in JIGGLE, -JIGGLE:
        moved = dict(values)
        for field in problem.inputs:
            if not field.integer:
                entries = np.array(values[field.name], float)
                mantissas, exponents = np.frexp(entries)
                moved[field.name] = entries * (1 + direction * np.sin(mantissas * 1e9 + exponents))
        try:
            answer = package.solution()(moved)
        except (ArithmeticError, ValueError):
            return False
        if len(answer) != len(truth) or not all(
            math.fabs(got - true) <= margin for got, true, margin in zip(answer, truth, margins)
        ):
            return False
    return True
