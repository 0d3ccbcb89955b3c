"""Small ICPC packages, written from a dictionary of files."""

import zipfile

import pytest

from mljudge.judging import judge
from mljudge.languages import LANGUAGES, is_installed
from mljudge.packages.loading import open_task
from mljudge.runner import Source

DOUBLE = "print(2 * int(input()))\n"
FILES = {
    "problem.yaml": "name: Double\n",
    ".timelimit": "5\n",
    "problem_statement/problem.en.tex": "\\problemname{Twice}\nDouble it.\n",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "data/secret/a.in": "2\n",
    "data/secret/a.ans": "4\n",
    "data/secret/b.in": "3\n",
    "data/secret/b.ans": "6\n",
    "input_validators/digits.py": "exit(42 if input().isdigit() else 43)\n",
    "submissions/accepted/double.py": DOUBLE,
}


def changed(changes):
    """The working package with files added, replaced, or removed by None."""
    files = FILES | (changes or {})
    return {
        name: data.encode() if isinstance(data, str) else data
        for name, data in files.items()
        if data is not None
    }


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(autouse=True)
def without_pypy(request, monkeypatch):
    """CPython starts far sooner, and is there on every machine."""
    if "pypy" not in request.fixturenames:
        monkeypatch.setattr("mljudge.packages.icpc.admission.is_installed", lambda _: False)


@pytest.fixture
def pypy():
    if not is_installed(LANGUAGES["pypy"]):
        pytest.skip("PyPy is not installed")


@pytest.fixture
def folder(tmp_path):
    def write(changes=None):
        for name, data in changed(changes).items():
            path = tmp_path / "double" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return tmp_path / "double"

    return write


@pytest.fixture
def zipped(tmp_path):
    def write(changes=None, prefix="", links=None, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "double.zip", "w", method) as archive:
            for name, target in (links or {}).items():
                link = zipfile.ZipInfo(prefix + name)
                link.external_attr = 0o120777 << 16
                archive.writestr(link, target)
            for name, data in changed(changes).items():
                archive.writestr(prefix + name, data)
        return tmp_path / "double.zip"

    return write


@pytest.fixture
def run():
    def report(package, code=DOUBLE, tests=None, sandbox=True):
        source = Source("solution.py", code.encode(), LANGUAGES["python"])
        with open_task(str(package), tests and str(tests), sandbox) as task:
            return judge(task, source, sandbox=sandbox)

    return report
