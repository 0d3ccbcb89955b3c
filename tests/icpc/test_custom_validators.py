import os
import sys

import pytest

from mljudge.errors import JudgeError, PackageError
from mljudge.languages import LANGUAGES, is_installed
from mljudge.packages.loading import open_package
from mljudge.results import Verdict

NEW = "problem_format_version: 2025-09\nname: Double\n"
MULTIPLE = """import sys
given, answer, feedback, *flags = sys.argv[1:]
step = int(flags[0]) if flags else int(open(answer).read())
if int(input()) % step:
    with open(feedback + "judgemessage.txt", "w") as file:
        file.write(f"no multiple of {step} for {open(given).read()}")
    sys.exit(43)
sys.exit(42)
"""
MULTIPLE_CPP = """#include <fstream>
#include "rule.h"
int main(int, char** argv) {
    int answer, output;
    std::ifstream(argv[2]) >> answer;
    if (scanf("%d", &output) == 1 && fits(output, answer)) return 42;
    std::ofstream(std::string(argv[3]) + "teammessage.txt") << "no multiple";
    return 43;
}
"""


def legacy(code, problem=""):
    return {"problem.yaml": f"validation: custom\n{problem}", "output_validators/check.py": code}


@pytest.mark.parametrize(
    "files",
    [
        legacy(MULTIPLE),
        {"problem.yaml": "validation: custom", "output_validators/check/check.py": MULTIPLE},
        {"problem.yaml": NEW, "output_validator/check.py": MULTIPLE},
        {
            "problem.yaml": NEW,
            "output_validator/__init__.py": "",
            "output_validator/__main__.py": "import rule",
            "output_validator/rule.py": MULTIPLE,
        },
    ],
)
def test_validator_decides_and_explains(folder, run, files):
    package = folder(files)
    assert run(package, "print(12)").verdict == Verdict.AC
    failure = run(package, "print(4)").first_failure
    assert (failure.verdict, failure.message) == (Verdict.WA, "no multiple of 6 for 3")


@pytest.mark.skipif(not is_installed(LANGUAGES["cpp"]), reason="needs g++")
@pytest.mark.parametrize("place", ["output_validators/check", "output_validators"])
def test_cpp_validator_may_have_headers_and_several_sources(zipped, run, place):
    files = {
        "problem.yaml": "validation: custom",
        f"{place}/check.cc": MULTIPLE_CPP,
        f"{place}/rule.h": "bool fits(int, int);\n",
        f"{place}/a_rule.cpp": "bool fits(int a, int b) { return a % b == 0; }\n",
    }
    report = run(zipped(files), "print(4)")
    assert [result.message for result in report.tests] == ["", "", "no multiple"]


def test_validator_gets_the_flags(folder, run):
    assert run(folder(legacy(MULTIPLE, "validator_flags: 7")), "print(7)").verdict == Verdict.AC


def test_every_legacy_validator_must_accept(folder, run):
    files = legacy("exit(42)") | {"output_validators/strict.py": "exit(43)"}
    assert run(folder(files)).verdict == Verdict.WA


@pytest.mark.parametrize(("problem", "verdict"), [("", "WA"), ("validation: default", "AC")])
def test_validator_is_used_unless_the_default_is_asked_for(folder, run, problem, verdict):
    files = {"problem.yaml": problem, "output_validators/check.py": "exit(43)"}
    assert run(folder(files)).verdict == verdict


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("pass", "failed on sample/1: exit status 0"),
        ("1 / 0", "exit status 1: ZeroDivisionError"),
        ("import os; os.abort()", "signal 6"),
        ("import time; time.sleep(5); exit(42)", "it broke its wall limit"),
        ("def", "does not compile"),
    ],
)
def test_validators_failure_is_a_judge_error(folder, run, code, cause):
    limits = "limits: {validation_time: 0.2}" if "sleep" in code else ""
    report = run(folder(legacy(code, limits)))
    assert report.verdict == Verdict.JE
    assert report.message.startswith("output_validators/check.py")
    assert cause in report.message


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
@pytest.mark.parametrize(("sandbox", "verdict"), [(True, Verdict.JE), (False, Verdict.AC)])
@pytest.mark.parametrize("mode", ["r", "w"])
def test_validator_is_confined(folder, run, tmp_path, sandbox, verdict, mode):
    decoy = tmp_path / "decoy"
    decoy.write_text("x")
    package = folder(legacy(f"open({str(decoy)!r}, {mode!r}); exit(42)"))
    assert run(package, sandbox=sandbox).verdict == verdict


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
def test_validator_starts_again_after_its_fork_server_dies(folder):
    with open_package(str(folder(legacy("exit(42)")))) as opened:
        test, validator = opened.task().tests[0], opened.validator
        assert validator.check(test, b"").accepted
        (program,) = validator.jury._programs.values()
        os.kill(program._server.pid, 9)
        with pytest.raises(JudgeError, match="fork server died"):
            validator.check(test, b"")
        assert validator.check(test, b"").accepted
        validator.jury.start()
        assert not os.path.exists(program._root)


@pytest.mark.parametrize(
    "files",
    [
        legacy(MULTIPLE)
        | {"output_validators/check.cpp.template": "", "output_validators/README": ""},
        {"output_validator/check/check.py": MULTIPLE, "output_validator/check.cpp.template": ""},
        {
            "domjudge-problem.ini": "special_compare = 'mine'",
            "output_validators/check.py": MULTIPLE,
        },
        {"output_validator/run": "#!/usr/bin/env python3\n" + MULTIPLE},
        {
            "output_validator/run": '#!/bin/sh\nset -e\nexec python3 "$(dirname "$0")/b.py" "$@"\n',
            "output_validator/a.py": "exit(1)",
            "output_validator/b.py": MULTIPLE,
        },
    ],
)
def test_validator_is_found_among_templates_and_scripts(folder, run, files):
    assert run(folder(files), "print(12)").verdict == Verdict.AC


@pytest.mark.skipif(not is_installed(LANGUAGES["c"]), reason="C is not installed")
def test_build_script_keeps_its_definitions(folder, run):
    files = {
        "output_validators/c/build": "#!/bin/sh\ngcc -O2 -DYES=42 \\\n c.c -o run\nchmod +x run\n",
        "output_validators/c/c.c": "int main() { return YES; }",
    }
    assert run(folder(files), "print(0)").verdict == Verdict.AC


def test_comparer_that_is_only_on_the_server_is_named_beside_a_wrong_answer(folder, run):
    package = folder({"domjudge-problem.ini": "special_compare = float"})
    assert (run(package).verdict, run(package).notes) == (Verdict.AC, ())
    assert "comparer 'float'" in run(package, "print(0)").notes[0]


def shared(contest, package, target):
    """Make the package's validator a link to a file elsewhere."""
    (contest / target).parent.mkdir(parents=True, exist_ok=True)
    (contest / target).write_text(MULTIPLE)
    (package / "output_validator").mkdir(parents=True)
    (package / "output_validator/check.py").symlink_to(contest / target)


def test_source_may_be_a_link_into_the_contests_folder(folder, run, tmp_path):
    shared(tmp_path, folder(), "common/check.py")
    assert run(folder(), "print(12)").verdict == Verdict.AC
    with open_package(str(folder())) as opened:
        assert dict(opened.files())["double/output_validator/check.py"] == MULTIPLE.encode()


@pytest.mark.parametrize("target", ["../x.py", ".hidden/x.py", "other/data/x.py", "notes.txt"])
def test_link_to_anything_else_is_refused(folder, run, tmp_path, target):
    (tmp_path / "contest").mkdir()
    package = folder().rename(tmp_path / "contest/double")
    shared(package.parent, package, target)
    with pytest.raises(PackageError, match="a symbolic link leads out"):
        run(package)


def test_contests_folder_may_be_marked_higher_up_unless_anyone_can_write_there(
    folder, run, tmp_path
):
    (tmp_path / "round").mkdir()
    (tmp_path / "contest.yaml").touch()
    package = folder().rename(tmp_path / "round/double")
    shared(tmp_path, package, "common/check.py")
    assert run(package).verdict == Verdict.AC
    tmp_path.chmod(0o1777)
    with pytest.raises(PackageError, match="leads out"):
        run(package)


def test_link_in_a_zip_cannot_reach_what_lies_beside_it(zipped, run, tmp_path):
    (tmp_path / "check.py").write_text(MULTIPLE)
    package = zipped(links={"output_validator/check.py": str(tmp_path / "check.py")})
    with pytest.raises(PackageError, match="leads out"):
        run(package)
