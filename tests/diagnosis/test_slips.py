"""Slips in the layers that many problems share are caught by their stored tests."""

import pytest

from diagnosis.learners import package
from mljudge.problem import Mistake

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
# Their bounds allow scores that are low enough, and far enough apart, for each slip to matter.
SLUGS = (
    "layernorm batchnorm softmax-cross-entropy backprop cnn seq2seq masked-self-attention "
    "cross-attention multi-head-attention transformer-block vit language-model encoder-decoder "
    "rnn kv-cache"
)


@pytest.mark.parametrize("slug", SLUGS.split())
def test_slips_in_shared_layers_fail_two_stored_tests(slug):
    problem = package(slug)
    inputs = [(test, problem.parse(test.input())) for test in problem.tests()]
    missed = []
    for name, (old, new) in SLIPS.items():
        if old in problem.solution().code:
            texts = problem.solution().listing.edited(name, [Mistake(name, "", {old: new})])
            exec(SPARED, given := {})
            wrong = problem.solution().rewritten(name, texts, given)
            outputs = [(t, wrong.printed(v)) for t, v in inputs]
            if sum(not problem.check(test, output).accepted for test, output in outputs) < 2:
                missed.append(name)
    assert not missed
