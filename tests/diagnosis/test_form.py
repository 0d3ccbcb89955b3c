import pytest

from diagnosis.learners import READ, arrays, judged, loops, named, package, source, task
from mljudge.diagnosis import diagnose
from mljudge.judging import judge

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
