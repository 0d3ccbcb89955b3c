"""A judge for numerical and machine-learning problems.

    mljudge.show("adam")
    mljudge.check(solve, "adam")

Both load on first use, so that importing this package costs nothing.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mljudge.interactive import check, show

__all__ = ["check", "show"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(__import__(f"{__name__}.interactive", fromlist=[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
