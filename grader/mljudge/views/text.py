"""Make a submission's bytes safe and short enough to show."""

import sys


def let_print_anything(stream: object) -> None:
    """Have a standard stream take every character."""
    if reconfigure := getattr(stream, "reconfigure", None):
        # Windows would write to a pipe or a file in a code page that lacks most of mathematics.
        reconfigure(
            encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace"
        )


def printable(text: str | bytes) -> str:
    """Text with control characters and bytes that are not UTF-8 written as escapes."""
    if isinstance(text, bytes):
        text = text.decode("utf-8", "backslashreplace")
    return "".join(
        char if char.isprintable() or char in "\n\t" else ascii(char)[1:-1]
        for char in text.replace("\r\n", "\n")
    )


def excerpt(data: str | bytes, lines: int = 6, width: int = 100, tail: bool = False) -> str:
    """The first or last lines, printable, each cut to `width`."""
    room = 64 * 1024
    rows = printable(data[-room:] if tail else data[:room]).rstrip("\n").split("\n")
    shown = [row[: width - 4] + " ..." if len(row) > width else row for row in rows]
    if len(shown) > lines:
        shown = ["...", *shown[-lines:]] if tail else [*shown[:lines], "..."]
    return "\n".join(shown)


def seconds(value: float) -> str:
    """A duration in the unit that suits it."""
    return f"{value * 1000:.0f} ms" if value < 0.9995 else f"{value:.2f} s"


def megabytes(value: int) -> str:
    """An amount of memory."""
    return f"{value / (1 << 20):.1f} MiB"


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 test" or "2 tests"."""
    return f"{number} {noun}{'s' * (number != 1)}"
