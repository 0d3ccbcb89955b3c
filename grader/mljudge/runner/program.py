"""A program that is ready to run on many inputs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Generator, Iterable, Mapping, Sequence

from mljudge.results import Exceeded, Execution, Limits
from mljudge.runner.source import CompileError, Source


class Program:
    """Runs Python as plain subprocesses; `sandbox` and `jobs` have no effect yet."""

    def __init__(
        self,
        source: Source,
        limits: Limits,
        *,
        jobs: int | None = None,
        sandbox: bool = True,
        user: int | None = None,
    ) -> None:
        self.source, self.limits = source, limits
        self._folder = tempfile.TemporaryDirectory()
        for name, data in ((source.name, source.code), *source.extra):
            with open(os.path.join(self._folder.name, os.path.basename(name)), "wb") as file:
                file.write(data)

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._folder.cleanup()

    def run(self, input: bytes | str) -> Execution:
        try:
            compile(self.source.code, self.source.name, "exec")
        except SyntaxError as error:
            raise CompileError(f"SyntaxError: {error}") from None
        if isinstance(input, str):
            with open(input, "rb") as file:
                input = file.read()
        start = time.monotonic()
        try:
            done = subprocess.run(
                [sys.executable, os.path.basename(self.source.name)],
                input=input,
                capture_output=True,
                cwd=self._folder.name,
                timeout=self.limits.wall_seconds,
            )
        except subprocess.TimeoutExpired:
            return Execution(-9, Exceeded.WALL, b"", b"", None, time.monotonic() - start, None)
        elapsed = time.monotonic() - start
        return Execution(done.returncode, None, done.stdout, done.stderr, None, elapsed, None)

    def run_all(self, inputs: Iterable[bytes | str]) -> Generator[Execution, None, None]:
        for input in inputs:
            yield self.run(input)

    def run_with_files(
        self, input: bytes | str, args: Sequence[str], files: Mapping[str, bytes | str]
    ) -> tuple[Execution, dict[str, bytes]]:
        """Run once with arguments, in a folder that holds `files` and a writable `feedback/`.

        `files` maps plain names to contents, or to paths that the judge copies. Arguments name
        them relatively: `run_with_files(output, ["in", "ans", "feedback/"], {"in": …, "ans": …})`.
        Returns the execution and the files left in `feedback/`, by name.
        """
        raise NotImplementedError
