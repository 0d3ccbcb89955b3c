"""Fuzz the checker and the reading of test files: python FILE -max_total_time=60"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mljudge"]):
    from mljudge.errors import PackageError, UserError
    from mljudge.packages import catalog
    from mljudge.packages.native.outside_tests import load_tests
    from mljudge.values.checking import BadAnswer

PACKAGES = catalog.packages()
SAMPLES = [package.tests()[0] for package in PACKAGES]
SCRATCH = tempfile.TemporaryDirectory()


def spliced(original, provider):
    """A real file with some of its numbers replaced by the fuzzer's bytes."""
    tokens = original.split()
    for _ in range(provider.ConsumeIntInRange(0, 4)):
        at = provider.ConsumeIntInRange(0, len(tokens) - 1)
        tokens[at] = provider.ConsumeBytes(provider.ConsumeIntInRange(0, 12))
    return b" ".join(tokens)


def one_input(data):
    provider = atheris.FuzzedDataProvider(data)
    which = provider.ConsumeIntInRange(0, len(PACKAGES) - 1)
    package, sample = PACKAGES[which], SAMPLES[which]
    output, answer = (spliced(sample.answer(), provider) for _ in range(2))
    with suppress(BadAnswer):
        package.checker.judge(lambda: package.parse(sample.input()), answer, output)
    package.check(sample, output)

    Path(SCRATCH.name, "a.in").write_bytes(spliced(sample.input(), provider))
    Path(SCRATCH.name, "a.ans").write_bytes(answer)
    try:
        load_tests(package, SCRATCH.name)
    except PackageError:
        raise  # A bundled problem has an answer for every valid input.
    except UserError:
        pass


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
