"""Fuzz the reading of notebooks and zips: python FILE -max_total_time=60 -timeout=10

No code of a submission is run. Anything but a UserError or a CompileError is a fault.
"""

import io
import json
import sys
import zipfile
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["mljudge"]):
    from mljudge.errors import UserError
    from mljudge.packages import catalog
    from mljudge.packages.task import package_task
    from mljudge.runner import CompileError
    from mljudge.submissions.files import source_of
    from mljudge.submissions.preparing import prepare

TASK = package_task(catalog.find("layernorm"))
CELLS = """\
!pip install numpy
import numpy as np, helpers; from math import *
===%%writefile helpers.py
EPS = 1e-5
===%%time
class Norm: pass
@add_to(Norm)
def run(self, x):
    global CALLS
    return (x - x.mean()) / sqrt(x.var() + helpers.EPS)
===def solve(x: "np.ndarray", *, n=0):
    '''A text.'''
    %time y = Norm().run(x)
    return y
if __name__ == "__main__": solve?
"""
NAMES = ["hw/submission.py", "hw/helpers.py", "hw/layernorm.ipynb", "layernorm.cpp", "a/b/main.py"]
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def spliced(original, provider):
    """A text or a file, with a few of its stretches replaced by the fuzzer's."""
    consume = provider.ConsumeUnicode if isinstance(original, str) else provider.ConsumeBytes
    for _ in range(provider.ConsumeIntInRange(0, 3)):
        at = provider.ConsumeIntInRange(0, len(original))
        end = at + provider.ConsumeIntInRange(0, 12)
        original = original[:at] + consume(provider.ConsumeIntInRange(0, 12)) + original[end:]
    return original


def notebook(provider):
    texts = spliced(CELLS, provider).split("===")
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in texts]
    metadata = {"kernelspec": {"language": "python"}}
    return spliced(json.dumps({"cells": cells, "metadata": metadata}).encode(), provider)


def archive(provider):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", provider.PickValueInList(METHODS)) as file:
        for name in NAMES:
            if provider.ConsumeBool():
                module = spliced(CELLS.rpartition("===")[2].encode(), provider)
                data = notebook(provider) if name.endswith(".ipynb") else module
                name = spliced(name, provider).encode(errors="replace").decode()
                file.writestr(zipfile.ZipInfo(name or "a"), data, file.compression)
    return spliced(buffer.getvalue(), provider)


def one_input(data):
    provider = atheris.FuzzedDataProvider(data)
    among = provider.ConsumeBool()
    name, make = provider.PickValueInList([("a.ipynb", notebook), ("a.zip", archive)])
    handed_in = make(provider)
    with suppress(UserError, CompileError):
        prepare(source_of(name, handed_in), TASK, among)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
