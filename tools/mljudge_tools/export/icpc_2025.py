"""Version 2025-09 of the ICPC format, which BAPCtools reads."""

from mljudge.views.latex_statement import latex
from mljudge_tools.export import icpc, kattis
from mljudge_tools.export.contents import Contents
from mljudge_tools.export.figures import figures_of
from mljudge_tools.export.standalone import SHEBANG, icpc_checker


def files(contents: Contents) -> dict[str, bytes]:
    """The package."""
    package, statement = contents.package, contents.statement
    seconds = float(package.problem.limits.cpu_seconds)
    limits = {"time_limit": seconds}
    if not seconds.is_integer():
        limits["time_resolution"] = seconds  # The limit must be a multiple of it.
    found = {
        "problem.yaml": icpc.problem_yaml(contents, {"problem_format_version": "2025-09"}, limits),
        **icpc.statement_files(statement, "statement"),
        "output_validator/checker.py": icpc_checker(package),
        **icpc.common_files(contents),
    }
    if statement.editorial:
        commands, images = figures_of(statement, statement.editorial, "solution")
        found |= {
            **images,
            "solution/solution.en.tex": latex(statement.editorial, commands).encode(),
        }
    for program in contents.wrong:
        # Here a folder's verdict must hold for every failed test, not only the first.
        verdict, *others = {verdict for _, verdict in contents.failures(program, contents.tests)}
        folder = "rejected" if others else kattis.FOLDERS[verdict]
        found[f"submissions/{folder}/{program.name}.py"] = SHEBANG + program.code.encode()
    return found
