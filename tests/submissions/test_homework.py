import json
import shutil

import pytest

from commands import RIGHT, judge, judge_json, write
from mljudge.errors import PackageError
from mljudge.judging.homework import judge_homework
from mljudge.packages.homework import load_homework
from mljudge.submissions.files import read_submission
from mljudge_tools.authoring.scaffold import new_problem
from submissions.handins import LAYERNORM, SOFTMAX, notebook

TOML = 'title = "Week 3"\n[problems]\nlayernorm = 4\nsoftmax-cross-entropy = 2.5\n'
FIRST = LAYERNORM.replace("solve", "layernorm")
SECOND = SOFTMAX.replace("solve", "softmax_cross_entropy")
HAND_INS = {
    "a module": ({"hw.py": FIRST + SECOND}, 6.5),
    "a notebook": ({"hw.ipynb": notebook(FIRST, "%pwd", SECOND)}, 6.5),
    "files": ({"LayerNorm.py": RIGHT, "softmax_cross_entropy.py": SOFTMAX}, 6.5),
    "files of any name": ({"a.py": FIRST, "b.ipynb": notebook(SECOND)}, 6.5),
    "one missing": ({"hw.py": SECOND}, 2.5),
    "one that does not parse": ({"hw.py": FIRST.replace("(x):", "(x)") + SECOND}, 2.5),
    "one that crashes as it is tried": ({"hw.py": f"{FIRST}layernorm(None)\n{SECOND}"}, 6.5),
    "one with a missing library": (
        {"hw.py": f"import nope\n{FIRST}{SECOND.replace('np.exp', 'nope.exp')}"},
        4,
    ),
    "a solve for no problem": ({"hw.py": LAYERNORM}, 0),
}


@pytest.mark.parametrize("style", HAND_INS)
def test_each_problem_earns_its_own_points(style):
    files, score = HAND_INS[style]
    paths = [str(write(f"mine/{name}", code)) for name, code in files.items()]
    homework = load_homework(str(write("week/homework.toml", TOML)))
    for path in {"mine", paths[0] if len(paths) == 1 else "mine"}:
        report = judge_homework(homework, read_submission(path))
        assert (report.score, report.max_score) == (score, 6.5)


def test_command_reports_every_problem():
    write("week/homework.toml", TOML)
    write("hw.py", FIRST)
    done = judge("run", "hw.py", "-p", "week", "--report", "page.html")
    assert done.returncode == 1
    assert "no function named softmax_cross_entropy" in done.stdout
    assert done.stdout.rstrip().endswith("Week 3: score 4/6.5")
    parts = judge_json("run", "hw.py", "-p", "week")["problems"]
    assert [(part["verdict"], part["points"]) for part in parts] == [("AC", 4), ("CE", 0)]


@pytest.mark.slow
def test_own_problem_is_validated_started_and_judged(tmp_path):
    write("week/homework.toml", "[problems]\ncentre = 1\nother = 1")
    for name in "centre", "other":
        new_problem(tmp_path / "week" / name)
    assert judge("gen", "week").stdout.count("Rebuilt") == 2
    done = judge("validate", "week")
    assert done.returncode == 0
    assert "centre" in done.stdout
    assert "other" in done.stdout
    assert judge("start", "week", "-o", "hw.ipynb").returncode == 0
    parts = judge_json("run", "hw.ipynb", "-p", "week")["problems"]
    assert [part["verdict"] for part in parts] == ["RE", "RE"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[problems", "Expected"),
        ("", "must list"),
        ("[problems]\nadam = -1", "weight of 'adam'"),
        ("[problems]\nadam = '4'", "weight of 'adam'"),
        ("[problems]\nadam = nan", "weight of 'adam'"),
        ("[problems]\nadamm = 1", "no such bundled problem"),
        ("[problems]\n'../adam' = 1", "neither a slug"),
        ("[problems]\nadam = 1\nAdam = 1", "two of its problems"),
        ("shortcuts = 'no'\n[problems]\nadam = 1", "'shortcuts' is not understood"),
    ],
)
def test_faulty_homework_is_refused(text, cause):
    with pytest.raises(PackageError, match=rf"homework\.toml: .*{cause}"):
        load_homework(str(write("homework.toml", text)))


@pytest.mark.parametrize("style", ["--numpy", "--plain"])
def test_students_notebook_runs_the_sample_without_the_problems_folder(tmp_path, style, capsys):
    write("week/homework.toml", "[problems]\ncentre = 1")
    new_problem(tmp_path / "week/centre")
    cells = json.loads(judge("start", "week", "--notebook", style).stdout)["cells"]
    shutil.rmtree("week")
    head, check = ("".join(cell["source"]) for cell in (cells[0], cells[-1]))
    exec(f"{head}\n{check}", {"centre": lambda n, d, x: (n, d, type(x).__name__, float(x[0][2]))})
    kind = "ndarray" if style == "--numpy" else "list"
    assert capsys.readouterr().out == f"(2, 3, '{kind}', 6.0)\n"
