"""The `judge` command's entry point."""


def main() -> None:
    """Run the command line."""
    from mljudge_tools.cli import cli

    cli(prog_name="judge")
