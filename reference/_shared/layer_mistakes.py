"""Mistakes in the shared layers, for every problem whose plain solution uses them."""

from mljudge.problem import Mistake, Parameter

NO_MAX_SHIFT = Mistake(
    "no-max-shift",
    "Your softmax likely overflows or underflows. "
    "Subtract each row's own maximum from its scores before you take exp.",
    {"(score - top) for score in scores": "(score) for score in scores"},
    of="plain",
    kind="precision",
)
OTHER_EPSILON = Mistake(
    "other-epsilon",
    "Your ε is {value}; the statement says 1e-5.",
    {"EPSILON = 1e-5": "EPSILON = VALUE"},
    of="plain",
    parameter=Parameter(1e-6, 1e-30, 1e3),
)
