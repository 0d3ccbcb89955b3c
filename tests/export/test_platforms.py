"""Exports put through each platform's own tools, which .ci/platforms installs."""

import configparser
import os
import re
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import click
import pytest
import yaml

from commands import judge, write
from mljudge.packages import catalog
from mljudge.packages.native.contents import EXPORT_RECORD


@pytest.fixture
def slug():
    return "softmax-cross-entropy"


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


def run(*command, cwd=None):
    """The output of a tool that must succeed."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, "TMPDIR": os.getcwd(), "XDG_CONFIG_HOME": os.getcwd()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return click.unstyle(done.stdout)  # With CI set, bt prints colours into a pipe.


def submissions(package):
    found = sorted(package.glob("submissions/*/*"))
    assert len({path.parent for path in found}) > 1
    return found


@pytest.mark.slow
@needs("verifyproblem", "pypy3", "lualatex")
def test_verifyproblem_finds_nothing_in_a_kattis_package(exported, slug):
    package = exported(slug, "kattis")
    output = run("verifyproblem", package)
    assert "0 errors, 0 warnings" in output
    assert output.count(" OK: ") == len(submissions(package))


@pytest.mark.slow
def test_a_kattis_package_loads_back_with_the_same_verdicts(exported, slug):
    done = judge("validate", exported(slug, "kattis"))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@needs("bt", "pypy3")
def test_bapctools_finds_no_fault_in_a_2025_package(exported, slug):
    package = exported(slug, "icpc-2025")
    output = run("bt", "validate", "--no-bar", cwd=package)
    routine = r"PROBLEM |LOG: |.*: (Done$|Generated |using test case)"
    complaints = [line for line in output.splitlines() if line and not re.match(routine, line)]
    assert complaints == [], output
    output = run("bt", "run", "--no-bar", cwd=package)
    assert all(f"{path.parent.name}/{path.name}:" in output for path in submissions(package))


def test_a_domjudge_zip_has_what_the_importer_reads(exported, slug):
    problem = catalog.find(slug).problem
    with ZipFile(exported(slug, "domjudge", ".zip")) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name != EXPORT_RECORD}
    ini = configparser.ConfigParser()
    ini.read_string("[top]\n" + files.pop("domjudge-problem.ini").decode())
    assert ".timelimit" not in files  # DOMjudge refuses a second limit that differs.
    assert ini["top"].getfloat("timelimit") == problem.limits.cpu_seconds
    assert b"<math" in files.pop("problem.html")
    metadata = yaml.safe_load(files["problem.yaml"])
    assert (metadata["name"], metadata["validation"]) == (problem.title, "custom")
    assert metadata["limits"]["memory"] << 20 == problem.limits.memory_bytes
    checkers = [name for name in files if name.startswith("output_validator")]
    assert checkers == ["output_validators/checker/checker.py"]

    # The rest is the package that verifyproblem checks in full above.
    kattis = exported(slug, "kattis")
    paths = (
        path
        for path in kattis.rglob("*")
        if path.is_file() and path.name not in (".timelimit", EXPORT_RECORD)
    )
    assert files == {path.relative_to(kattis).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.slow
@needs("verifyproblem", "pypy3", "lualatex")
def test_verifyproblem_takes_figures_and_the_files_that_domjudge_adds(illustrated):
    judge("export", illustrated, "--format", "domjudge", "--out", "unpacked")
    assert "0 errors, 0 warnings" in run("verifyproblem", "unpacked", "-p", "config", "statement")
    assert Path("unpacked/problem.html").read_text().count('src="data:image/') == 2


@pytest.mark.slow
@needs("dmoj-cli", "/usr/bin/python3")
def test_dmoj_gives_each_submission_the_status_it_is_filed_under(exported, slug):
    package = exported(slug, "dmoj")
    config = {
        "problem_storage_globs": [f"{package.parent}/*"],
        "runtime": {"python3": "/usr/bin/python3"},
    }
    cli = ["dmoj-cli", "-c", write("judge.yml", yaml.safe_dump(config)), "--no-ansi", "-e", "PY3"]
    batches = yaml.safe_load(Path(package, "init.yml").read_text())["test_cases"]
    problem = catalog.find(slug).problem
    assert [batch["points"] for batch in batches] == [group.points for group in problem.groups]
    for path in submissions(package):
        submit = ["submit", package.name, "PY3", path, "-ml", "262144"]
        output = run(*cli, "--skip-self-test", "--", *submit)
        statuses = re.findall(r"Test case +\d+ (\S+)", output)
        assert len(statuses) == len(list(problem.plan())), output
        assert max(statuses, key=["--", "AC", "WA", "IR"].index) == path.parent.name, output
