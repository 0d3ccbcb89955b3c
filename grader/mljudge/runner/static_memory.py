"""Programs whose static arrays alone are far past the memory limit, and so never start."""

import struct

from mljudge.results import Exceeded, Execution

_PT_LOAD = 1
_RUSTC_GAVE_UP = "tried to allocate more memory than available to compiler"


def claimed_bytes(path: str) -> int:
    """The memory that a 64-bit ELF program claims before its first instruction, or else 0."""
    with open(path, "rb") as file:
        header = file.read(64)
        if not header.startswith(b"\x7fELF\2\1"):
            return 0
        table, size, count = struct.unpack_from("<32xQ14xHH", header)
        file.seek(table)
        segments = [struct.unpack_from("<I36xQ", file.read(size)) for _ in range(count)]
    return sum(length for kind, length in segments if kind == _PT_LOAD)


def broke_the_linker(compiler_output: str) -> bool:
    """Tell whether a compilation failed only for gigabytes of static arrays."""
    if errors := f"\n{compiler_output}".split("\nerror[E")[1:]:
        # rustc builds each static in its own memory.
        return all(error.startswith("0080]") and _RUSTC_GAVE_UP in error for error in errors)
    signs = ("relocation truncated to fit: R_", "error: relocation overflow")
    return "undefined reference" not in compiler_output and any(
        sign in compiler_output for sign in signs
    )


class Job:
    """Stands in for each run of such a program."""

    def result(self) -> Execution:
        words = b"The program's static arrays are larger than the memory limit.\n"
        return Execution(1, Exceeded.MEMORY, b"", words, 0.0, 0.0, None)

    def pid(self) -> int:
        return 0

    def cancel(self) -> None:
        """Nothing is running."""

    close = cancel
