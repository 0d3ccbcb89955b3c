"""Export problems, time that, and put each package through its platform's own tools.

    python benchmarks/platforms.py [SLUG ...] [--check NAME ...]

It runs one process at a time; .ci/platforms installs the tools. The exit status is 1 if any tool
reports an error or a warning.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from mljudge.packages import catalog
from mljudge_tools.export.destination import short_name
from mljudge_tools.export.formats import FORMATS

JUDGE = [sys.executable, "-m", "mljudge_tools"]
# Each check's format, and the commands to run inside the exported folder.
CHECKS: dict[str, tuple[str, list[list[str]]]] = {
    "verifyproblem": ("kattis", [["verifyproblem", "--werror", "."]]),
    "bapctools": ("icpc-2025", [["bt", verb, "--no-bar", "-j1"] for verb in ("validate", "run")]),
    "load-back": ("kattis", [[*JUDGE, "validate", "-j1", "."]]),
}
TIMINGS = {f"time-{name}": (name, list[list[str]]()) for name in FORMATS}


def passes(command: list[str], folder: Path) -> bool:
    """Run a command, and show its output if it fails."""
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        click.echo(done.stdout)
    return not done.returncode


@click.command(help=__doc__)
@click.argument("slugs", nargs=-1)
@click.option("--check", "names", multiple=True, type=click.Choice([*CHECKS, *TIMINGS]))
@click.option("--seed", default="sweep", show_default=True)
def main(slugs: tuple[str, ...], names: tuple[str, ...], seed: str) -> None:
    failed = 0
    for slug in slugs or catalog.slugs():
        for name in names or CHECKS:
            format_name, commands = (CHECKS | TIMINGS)[name]
            with tempfile.TemporaryDirectory() as scratch:
                # The tools get their default settings, and leave nothing behind.
                os.environ["XDG_CONFIG_HOME"] = os.environ["TMPDIR"] = scratch
                folder = Path(scratch, short_name(slug))
                export = [*JUDGE, "export", slug, "-f", format_name, "-o", str(folder)]
                start = time.perf_counter()
                good = passes([*export, "--seed", seed], Path.cwd())
                elapsed = time.perf_counter() - start
                good = good and all(passes(command, folder) for command in commands)
            failed += not good
            click.echo(f"{slug:24} {name:16} {'ok' if good else 'FAILED':7} export {elapsed:.2f} s")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
