"""The `judge` command's entry point."""

import atexit
import gc
import os
import sys


def main() -> None:
    """Run the command line."""
    _fill_closed_streams()
    try:
        if sys.argv[1:2] in (["serve"], ["worker"]):
            _run_command()
        else:
            _run_in_a_hurry()
    except KeyboardInterrupt:  # It came before the command line was loaded.
        sys.exit(130)


def _fill_closed_streams() -> None:
    """Keep the next file that is opened from taking the place of a closed standard stream."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115


def _run_command() -> None:
    from mljudge_tools.cli import cli

    cli(prog_name="judge")


def _run_in_a_hurry() -> None:
    """Starting and ending are most of a short command, so collect less and take nothing apart."""
    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    statuses: list[int] = []
    atexit.register(_end_at_once, statuses)  # The first to be registered is the last to run.
    if sys.argv[1:2] == ["run"]:
        from mljudge.runner import launch

        launch.start_early(sys.argv[2:])
        atexit.register(launch.stop_early)
    try:
        _run_command()
    except SystemExit as request:
        if isinstance(request.code, int):
            statuses.append(request.code)
        raise


def _end_at_once(statuses: list[int]) -> None:
    for status in statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
