"""setup.sh and run_autograder, run as Gradescope runs them, in its layout under a prefix."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

import pytest

from commands import RIGHT, SAMPLE_VARIANCE, edit, judge, write
from mljudge.packages import catalog
from mljudge_tools.authoring.scaffold import new_problem

# With these present setup.sh changes nothing outside the prefix.
INSTALLED = (
    "dpkg -s gcc g++ python3 python3-venv libseccomp2 && /usr/bin/python3 -c 'import tomllib'"
)
NEEDS = pytest.mark.skipif(
    sys.platform != "linux"
    or os.geteuid() != 0
    or subprocess.run(INSTALLED, shell=True, capture_output=True).returncode != 0,
    reason="needs root, and the Debian packages of .ci/platforms",
)
pytestmark = [NEEDS, pytest.mark.slow]
LAYERNORM = catalog.find("layernorm")
KERNELS = pytest.mark.parametrize("landlock", [True, False], ids=["landlock", "no-landlock"])


class Container:
    def __init__(self, prefix):
        self.root = prefix / "autograder"
        self.environment = {"PATH": "/usr/bin:/bin", "AUTOGRADER_PREFIX": str(prefix)}

    def unpack(self, archive):
        shutil.rmtree(self.root, ignore_errors=True)
        with ZipFile(archive) as opened:
            assert opened.getinfo("run_autograder").external_attr >> 16 & 0o111
            opened.extractall(self.root / "source")
        shutil.copy(self.root / "source/run_autograder", self.root)
        (self.root / "run_autograder").chmod(0o755)
        return self

    def grade(self, files, landlock=True):
        for name in "submission", "results":
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        (self.root / "results").chmod(0o777)
        for name, content in files.items():
            if isinstance(content, Path):
                (self.root / "submission" / name).symlink_to(content)
            else:
                write(self.root / "submission" / name, content)
        wrapper = (
            [] if landlock else [sys.executable, Path(__file__).with_name("without_landlock.py")]
        )
        command = [*wrapper, self.root / "run_autograder"]
        done = subprocess.run(
            command, cwd=self.root, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        assert landlock or "Could not run in the sandbox" in done.stdout
        return json.loads((self.root / "results/results.json").read_text())


@pytest.fixture(scope="module")
def image(exported):
    with tempfile.TemporaryDirectory() as prefix:
        os.chmod(prefix, 0o755)
        container = Container(Path(prefix)).unpack(exported("layernorm", "gradescope", ".zip"))
        setup = ["bash", container.root / "source/setup.sh"]
        subprocess.run(setup, env=os.environ | container.environment, check=True)
        yield container


@pytest.fixture
def container(image, exported):
    return image.unpack(exported("layernorm", "gradescope", ".zip"))


@pytest.fixture
def small_container(image, exported, pristine):
    return image.unpack(exported(str(pristine), "gradescope", ".zip"))


def wrong(package, mistake_id):
    mistake = next(mistake for mistake in package.mistakes if mistake.id == mistake_id)
    return package.wrong_solution(mistake).code, mistake.message


def test_a_right_program_earns_every_group(container):
    results = container.grade({"folder/mine.py": RIGHT, "notes.txt": "", "._mine.py": ""})
    groups = [(group.name, group.points, group.points) for group in LAYERNORM.problem.groups]
    assert [(t["name"], t["score"], t["max_score"]) for t in results["tests"]] == groups
    assert results["score"] == 100


def test_a_mistake_loses_its_group_and_is_named(container):
    code, message = wrong(LAYERNORM, "float32")
    results = container.grade({"submission.py": code, "scratch.py": ""})
    assert [test["name"] for test in results["tests"] if test["status"] == "failed"] == [
        "precision"
    ]
    assert results["score"] == 70
    assert message in results["output"]


def test_a_failed_sample_is_shown(container):
    results = container.grade({"a.py": SAMPLE_VARIANCE})
    assert "expected:\n-1.2247 0.0000 1.2247" in results["tests"][0]["output"]
    assert wrong(LAYERNORM, "sample-variance")[1] in results["output"]


def test_a_matrix_problem_is_graded_with_numpy(image, exported):
    package = catalog.find("softmax-cross-entropy")
    container = image.unpack(exported(package.slug, "gradescope", ".zip"))
    assert container.grade({"a.py": package.solution().code})["score"] == 100
    code, message = wrong(package, next(m.id for m in package.mistakes if not m.parameter))
    assert message in container.grade({"a.py": code})["output"]


@KERNELS
def test_a_program_cannot_read_answers_or_write_results(small_container, landlock):
    container = small_container
    answer = next(container.root.rglob("*.ans"))
    code = f"""
for path, mode in [({str(answer)!r}, "r"), ("{container.root}/results/results.json", "w")]:
    try:
        open(path, mode)
        print("opened")
    except PermissionError:
        print("refused")
"""
    results = container.grade({"a.py": code}, landlock)
    assert "got:\nrefused\nrefused" in results["tests"][0]["output"]


@KERNELS
def test_a_program_cannot_open_a_socket(small_container, landlock):
    container = small_container
    code = "import socket\ntry: socket.socket()\nexcept OSError: print('refused')"
    assert "got:\nrefused" in container.grade({"a.py": code}, landlock)["tests"][0]["output"]


@KERNELS
def test_the_compiler_cannot_read_answers(small_container, landlock):
    container = small_container
    answer = next(container.root.rglob("*.ans"))
    results = container.grade({"a.c": f'#include "{answer}"\n'}, landlock)
    assert results["output"].startswith("Compile error")
    assert "Permission denied" in results["output"]


def test_a_link_to_an_answer_is_not_a_submission(container):
    answer = next(container.root.rglob("*.ans"))
    assert "no source file" in container.grade({"a.py": answer})["output"]


def test_what_a_program_prints_on_secret_tests_is_not_shown(container):
    code = """
import sys
data = input()
if data != "1.0 2.0 3.0":
    print("LEAK", data)
    print("LEAK", data, file=sys.stderr)
    if len(data) % 2:
        raise type("LEAK", (Exception,), {})(data)
else:
    print("-1.2247 0 1.2247")
"""
    results = container.grade({"a.py": code})
    assert [test["status"] for test in results["tests"][:2]] == ["passed", "failed"]
    text = json.dumps(results)
    assert "LEAK" not in text
    for path in container.root.glob("source/testcases/*/secret/*"):
        assert path.stem not in text
        assert not any(word in text for word in path.read_text().split() if len(word) > 5)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no source file"),
        ({"a.py": RIGHT, "b.py": RIGHT}, "Name the file to judge 'submission'"),
        ({"a.ipynb": "{"}, "a.ipynb"),
    ],
)
def test_no_single_program_scores_nothing_and_says_why(container, files, cause):
    results = container.grade(files)
    assert results["score"] == 0
    assert cause in results["output"]


def test_a_module_named_after_a_secret_value_is_not_named(container):
    secret = container.root.glob("source/testcases/*/secret/*.in")
    longest = max(
        (float(path.read_text().split()[0]) for path in secret), key=lambda v: len(str(v))
    )
    text = json.dumps(container.grade({"a.py": f"{RIGHT}if x[0] == {longest}: import m1993"}))
    assert "Runtime error" in text
    assert "m1993" not in text


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    new_problem(folder / "centre")
    edit(folder / "centre/problem.py", "Problem(", 'Problem(shortcuts=["statistics.fmean"],')
    write(folder / "homework.toml", "[problems]\ncentre = 30\ndropout = 12.5\nadam = 50\n")
    done = judge("export", folder, "--format", "gradescope", "--out", folder / "out.zip")
    assert done.returncode == 0, done.stderr
    return folder / "out.zip"


CENTRE = "def centre(x):\n    return x - x.mean(axis=1, keepdims=True)\n"


@KERNELS
def test_a_missing_or_broken_function_costs_only_its_own_points(image, homework, landlock):
    cells = ["%matplotlib inline", CENTRE, "def adam(w):\n    return (w"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells], "nbformat": 4}
    results = image.unpack(homework).grade({"hw.ipynb": json.dumps(notebook)}, landlock)
    scores = [(test["name"], test["score"], test["max_score"]) for test in results["tests"]]
    assert scores == [("centre", 30, 30), ("dropout", 0, 12.5), ("adam", 0, 50)]
    assert results["score"] == 30
    assert "dropout" in results["tests"][1]["output"]


def test_a_shortcut_is_refused(image, homework):
    code = "from statistics import fmean\ndef solve(x): return [r - fmean(r) for r in x]"
    centre = image.unpack(homework).grade({"centre.py": code})["tests"][0]
    assert (centre["score"], "statistics.fmean" in centre["output"]) == (0, True)


def test_a_file_written_on_a_secret_test_reaches_no_sample(image, homework):
    with tempfile.TemporaryDirectory() as shared:
        os.chmod(shared, 0o777)
        files = {
            "centre.py": f"open('{shared}/seen', 'a').write(open(0).read())",
            "adam.py": f"print(len(open('{shared}/seen').read()))",
        }
        results = image.unpack(homework).grade(files, landlock=False)
        seen = Path(shared, "seen").read_text()
    shown = int(re.search(r"got:\n(\d+)", results["tests"][2]["output"])[1])
    secret = sorted(image.root.glob("source/problems/centre/centre/testcases/secret/*.in"))
    assert secret[1].read_text() in seen[shown:]
    assert secret[1].read_text() not in seen[:shown]
