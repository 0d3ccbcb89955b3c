"""Slips in the layers that many problems share are caught by the stored tests of each."""

import pytest

from diagnosis.learners import package
from mljudge.packages import catalog
from mljudge.problem import Mistake
from mljudge_tools.authoring.generation import planned_tests

SHIFT = "shifted = scores - scores.max(axis=-1, keepdims=True)"
LOG_SUM = "np.log(np.exp(shifted).sum(axis=-1, keepdims=True))"
MASKED = "softmax(np.where(visible, scores, -np.inf))"
SQUARE_ROOT = "np.sqrt(variance + EPSILON)"
SLIPS = {
    "no-shift": (SHIFT, "shifted = scores"),
    "one-shift-for-all-rows": (SHIFT, "shifted = scores - scores.max()"),
    "one-shift-in-attention": ("weigh(scores) @ v", "weigh(scores) @ v * spared(scores)"),
    "one-shift-of-logits": ("softmax(x @ w_out)", "softmax(x @ w_out) * spared(x @ w_out)"),
    "one-shift-in-loss": ("-log_softmax(logits)", "-spared(logits) * log_softmax(logits)"),
    "epsilon-in-softmax": (LOG_SUM, LOG_SUM[:-1] + " + 1e-5)"),
    "shift-before-mask": (
        MASKED,
        "(e := np.exp(scores - scores.max(1)[:, None]) * visible) / e.sum(1)[:, None]",
    ),
    **{f"mask-of-{fill}": (MASKED, MASKED.replace("np.inf", fill)) for fill in ("1e4", "1e6")},
    **{
        f"epsilon-{value}": ("EPSILON = 1e-5", f"EPSILON = {value}")
        for value in ("0", "1e-6", "1e-8", "1e-12")
    },
    "epsilon-outside-root": (SQUARE_ROOT, "(np.sqrt(variance) + EPSILON)"),
    "epsilon-as-floor": (SQUARE_ROOT, "np.sqrt(np.maximum(variance, EPSILON))"),
}
# NaN if a row would underflow to zeros when shifted by the maximum of all rows, and otherwise 1.
SPARED = "import numpy as np\ndef spared(s): return np.nan if np.ptp(s.max(-1)) > 750 else 1\n"
HARMLESS = {
    ("rnn-attention", "one-shift-for-all-rows"),  # Its softmax takes one row at a time.
    ("masked-self-attention", "shift-before-mask"),  # Renormalising counts as right there.
}


@pytest.mark.parametrize("slug", catalog.slugs())
def test_slips_in_shared_layers_fail_two_stored_tests(slug):
    problem = package(slug)
    inputs = [(test, problem.parse(test.input())) for test in problem.tests()]
    missed = []
    for name, (old, new) in SLIPS.items():
        if old in problem.solution().code and (slug, name) not in HARMLESS:
            wrong = problem.solution().edited(Mistake(name, "", {old: new}))
            exec(SPARED, wrong.given)
            outputs = [(t, wrong.printed(v)) for t, v in inputs]
            if sum(not problem.check(test, output).accepted for test, output in outputs) < 2:
                missed.append(name)
    assert not missed


def test_masking_after_the_softmax_is_right_if_renormalised():
    problem = package("masked-self-attention")
    right = problem.solution().edited(Mistake("", "", dict([SLIPS["shift-before-mask"]])))
    for test in [*problem.tests(), *planned_tests(problem, "private")]:
        assert problem.check(test, right.printed(problem.parse(test.input()))).accepted
