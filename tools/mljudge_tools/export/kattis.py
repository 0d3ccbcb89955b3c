"""The legacy ICPC format, which Kattis and problemtools read."""

from mljudge.results import Verdict
from mljudge_tools.authoring.program_checks import TIME_FACTOR
from mljudge_tools.export import icpc
from mljudge_tools.export.contents import Contents
from mljudge_tools.export.standalone import SHEBANG, icpc_checker

COMPILED_FACTOR = 10
FOLDERS = {Verdict.WA: "wrong_answer", Verdict.RE: "run_time_error"}


def files(contents: Contents) -> dict[str, bytes]:
    """The package. The format derives the time limit from the slowest accepted submission."""
    package = contents.package
    # Validation holds right solutions to TIME_FACTOR, so the derived limit stays within ours. One
    # that is derived from compiled programs alone must leave room for the other languages.
    in_python = any(source.language.name == "python" for source in contents.right)
    limits = {"time_multiplier": TIME_FACTOR if in_python else COMPILED_FACTOR}
    found = {
        "problem.yaml": icpc.problem_yaml(contents, {"validation": "custom"}, limits),
        ".timelimit": f"{package.problem.limits.cpu_seconds:g}\n".encode(),
        **icpc.statement_files(contents.statement, "problem_statement"),
        "output_validators/checker/checker.py": icpc_checker(package),
        **icpc.common_files(contents),
    }
    for program in contents.wrong:
        _, verdict = next(contents.failures(program, contents.tests))
        found[f"submissions/{FOLDERS[verdict]}/{program.name}.py"] = SHEBANG + program.code.encode()
    return found
