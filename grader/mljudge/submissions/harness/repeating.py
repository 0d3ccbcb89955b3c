"""Run a whole program on several inputs, one after the other."""

from __future__ import annotations

import io
import marshal
import sys
import time

from mljudge.submissions.harness.watching import new_module


class _Output(io.BytesIO):
    def close(self) -> None:
        """What was written is still needed."""


def run_on_each(compiled: bytes, cpu_seconds: float) -> None:
    """Write each run's microseconds and output, as a length and that many bytes.

    No run begins after `cpu_seconds`, so that a slow program stays within the limit of one test.
    """
    code, streams = marshal.loads(compiled), (sys.stdin, sys.stdout)
    sys.argv[0] = code.co_filename
    due = time.process_time() + cpu_seconds
    for data in marshal.loads(sys.stdin.buffer.read()):
        output, began = _Output(), time.process_time()
        if began > due:
            return
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "utf-8")
        sys.stdout = io.TextIOWrapper(output, "utf-8")
        try:
            new_module("__main__", code)
        except SystemExit as request:
            if not (request.code is None or request.code is False or repr(request.code) == "0"):
                raise
        sys.stdout.flush()
        sys.stdin, sys.stdout = streams
        spent, printed = 1e6 * (time.process_time() - began), output.getvalue()
        sys.stdout.buffer.write(b"%d %d\n%b" % (spent, len(printed), printed))
