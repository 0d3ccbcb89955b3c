"""The `judge` command's entry point."""

import gc
import os
import sys


def main() -> None:
    """Run the command line."""
    _fill_closed_streams()
    try:
        if sys.argv[1:2] == ["run"]:
            _run_in_a_hurry()
        else:
            _run_command()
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
    """Start-up is most of `judge run`: boot the fork server meanwhile, and skip the shutdown."""
    from mljudge.runner import launch

    launch.start_early(sys.argv[2:])
    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    try:
        _run_command()
    except SystemExit as request:
        status = request.code
    else:
        status = 0
    finally:
        launch.stop_early()
    if not isinstance(status, int):
        sys.exit(status)
    for stream in sys.stdout, sys.stderr:
        stream.flush()
    os._exit(status)
