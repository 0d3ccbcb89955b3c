import pytest

from commands import judge, judge_json, write
from mljudge.languages import LANGUAGES, is_installed
from mljudge.languages.starters import starter
from mljudge.problem import OPEN, Int, Ints, Problem, Real, Reals, Size
from mljudge.results import Limits
from mljudge.runner import Program, Source

LAYERNORM = """
NUM mean = 0, variance = 0;
for (INT i = 0; i < n; i++) mean += x[i] / n;
for (INT i = 0; i < n; i++) variance += (x[i] - mean) * (x[i] - mean) / n;
for (INT i = 0; i < n; i++) y[i] = (x[i] - mean) / SQRT(variance + 1e-5);
"""
SOLVE = {
    "python": "m = sum(x) / len(x); v = sum((a - m) ** 2 for a in x) / len(x)\n"
    "    return [(a - m) / (v + 1e-5) ** 0.5 for a in x]",
    "rust": "let m = x.iter().sum::<f64>() / n as f64;"
    "let v = x.iter().map(|a| (a - m) * (a - m)).sum::<f64>() / n as f64;"
    "for i in 0..x.len() { y[i] = (x[i] - m) / (v + 1e-5).sqrt(); }",
}
SOLVE["pypy"] = SOLVE["python"]
for name, words in {
    "c": ("double", "int", "sqrt"),
    "cpp": ("double", "int", "std::sqrt"),
    "java": ("double", "int", "Math.sqrt"),
    "javascript": ("let", "let", "Math.sqrt"),
}.items():
    SOLVE[name] = (
        LAYERNORM.replace("NUM", words[0]).replace("INT", words[1]).replace("SQRT", words[2])
    )

EVERY_KIND = Problem(
    "Every kind of field",
    "",
    [Size("n", 1, 9), Real("r", 0, 1), Reals("a", "2, n - 1", 0, 9), Ints("k", "n", 0, 9)],
    [Reals("b", "-(-n // 2), max(n % (2 * 1), 2) if n > 1 else 1"), Int("c"), Ints("d", OPEN)],
    [],
)


@pytest.fixture(params=LANGUAGES)
def language(request):
    if not is_installed(LANGUAGES[request.param]):
        pytest.skip(f"{request.param} is not installed")
    return LANGUAGES[request.param]


def filled(code, language, body):
    place = (
        "// Fill in solve." if language.dialect else 'raise NotImplementedError("fill in solve")'
    )
    assert place in code
    return code.replace(place, body)


def test_filled_in_starter_is_accepted(language):
    name = "s" + language.extensions[0]
    assert judge("start", "layernorm", "--program", "--out", name).returncode == 0
    assert judge("start", "layernorm", "--program", "--out", name).returncode == 2
    with open(name) as file:
        write(name, filled(file.read(), language, SOLVE[language.name]))
    write("t/a.in", "0.001 0.002 0.003")
    write("t/b.in", " ".join(f"{i}e-4" for i in range(100)))
    report = judge_json("run", name, "-l", language.name, "--tests", "t")
    assert report["verdict"] == "AC", report


def test_starter_reads_and_prints_every_kind_of_field(language):
    body = "b[3] = a[3] * r; c[0] = k[2]; d[1] = k[0];"
    if not language.dialect:
        body = "return [[0, 0], [0, a[1][1] * r]], k[2], [0, k[0]]"
    code = filled(starter(EVERY_KIND, language.name), language, body).replace(
        "return 0;", "return 2;", 1
    )
    source = Source("s" + language.extensions[0], code.encode(), language)
    with Program(source, Limits(5)) as program:
        run = program.run(b"3 0.5\n1 2\n3 1e-07\n7 8 9\n")
    rows = [[float(word) for word in line.split()] for line in run.stdout.splitlines()]
    assert rows == [[0, 0], [0, 5e-8], [9], [0, 7]], run.stderr
