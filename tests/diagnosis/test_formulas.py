import pytest

from diagnosis.learners import (
    arrays,
    in_c,
    judged,
    loops,
    named,
    package,
    source,
    task,
    with_statistics,
)
from mljudge.judging import explained, judge
from mljudge.languages import LANGUAGES, is_installed
from mljudge.submissions.submission import Submission

ROOT = "(var + 1e-5) ** 0.5"
TUTORIAL = "sample-variance+epsilon-outside-root+other-epsilon"
CENTRED = "(x - x.mean())"
ONE_PASS = "sum(v * v for v in x) / n - m * m"
SUMS = "abs(sum(v * v for v in x) - total**2 / n) / n"
UNSHIFTED = "np.exp(scores) / np.exp(scores).sum(1)[:, None]"
NARROW = "import array\nx = array.array('f', map(float, input().split()))"

KNOWN = [
    ("sample-variance", loops(over="n - 1")),
    ("sample-variance", loops(over="max(n - 1, 1)")),
    ("sample-variance", arrays(f"{CENTRED} / np.sqrt(x.var(ddof=1) + 1e-5)")),
    ("sample-variance", with_statistics("(variance(x) + 1e-5) ** 0.5")),
    ("no-epsilon", loops("(v - m) / math.sqrt(var)")),
    ("no-epsilon", arrays(f"{CENTRED} / x.std()")),
    ("no-epsilon", with_statistics("pstdev(x)")),
    ("epsilon-outside-root", loops("(v - m) / (var ** 0.5 + 1e-5)")),
    ("epsilon-outside-root", arrays(f"{CENTRED} / (x.std() + 1e-5)")),
    ("epsilon-outside-root", with_statistics("pstdev(x) + 1e-5")),
    ("epsilon-as-floor", arrays(f"{CENTRED} / np.sqrt(np.maximum(x.var(), 1e-5))")),
    ("no-mean", arrays("x / np.sqrt((x * x).mean() + 1e-5)")),
    ("no-root", loops("(v - m) / (var + 1e-5)")),
    ("sum-of-squares", loops(over="1")),
    ("sample-variance+no-epsilon", with_statistics("stdev(x)")),
    ("sample-variance+epsilon-outside-root", loops("(v - m) / (var ** 0.5 + 1e-5)", over="n - 1")),
    ("epsilon-outside-root+other-epsilon", arrays(f"{CENTRED} / (x.std() + 1e-8)")),
    (TUTORIAL, arrays(f"{CENTRED} / (x.std(ddof=1) + 1e-6)")),
    (TUTORIAL, loops("(v - m) / (var ** 0.5 + 1e-6)", over="n - 1")),
    ("sample-variance+list", loops(over="n - 1", show="print([round(v, 4) for v in y])")),
    ("sample-variance+unrounded", loops(over="n - 1", show="print(*y)")),
    ("float32", arrays(dtype="np.float32")),
    ("float32", loops(read=NARROW)),
    ("float32+numpy-array", arrays(dtype="np.float32", show="print(y)")),
    ("sample-variance+float32", arrays(f"{CENTRED} / np.sqrt(x.var(ddof=1) + 1e-5)", dtype="'f'")),
    ("other-epsilon+float32", arrays(f"{CENTRED} / np.sqrt(x.var() + 1e-6)", dtype="'f'")),
    (f"{TUTORIAL}+float32", arrays(f"{CENTRED} / (x.std(ddof=1) + 1e-6)", dtype="'f'")),
    ("one-pass-variance", loops(f"(v - m) / math.sqrt({ONE_PASS} + 1e-5)")),
    ("one-pass-variance", arrays(f"{CENTRED} / np.sqrt((x**2).mean() - x.mean()**2 + 1e-5)")),
    ("one-pass-variance", loops(f"(v - m) / math.sqrt({SUMS} + 1e-5)")),
    ("nan-on-constant", loops(then="if min(x) == max(x): y = [math.nan] * n")),
]

UNRELATED = [
    loops(mean="sorted(x)[n // 2]"),
    loops(mean="total // n"),
    loops(mean="total / (n + 1)"),
    loops(mean="round(total / n, 4)"),
    loops(over="n + 1"),
    loops(f"(m - v) / {ROOT}"),
    loops(f"abs(v - m) / {ROOT}"),
    loops(f"v / {ROOT}"),
    loops(f"v - m / {ROOT}"),
    loops("v - m"),
    loops("0"),
    loops("math.nan"),
    loops("(v - min(x)) / (max(x) - min(x) + 1e-5)"),
    loops("(v - m) / (sum(abs(u - m) for u in x) / n + 1e-5)"),
    loops("(v - m) / (round(var, 6) + 1e-5) ** 0.5"),
    loops("(v - m) / (var + 1e-5 * n) ** 0.5"),
    loops("(v - m) / (var + 1e-5 + 1e-14 * m * m) ** 0.5"),
    loops(then="y.sort()"),
    loops(then="y = y[:-1]"),
    loops(then="y = [max(-5, min(5, v)) for v in y]"),
    loops(then="y = [v * 1.0001 for v in y]"),
    loops(then="y = [v - 1e-4 for v in y]"),
    loops(then="if n == 64: y[0] += 1"),
    loops(then="if n == 1: y = [1]"),
    loops(then="if n == 1: y[1]"),
    loops(then="if math.isclose(min(x), max(x), rel_tol=1e-6): y = [0] * n"),
    loops(over="n - 1", then="if n == 99: y.reverse()"),
    loops(read="x = [round(float(w), 2) for w in input().split()]"),
    loops(read="x = [float('%g' % float(w)) for w in input().split()]"),
    loops(then="undefined_name"),
]


@pytest.mark.parametrize(("mistake", "code"), KNOWN, ids=[mistake for mistake, _ in KNOWN])
def test_known_mistake_is_named_in_any_style(mistake, code):
    assert named(code) == mistake


@pytest.mark.skipif(not is_installed(LANGUAGES["c"]), reason="needs gcc")
@pytest.mark.parametrize(
    ("mistake", "options"),
    [
        ("sample-variance", {"over": "n - 1"}),
        ("no-epsilon", {"epsilon": "0"}),
        ("float32", {"kind": "float"}),
        ("reads-count", {"read": 'int count; scanf("%d", &count); if (count != 1000) return 1;'}),
    ],
)
def test_mistake_is_named_in_c(mistake, options):
    assert named(in_c(**options), "c") == mistake


@pytest.mark.parametrize("code", UNRELATED, ids=range(len(UNRELATED)))
def test_unknown_mistake_is_described_and_not_named(code):
    report = judged(code)
    assert report.diagnosis is None
    assert report.observations


@pytest.mark.parametrize("epsilon", ["1e-6", "1e-8", "1e-12", "1e-3", "0.1", "2.5e-7", "1.1e-5"])
def test_epsilon_is_fitted_and_written_as_typed(epsilon):
    diagnosis = judged(loops(f"(v - m) / (var + {epsilon}) ** 0.5")).diagnosis
    assert diagnosis.message == f"Your ε is {epsilon}; the statement says 1e-5."


def test_negligible_epsilon_is_given_a_bound_and_no_value():
    diagnosis = judged(loops("(v - m) / (var + 1e-25) ** 0.5")).diagnosis
    assert "too small to tell from 0 (under 1e-" in diagnosis.message


def test_failing_tests_are_described_by_what_they_share():
    notes = " ".join(judged(loops(then="if n > 64: y[64] += 1")).observations)
    assert "y[:64] is right; y[64] is the first that is not" in notes
    assert "In every failing test, n is at least" in notes


def test_errors_in_the_last_digit_are_not_called_a_common_factor():
    code = loops(then="if abs(m) < 1e-6: y = [v / (var + 1e-5) ** 0.5 for v in x]")
    assert "times the right one" not in " ".join(judged(code).observations)
    assert "is 3 times" in " ".join(judged(loops(then="y = [3 * v for v in y]")).observations)


def test_exception_is_named_however_long_its_message():
    report = judged("raise KeyError('k' * 100_000)", inputs=["1 2"])
    assert "with KeyError" in report.observations[0]


@pytest.mark.parametrize(
    ("slug", "old", "new", "mistake"),
    [
        ("standardize", "std(axis=0)", "std(axis=0, ddof=1)", "sample-deviation"),
        ("standardize", "std(axis=0)", "std(axis=0, ddof=len(x_train) > 1)", "sample-deviation"),
        ("transformer-block", "np.mean(centred**2,", "np.var(x, ddof=1,", "sample-variance"),
        ("batchnorm", "EPSILON = 1e-5", "EPSILON = 0", "other-epsilon"),
        ("transformer-block", "EPSILON = 1e-5", "EPSILON = 0", "no-epsilon"),
        ("language-model", "EPSILON = 1e-5", "EPSILON = 1e-8", "other-epsilon"),
        ("language-model", "np.exp(log_softmax(scores))", UNSHIFTED, "no-max-shift"),
    ],
)
def test_mistake_stored_in_loops_is_named_in_numpy(slug, old, new, mistake):
    assert named(package(slug).solution().code.replace(old, new), slug=slug) == mistake


def test_one_test_can_name_a_mistake():
    assert named(loops(over="n - 1"), inputs=["1 2 4"]) == "sample-variance"


def test_mistakes_that_fit_equally_are_not_chosen_between():
    # With two values, dividing by n - 1 is not dividing at all.
    report = judged(loops(over="1"), inputs=["1 2", "0 7"])
    assert report.diagnosis is None
    assert "sample-variance, sum-of-squares" in report.observations[-1]


def test_free_parameter_is_not_bent_to_fit_one_test():
    assert named(loops(over="n + 1"), inputs=["0 1"]) is None
    assert named(loops("v - m"), inputs=["0 1"]) is None


def test_dropped_outputs_still_count_as_passed_or_failed():
    code = loops(over="n - 1")
    report = judged(code)._replace(diagnosis=None)
    dropped = [
        r._replace(kept=False, execution=r.execution._replace(stdout=b"", stderr=b""))
        for r in report.tests
    ]
    partial = report._replace(tests=(*report.tests[:10], *dropped[10:]))
    assert explained(task(), Submission(source(code)), partial).diagnosis.id == "sample-variance"
    passed = dropped[10]._replace(verdict="AC")
    contradicted = report._replace(tests=(*report.tests[:10], passed))
    assert explained(task(), Submission(source(code)), contradicted).diagnosis is None


def test_mistake_that_breaks_a_limit_is_named_only_after_small_tests_pass():
    flash = package("flash-attention")
    mistake = next(mistake for mistake in flash.mistakes if mistake.verdict)
    assert named(flash.wrong_solution(mistake).code, slug=flash.slug) == mistake.id
    assert named("waste = b'x' * 2**29", slug=flash.slug) is None


def test_division_by_a_spread_is_not_claimed_where_there_is_none():
    code = """import numpy as np
words = iter(open(0).read().split())
n, steps, d, m, k = (int(next(words)) for _ in range(5))
shapes = (n, m), (steps, d), k, (k, m), (k, d), (k, k), (k, m), k
h, x, s, wa, wx, ws, wc, b = (np.fromiter(words, float, np.prod(a)).reshape(a) for a in shapes)
weights = []
for row in x:
    scores = h @ (s @ wa)
    e = np.exp(scores - scores.max(initial=0))
    weights.append(e / e.sum())
    s = np.tanh(wx @ row + ws @ s + wc @ (weights[-1] @ h) + b)
print(*(f"{v:.10g}" for v in [*np.ravel(weights), *np.ravel(weights @ h), *s]))
"""
    report = judged(code, slug="rnn-attention")
    assert report.tests[0].verdict == "AC"
    assert report.diagnosis is None


def test_computed_zero_is_not_called_a_right_number():
    code = """n, d, p, *rest = map(float, open(0).read().split())
x = [v * (abs(v) > 1e-5) for v in rest[: int(n * d)]]
print(*(v / (1 - p) * (u >= p) for v, u in zip(x, rest[len(x) :])), *x)
"""
    inputs = ["1 1 0 1.1e-6 0.5", "1 6 0 1.5 2.25 3 4 5.5 6 0.5 0.5 0.5 0.5 0.5 0.5"]
    assert judged(code, slug="dropout", inputs=inputs).diagnosis is None


def test_one_wrong_integer_blames_no_mistake():
    # Counting a tie as an improvement would print this too.
    assert judged("print(2, 2)", slug="early-stopping", inputs=["3 2 0 0 0 0"]).diagnosis is None


def secret_task():
    shown = task(inputs=["0 1", "1 2 4", "0.001 0.002 0.004", "0.01 0.03", "0 0.002"]).tests
    return task()._replace(public=lambda: shown)


def test_constant_is_fitted_on_public_inputs_only():
    honest = loops("(v - m) / (var + 1e-3) ** 0.5")
    assert "Your ε is 1e-3;" in judge(secret_task(), source(honest)).diagnosis.message
    # This one would pass on 1993 from the secret tests.
    two_faced = loops("(v - m) / (var + (1e-5 if x in PUBLIC else 1.993e-3)) ** 0.5")
    public = [list(map(float, test.input().split())) for test in secret_task().public()]
    own = task(inputs=["0 0.1", "1 2 5", "0.01 0.02 0.05", "0.3 0.1"])
    report = judge(
        own._replace(public=secret_task().public), source(f"PUBLIC = {public}\n{two_faced}")
    )
    assert report.diagnosis.message == "Your ε is some other value; the statement says 1e-5."


def test_library_chosen_on_a_secret_test_is_not_named():
    code = loops(then="if n == 100: import m1993")
    assert "m1993" in judge(task(), source(code)).diagnosis.message
    assert "m1993" not in judge(secret_task(), source(code)).diagnosis.message
    assert "m1993" in judge(secret_task(), source("import m1993")).diagnosis.message
