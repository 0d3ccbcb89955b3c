import io
import os
import shutil
import zipfile

import pytest

from commands import RIGHT, write
from mljudge.errors import UserError
from mljudge.submissions.files import read_submission, source_of
from submissions.handins import LAYERNORM, judged, notebook

MAIN = "import helpers\n\ndef solve(x):\n    return helpers.solve(x)\n"
FOLDERS = {
    "a function": {"submission.py": MAIN, "helpers.py": LAYERNORM, "broken.py": "import torch ("},
    "a program": {"submission.py": "import helpers", "helpers.py": RIGHT},
    "a package": {
        "submission.py": "from mine.norm import solve",
        "mine/__init__.py": "",
        "mine/norm.py": "from .inner import solve",
        "mine/inner.py": LAYERNORM,
    },
    "a notebook": {
        "work.ipynb": notebook(MAIN),
        "helpers.py": LAYERNORM.replace("def solve", "def f") + "globals()['solve'] = f",
    },
    "one file, and litter": {"a/b.py": LAYERNORM, "__MACOSX/a/._b.py": "\0", "notes.md": "solve"},
    "a file named after the problem": {"layernorm.py": LAYERNORM, "adam.py": "def solve(): 0"},
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("style", FOLDERS)
def test_folder_or_zip_may_hold_modules(style, packed):
    for name, code in FOLDERS[style].items():
        write(f"mine/{name}", code)
    path = shutil.make_archive("mine", "zip", ".", "mine") if packed else "mine"
    assert judged(read_submission(path)).verdict == "AC"


def test_single_file_cannot_read_its_neighbours():
    write("helpers.py", LAYERNORM)
    report = judged(read_submission(str(write("submission.py", MAIN))))
    assert report.verdict == "RE"
    assert "hand in their folder" in report.diagnosis.message


def test_links_are_not_followed():
    write("mine/submission.py", MAIN)
    os.symlink(write("outside.py", LAYERNORM).resolve(), "mine/helpers.py")
    assert judged(read_submission("mine")).verdict == "RE"


def test_several_candidates_are_not_guessed_among():
    for name in "ab":
        write(f"mine/{name}.py", LAYERNORM)
    report = judged(read_submission("mine"))
    assert report.verdict == "CE"
    assert "a.py, b.py" in report.message


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.py": bytes(2 << 20)}, "1 MiB"),
        ({"a.ipynb": bytes(33 << 20)}, "32 MiB"),
        ({f"{n}.py": "" for n in range(201)}, "200 files"),
        ({"../submission.py": LAYERNORM, "a.txt": ""}, "no source file"),
    ],
    ids=range(4),
)
def test_zip_past_a_limit_is_refused(files, cause):
    with pytest.raises(UserError, match=cause):
        source_of("a.zip", zipped(files))


def test_damaged_zip_is_refused():
    with pytest.raises(UserError, match=r"a\.zip: not a readable zip"):
        source_of("a.zip", zipped({"a.py": LAYERNORM})[:-30])
