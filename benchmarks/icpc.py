"""Time `judge run` beside problemtools, on example submissions of ICPC packages.

    python benchmarks/icpc.py [--rounds N] PACKAGE/submissions/FOLDER/FILE ...

Give it a scoring and an interactive package. Both judges get every core and the same time limit.
problemtools keeps nothing between runs. `judge run` is timed with its compile cache emptied, with
only the package's validator in it, and with the submission in it too.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import click
from timing import Command, clean_environment, medians

from mljudge.packages.loading import open_task


def commands(submission: Path, scratch: Path) -> dict[str, Command]:
    """The commands that judge a submission, on a copy of its package that states its time limit."""
    package = submission.parents[2]
    with open_task(str(package)) as task:
        seconds = f"{task.settled().limits.cpu_seconds:g}"
    copy = scratch / package.name
    shutil.copytree(package, copy, symlinks=True)
    for link in copy.rglob("*"):
        if link.is_symlink() and not link.exists():  # A source that its contest shares.
            link.unlink()
            shutil.copy(package / link.relative_to(copy), link)
    (copy / ".timelimit").write_text(seconds)
    draft = Path(shutil.copy(submission, scratch))
    ours = [str(Path(sys.executable).with_name("judge")), "run", str(draft), "-p", str(copy)]
    name = f"{submission.parent.name}/{submission.name}"
    theirs = ["verifyproblem", str(copy), "-p", "submissions", "-s", f"^{re.escape(name)}$"]
    theirs += ["-t", seconds, "-j", str(os.cpu_count())]

    def empty_cache() -> None:
        shutil.rmtree(scratch / "cache", ignore_errors=True)

    def edit() -> None:
        draft.write_bytes(draft.read_bytes() + b"\n")

    status = 0 if submission.parent.name == "accepted" else 1
    return {
        "problemtools": Command(theirs, " OK: "),
        "nothing cached": Command(ours, " passed", empty_cache, status),
        "new submission": Command(ours, " passed", edit, status),
        "unchanged": Command(ours, " passed", status=status),
    }


@click.command(help=__doc__)
@click.argument("submissions", nargs=-1, required=True, type=click.Path(True, path_type=Path))
@click.option("--rounds", default=5, show_default=True)
def main(submissions: tuple[Path, ...], rounds: int) -> None:
    for submission in map(Path.absolute, submissions):
        with tempfile.TemporaryDirectory() as scratch:
            environment = clean_environment(XDG_CACHE_HOME=f"{scratch}/cache")
            times = medians(commands(submission, Path(scratch)), environment, rounds)
        theirs = times.pop("problemtools")
        click.echo(f"{submission.parents[2].name}, {submission.name}: problemtools {theirs:.2f} s")
        for name, seconds in times.items():
            click.echo(f"  judge run, {name}: {seconds:.2f} s, {theirs / seconds:.1f}x")


if __name__ == "__main__":
    main()
