import pytest
from click.testing import CliRunner

from diagnosis.learners import READ, arrays, in_c, judged, loops, named, package, source, task
from mljudge.diagnosis import diagnose
from mljudge.judging import judge
from mljudge.languages import LANGUAGES, is_installed
from mljudge_tools.cli import check

ROUNDED = '["%.4f" % v for v in y]'
FORMS = [
    ("list", loops(show="print(y)")),
    ("list", loops(show=f"print({ROUNDED})")),
    ("numpy-array", arrays(show="print(y)")),
    ("numpy-array", arrays(show="print(y.round(4))")),
    ("numpy-scalars", loops(show='print("[" + ", ".join(f"np.float64({v})" for v in y) + "]")')),
    ("tensor", loops(show=f'print("tensor([" + ", ".join({ROUNDED}) + "], dtype=torch.float64)")')),
    ("commas", loops(show=f'print(",".join({ROUNDED}))')),
    ("decimal-commas", loops(show=f'print(" ".join({ROUNDED}).replace(".", ","))')),
    ("unrounded", loops(show='print(*("%.6f" % v for v in y))')),
    ("truncated", loops(show="print(*(int(v * 10000) / 10000 for v in y))")),
    ("too-few-decimals", loops(show="print(*(round(v, 2) for v in y))")),
    ("prompt", loops(read=READ.replace("input()", 'input("Enter 3 numbers: ")'))),
    ("extra-text", loops(then='print("mean =", m)')),
    ("extra-text", loops(show=f'print("Output:", *{ROUNDED})')),
    ("extra-text", loops(then="print(n)")),
    ("extra-text", loops(then="print(m)")),
    ("extra-text", loops(then="print(x)")),
    ("extra-text", loops(show=f"print(*{ROUNDED}, m)")),
    ("extra-text+unrounded", loops(then="print(*x)", show="print(*y)")),
    ("no-separator", loops(show=f'print(*{ROUNDED}, sep="")')),
    ("too-few-decimals", loops(show='print(*("%.4g" % v for v in y))')),
    ("bom", loops(then=r'sys.stdout.buffer.write(b"\xef\xbb\xbf")')),
]
NON_ANSWERS = [
    ("never-called", "def layer_norm(x):\n    return x\n"),
    ("no-output", loops(show="")),
    ("reads-count", loops(read=f"n = int(input())\n{READ}")),
    ("reads-count", loops(read="w = sys.stdin.read().split()\nn = int(w[0])\nx = w[1:]")),
    ("reads-too-much", loops(then="input()")),
    ("reads-integers", loops(read="x = list(map(int, input().split()))")),
    ("missing-library", "import no_such_library\n"),
]


@pytest.mark.parametrize(("fault", "code"), FORMS, ids=[fault for fault, _ in FORMS])
def test_wrong_form_is_named_and_stays_wrong(fault, code):
    report = judged(code)
    assert (report.verdict, report.diagnosis and report.diagnosis.id) == ("WA", fault)


def test_a_file_of_other_problems_functions_is_told_which_one_is_missing():
    others = "def softmax(x):\n    return x\n\ndef adam(x):\n    return x\n"
    assert "it has no function named layernorm." in judged(others).diagnosis.message
    reading = "def solve():\n    print(input())\n" + others
    assert "defines solve() and never calls it" in judged(reading).diagnosis.message


def test_debugging_before_a_right_answer_is_the_only_fault():
    code = package("batchnorm").solution().code
    debugging = code.replace("    new_mean = ", "    print(x)\n    new_mean = ")
    diagnosis = judged(debugging, slug="batchnorm").diagnosis
    assert diagnosis.id == "extra-text"
    assert diagnosis.message.startswith("Your numbers are right.")


@pytest.mark.parametrize("show", ["print(v for v in y)", "print(*(v + 1j for v in y))"])
def test_text_in_place_of_the_answer_is_not_called_extra(show):
    report = judged(loops(show=show), inputs=["1 2 3", "1 5 9", "7"])
    assert report.diagnosis is None
    assert "not a real number" in report.observations[-1]


def test_array_that_was_rounded_first_has_too_few_digits():
    code = package("masked-self-attention").solution().code
    for shown, faults in ("y", "numpy-array"), ("y.round(4)", "numpy-array+too-few-digits"):
        printing = code.replace('show(y, ".10g")', f"print({shown})")
        assert named(printing, slug="masked-self-attention") == faults


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        (b"-1.2247357 0.0 1.2247357", "not rounded"),
        (b"[-1.2247, 0.0, 1.2247]", "a list"),
        ("-1.2247 0 1.2247".encode("utf-8-sig"), "byte order mark"),
        ("-1.2247 0 1.2247\r\n".encode("utf-16"), "UTF-16"),
    ],
)
def test_check_names_a_wrong_form(tmp_path, output, reason):
    (tmp_path / "in").write_text("1 2 3")
    (tmp_path / "out").write_bytes(output)
    result = CliRunner().invoke(check.command, [str(tmp_path / "in"), str(tmp_path / "out")])
    assert result.exit_code == 1
    assert reason in result.output.partition("Why: Your numbers are right.")[2]


def test_suggested_line_is_accepted():
    line = judged(loops(show="print(y)")).diagnosis.message.splitlines()[-1].strip()
    assert judge(task(), source(loops(show=line))).verdict == "AC"


@pytest.mark.parametrize(("fault", "code"), NON_ANSWERS, ids=[fault for fault, _ in NON_ANSWERS])
def test_non_answer_is_explained(fault, code):
    assert named(code) == fault


def test_denied_action_is_explained_without_a_package():
    code = source("raise PermissionError(13, 'Permission denied', input())")
    report = judge(task(inputs=["123456"])._replace(package=None), code)
    assert report.diagnosis.id == "denied"
    assert "123456" not in report.diagnosis.message


def test_input_cannot_leave_through_a_module_name():
    diagnosis = judged("__import__('m' + input().strip())", inputs=["123456"]).diagnosis
    assert diagnosis.id == "missing-library"
    assert "123456" not in diagnosis.message


@pytest.mark.parametrize(
    "output",
    [r"b'\xff\x00[' * 999", "b'1' * 9000", "b'1e999 -1e999 1e-999'", "b'1e308 ' * 3", "b'- . e'"],
)
def test_odd_output_is_only_described(output):
    report = judged(f"open(1, 'wb').write({output})", inputs=["1 2 3", "1 5 9", "7"])
    assert report.diagnosis is None


@pytest.mark.parametrize("slug", ["cross-attention", "adam", "rnn", "batchnorm"])
def test_few_digits_and_single_precision_are_told_apart_under_a_tolerance(slug):
    right = package(slug).solution().code
    assert named(right.replace(".10g", ".4f"), slug=slug) == "too-few-digits"
    head, main = right.split("def main():")
    for name in (field.name for field in package(slug).problem.inputs if not field.integer):
        main = main.replace(f"np.array({name})", f"np.float32({name})")
    assert named(f"{head}def main():{main}", slug=slug) == "float32"


def test_diagnosis_changes_nothing_else_in_the_report():
    code = loops(over="n - 1")
    report = judged(code)
    assert diagnose(task(), source(code), report._replace(diagnosis=None)) == report


@pytest.mark.skipif(not is_installed(LANGUAGES["c"]), reason="needs a C compiler")
@pytest.mark.parametrize(
    ("line", "blamed"),
    [
        ("OPEN", True),
        ("// OPEN", False),
        ("#ifdef LOCAL\nOPEN\n#endif", False),
        ('if (fopen("input.txt", "r")) OPEN', False),
    ],
)
def test_input_file_is_blamed_only_if_it_is_needed(line, blamed):
    code = in_c(read=line.replace("OPEN", 'freopen("input.txt", "r", stdin);'), over="n - 1")
    assert (named(code, "c", inputs=["1 2 3"]) == "input-file") == blamed
