"""Fuzz the reading of ICPC packages with atheris. No code of a package is run.

    python tests/fuzz/fuzz_icpc.py CORPUS -max_total_time=60 -timeout=10 -rss_limit_mb=1024

An input is a zip, or text in which "=== PATH" starts a file and "=== PATH -> TARGET" is a link.
Anything but a PackageError is a fault, and so is a file left behind.
"""

import io
import os
import sys
import tempfile
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mljudge"]):
    from mljudge.errors import PackageError
    from mljudge.packages.icpc import archive
    from mljudge.packages.icpc.loader import open_icpc
    from mljudge.packages.icpc.statement import statement, title
    from mljudge.packages.icpc.time_limit import trials

SCORING = """
=== problem.yaml
type: scoring
validation: custom interactive score
=== output_validators/v/run
exec python3 $(dirname $0)/v.py "$@"
=== output_validators/v/v.py
=== data/testdata.yaml
{on_reject: continue, grader_flags: ignore_sample, range: 0 100}
=== data/secret/g/testdata.yaml
{accept_score: 30, grader_flags: min, max_score: 30, require_pass: sample}
"""
TESTS = """
=== data/secret/g/1.in
1
=== data/secret/g/1.ans
2.0
=== data/sample/1.in -> ../secret/g/1.in
=== data/sample/1.ans -> ../secret/g/1.ans
"""
LEGACY = """
=== problem.yaml
validation: default
validator_flags: float_tolerance 1e-6
limits: {time_multiplier: 2.5, memory: 64}
=== domjudge-problem.ini
timelimit = '2'
=== data/secret/testdata.yaml
input_validator_flags: {name: v, flags: a b}
output_validator_flags: case_sensitive
=== problem_statement/problem.en.tex
\\problemname{Double}
=== submissions/accepted/a.py
print 2
"""
CURRENT = """
=== problem.yaml
problem_format_version: 2025-09
type: [pass-fail]
name: {en: &n Double, sv: *n}
constants: {a: 1, b: {value: 2, tex: "\\u00e9"}}
source: &t {ac_to_time_limit: 2}
limits: {time_limit: 1, time_multipliers: {<<: *t}}
=== data/secret/g/test_group.yaml
output_validator_args: ["{{a}}"]
=== data/secret/g/1.yaml
input_validator_args: {v: [x]}
=== statement/problem.en.md
{{b.tex}}
=== output_validator/a.cc
int main() {}
=== submissions/accepted/a/Main.java
=== submissions/submissions.yaml
accepted/{a,b*}:
  language: java
  entrypoint: Main
  secret/g: {permitted: [AC], required: [AC], use_for_time_limit: lower}
"""


def as_zip(text, method=zipfile.ZIP_STORED, prefix=""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for part in text.split(b"\n=== ")[1:]:
            heading, _, content = part.partition(b"\n")
            name, arrow, target = heading.partition(b" -> ")
            member = zipfile.ZipInfo(prefix + name.decode(errors="replace"))
            member.external_attr = (0o120777 if arrow else 0o100644) << 16
            file.writestr(member, target if arrow else content, method)
    return buffer.getvalue()


def read(data):
    path = Path(tempfile.gettempdir(), "package.zip")
    path.write_bytes(data if data.startswith(b"PK") else as_zip(data))
    with suppress(PackageError), open_icpc(str(path), sandbox=True) as opened:
        package, validator = opened.package, opened.validator
        title(package).encode()
        statement(package)
        trials(package)
        for test, *_ in [] if validator.paths else package.cases:
            validator.check(test, test.input())
    assert os.listdir(path.parent) == [path.name]


def main():
    warnings.simplefilter("ignore")
    archive.MAX_UNPACKED_BYTES = 1 << 24
    corpus = Path(sys.argv[1])
    (corpus / "seeds").mkdir(parents=True, exist_ok=True)
    for name, text in ("legacy", LEGACY), ("current", CURRENT), ("scoring", SCORING):
        seed = (text + TESTS).encode()
        (corpus / f"seeds/{name}").write_bytes(seed)
        (corpus / f"seeds/{name}.zip").write_bytes(as_zip(seed, zipfile.ZIP_DEFLATED, f"{name}/"))
    tempfile.tempdir = tempfile.mkdtemp(dir=corpus.parent)  # libFuzzer exits with no clean-up.
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
