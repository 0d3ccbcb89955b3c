"""Runs programs under limits and reports what happened. `Program` is the way in.

The names below load on first use, so that the fork server can be started, and can import its own
modules, without paying for the judge's.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mljudge.runner.program import Program
    from mljudge.runner.source import CompileError, Source, read_source
    from mljudge.runner.templates import warm

__all__ = ["CompileError", "Program", "Source", "read_source", "warm"]
_HOMES = {"Program": "program", "warm": "templates"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(__import__(f"{__name__}.{_HOMES.get(name, 'source')}", fromlist=[name]), name)
