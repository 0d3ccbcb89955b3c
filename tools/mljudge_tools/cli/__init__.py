"""The command line. Each command is the `command` of its own module, loaded only when used."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from mljudge import __version__
from mljudge.errors import JudgeError, UserError
from mljudge.views.text import let_print_anything, printable

COMMANDS = (
    *("run", "stress", "check", "list", "next", "show", "hint", "start", "doctor", "sandbox"),
    *("new", "gen", "validate", "export", "serve", "worker", "submit"),
)
# These clear their temporary files away on termination, as on Ctrl-C.
WRITERS = ("gen", "new", "export", "stress")


class Commands(click.Group):
    """Loads commands lazily, and turns errors into messages and exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            message, status = "interrupted", 130
        except UserError as error:
            message, status = str(error), 2
        except JudgeError as error:
            message, status = f"the judge failed: {error}", 3
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except OSError as error:
            named = error.filename is not None
            message = (
                f"{error.filename}: {error.strerror}" if named else f"the judge failed: {error}"
            )
            status = 2 if named else 3
        except Exception:
            import traceback

            message, status = f"the judge failed:\n{traceback.format_exc()}", 3
        click.echo(f"Error: {printable(message)}", err=True)
        ctx.exit(status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="judge")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """An online judge for numerical and machine-learning problems.

    Exit status: 0 accepted or done, 1 rejected or unsound, 2 a wrong call or file, 3 the judge
    itself failed.
    """
    # The references work on small arrays, where BLAS threads only spin and change last digits.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if ctx.invoked_subcommand in WRITERS:
        import signal

        signal.signal(signal.SIGTERM, signal.default_int_handler)
    if os.environ.get("NO_COLOR"):
        ctx.color = False
    let_print_anything(sys.stdout)
    let_print_anything(sys.stderr)
