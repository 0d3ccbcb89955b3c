"""LayerNorm programs in styles other than the stored ones, and a way to judge them."""

from mljudge.judging import explained, judge
from mljudge.judging.verdicts import result_of
from mljudge.languages import LANGUAGES
from mljudge.packages.native.layout import ROOT
from mljudge.packages.native.outside_tests import make_test
from mljudge.packages.native.package import Package
from mljudge.packages.task import package_task
from mljudge.results import Execution, Report
from mljudge.runner import Source
from mljudge.submissions.submission import Submission

PRINT = 'print(" ".join("%.4f" % v for v in y))'
READ = "x = [float(word) for word in input().split()]"


def loops(
    y="(v - m) / (var + 1e-5) ** 0.5", *, over="n", mean="total / n", then="", show=PRINT, read=READ
):
    return f"""import math, sys
{read}
n = len(x)
total = 0.0
for v in x:
    total += v
m = {mean}
squares = 0.0
for v in x:
    squares += (v - m) ** 2
var = squares / ({over})
y = [{y} for v in x]
{then}
{show}
"""


def arrays(y="(x - x.mean()) / np.sqrt(x.var() + 1e-5)", *, dtype="float", show=PRINT):
    return f"import numpy as np\nx = np.array(input().split(), {dtype})\ny = {y}\n{show}\n"


def with_statistics(y):
    head = f"from statistics import *\n{READ}\nm, s = fmean(x), {y}"
    return f"{head}\ny = [(v - m) / s for v in x]\n{PRINT}"


def in_c(kind="double", over="n", epsilon="1e-5", read="", show='printf("%.4f ", y)'):
    return f"""#include <math.h>
#include <stdio.h>
int main(void) {{
    {kind} x[200], m = 0, var = 0;
    double value;
    int n = 0;
    {read}
    while (scanf("%lf", &value) == 1) m += x[n++] = value;
    m /= n;
    for (int i = 0; i < n; i++) var += (x[i] - m) * (x[i] - m);
    for (int i = 0; i < n; i++) {{
        {kind} y = (x[i] - m) / sqrt(var / ({over}) + {epsilon});
        {show};
    }}
}}
"""


def package(slug):
    return Package(f"{ROOT}/problem/{slug}")


def source(code, language="python"):
    return Source("main" + LANGUAGES[language].extensions[0], code.encode(), LANGUAGES[language])


def task(slug="layernorm", inputs=None):
    problem = package(slug)
    tests = inputs and [make_test(problem, str(i), t.encode(), "in") for i, t in enumerate(inputs)]
    return package_task(problem, tests)


def judged(code, language="python", slug="layernorm", inputs=None):
    report = judge(task(slug, inputs), source(code, language))
    assert report.verdict not in ("AC", "JE")
    assert not any(note.startswith("No diagnosis") for note in report.observations)
    return report


def named(code, language="python", **options):
    diagnosis = judged(code, language, **options).diagnosis
    return diagnosis and diagnosis.id


def diagnosed(problem, solution, tests=None):
    """The report on one of a package's own solutions, which runs in this process."""
    task = package_task(problem, tests)
    results = []
    for test in task.tests:
        try:
            ending = 0, None, solution.printed(problem.parse(test.input())), b""
        except Exception as error:
            ending = 1, None, b"", type(error).__name__.encode()
        results.append(result_of(task, test, Execution(*ending, 0, 0, 0)))
    verdict = next((result.verdict for result in results if result.verdict != "AC"), "AC")
    return explained(
        task, Submission(source("")), Report(problem.slug, verdict, tuple(results), ())
    )
