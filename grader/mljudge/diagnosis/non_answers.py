"""Programs that never get as far as an answer.

A name in a message is always cut from the source: the output and stderr only select it, and
never those of a secret test.
"""

import ast
import re

from mljudge.languages.python import Python
from mljudge.problem import SAMPLE
from mljudge.results import Diagnosis, Report, TestResult, Verdict
from mljudge.runner import Source
from mljudge.submissions.choosing import SOLVE, function_name

_IMPORT = rb"\b(?:import|from|include|use|crate|require)\b[^\n]{0,200}?(?<![\w.])(%b)(?!\w)"
_FILE = rb"""["']([\w./-]{1,80}\.(?:txt|in|dat|csv|npy))["']"""
_UNUSED = rb"(?ms)//[^\n]*|/\*.*?(?:\*/|\Z)|^[ \t]*# *if.*?(?:^[ \t]*# *endif|\Z)"
_NO_FILE = rb"FileNotFound|NoSuchFile|No such file|ENOENT|\bnot found\."
_DENIED = rb"PermissionError|Permission denied|Operation not permitted|\bEACCES\b|\bEPERM\b"
_DENIED += rb"|Read-only file system"


def diagnose(source: Source, report: Report, secret: bool) -> Diagnosis | None:
    """The reason, if it needs no knowledge of the problem."""
    failure = report.first_failure
    if failure is None:
        return _missing_library(source, report.message.encode(errors="replace"))
    if found := _opens_file(source, report, failure):
        return found
    if failure.verdict == Verdict.RE:
        named = not secret or failure.test.group == SAMPLE
        return _missing_library(source, failure.execution.stderr[-4000:], named) or _denied(failure)
    kept = [result for result in report.tests if result.kept]
    silent = all(r.verdict == Verdict.WA and not r.execution.stdout.strip() for r in kept)
    if silent and report.kind == "program":
        return _no_output(source, function_name(report.problem), failure)
    return None


def _missing_library(source: Source, complaint: bytes, may_name: bool = True) -> Diagnosis | None:
    if not (named := re.search(source.language.missing_library, complaint)):
        return None
    imported = may_name and re.search(_IMPORT % re.escape(named[1][:80]), source.code)
    library = f"The library {imported[1].decode()}" if imported else "A library that you import"
    advice = f"A submission can count on {source.language.libraries}."
    if imported and imported[1] == b"torch":
        advice = "It comes with the judge's torch extra: pip install 'mljudge[torch]'"
    elif isinstance(source.language, Python):
        advice += " To use modules of your own, hand in their folder, with a submission.py in it."
    return Diagnosis("missing-library", f"{library} is not installed for submissions. {advice}")


def _opens_file(source: Source, report: Report, failure: TestResult) -> Diagnosis | None:
    """Without its file, a program says so or, in C and C++, does the same on every test."""
    silent = source.language.name in ("c", "cpp")
    code = re.sub(_UNUSED, b"", source.code) if silent else source.code
    if not (named := re.search(_FILE, code)):
        return None
    if silent:
        outcomes = {(r.verdict, r.execution.stdout) for r in report.tests if r.kept}
        # A file that is named twice is first looked for.
        if len(outcomes) > 1 or code.count(named[0]) > 1:
            return None
    elif not re.search(_NO_FILE, failure.execution.stderr[-2000:]):
        return None
    advice = "Read the test from standard input"
    if report.kind == "function":
        advice = (
            'A function gets the test as arguments; keep your own under if __name__ == "__main__"'
        )
    return Diagnosis("input-file", f"There is no {named[1].decode()} to open. {advice}.")


def _denied(failure: TestResult) -> Diagnosis | None:
    if not re.search(_DENIED, failure.execution.stderr[-2000:]):
        return None
    return Diagnosis(
        "denied",
        "The sandbox denied something that your program tried. A submission reads standard input "
        "and writes standard output: it cannot use other files, the network or new processes.",
    )


def _no_output(source: Source, own: str, failure: TestResult) -> Diagnosis:
    if isinstance(source.language, Python) and (names := _never_called(source.code)):
        # A file that a homework's problems share may hold only the other problems' functions.
        meant = next((name for name in names if name in (own, SOLVE)), None)
        fault = f"defines {meant}() and never calls it" if meant else f"has no function named {own}"
        return Diagnosis(
            "never-called",
            f"Your program prints nothing: it {fault}. Either write {own}() or {SOLVE}(), with the "
            "problem's inputs as its parameters and no code that reads input; or read standard "
            "input, call your function and print the result.",
        )
    hint = " It writes to stderr, which is not judged." * bool(failure.execution.stderr.strip())
    return Diagnosis(
        "no-output", f"Your program prints nothing.{hint} Print the answer to standard output."
    )


def _never_called(code: bytes) -> list[str]:
    if len(code) > 100_000:
        return []
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    definitions = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    outside = (
        n for statement in tree.body if statement not in definitions for n in ast.walk(statement)
    )
    # If the script does call one of its functions, a spare one is not why it is silent.
    if {d.name for d in definitions} & {n.id for n in outside if isinstance(n, ast.Name)}:
        return []
    return [node.name for node in definitions if node.name not in used and not node.decorator_list]
