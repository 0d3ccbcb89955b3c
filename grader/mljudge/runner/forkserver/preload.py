"""Which modules the server imports once, so that no run has to.

Preloading happens before confinement, so only modules named here are ever loaded. Any other
import still works, inside the run and on its clock.
"""

_MODULES = """
    abc array ast asyncio atexit base64 bisect cmath collections collections.abc concurrent.futures
    contextlib copy csv ctypes dataclasses datetime decimal enum fileinput fractions functools
    graphlib hashlib heapq inspect io itertools json logging math numbers operator pathlib pickle
    pprint queue random re signal statistics string struct textwrap threading time traceback types
    typing warnings weakref __future__
    numpy numpy.fft numpy.lib.stride_tricks numpy.linalg numpy.ma numpy.polynomial numpy.random
    numpy.testing numpy.typing numpy.*
    scipy scipy.linalg scipy.optimize scipy.signal scipy.sparse scipy.spatial scipy.special
    scipy.stats torch
"""
# Parts that a library imports on first use, and the words that give that use away.
_LAZY_PARTS = {
    "numpy.ma": "unique median quantile percentile isin( in1d set1d setdiff union1d intersect1d",
    "numpy.lib._datasource": "loadtxt genfromtxt savetxt",
    "gzip": "loadtxt genfromtxt savetxt",
    "bz2": "loadtxt genfromtxt savetxt",
    "lzma": "loadtxt genfromtxt savetxt",
}
_LAZY_TORCH_PARTS = {
    "torch._dynamo": "optim torch.func .func. vmap jacrev jacfwd hessian checkpoint deterministic",
    "torch.fx.experimental.symbolic_shapes": "backward( grad( autograd broadcast_shapes attention"
    " Attention Transformer unravel_index distributions",
}
HEAVY = ("numpy", "scipy", "torch")
# What a warm interpreter always has. None of these does anything after a fork.
COMMON = ("bisect", "collections", "functools", "heapq", "itertools", "math", "re", "typing")


def modules_for(code: bytes) -> list[str]:
    """Name the modules worth preloading for this source. A wrong guess only costs time."""
    text = code.decode(errors="replace")
    imported = _imported(text)
    libraries = {name.partition(".")[0] for name in imported}
    chosen = []
    for module in _MODULES.split():
        library, _, part = module.rpartition(".")
        is_attribute = library in libraries and f".{part}." in text
        if module in imported or module in libraries or is_attribute:
            chosen.append(module)
    for library, parts in (("numpy", _LAZY_PARTS), ("torch", _LAZY_TORCH_PARTS)):
        if library in libraries:
            chosen += [
                name for name, words in parts.items() if any(w in text for w in words.split())
            ]
    return chosen


def _imported(text: str) -> set[str]:
    """Return the dotted names in import statements, without the time that parsing would take."""
    names = set()
    for line in text.splitlines():
        if "import" in line:
            line = line.partition("#")[0]
            for mark in ",;:()'\"\ufeff":
                line = line.replace(mark, " ")
            words = line.replace("*", " *").split()
            names.update(words)
            if words[:1] == ["from"]:
                names.update(f"{words[1]}.{word}" for word in words[3:])
    return names


def load(modules: list[str]) -> None:
    """Import the modules. One that fails is left for the run to import, and to report."""
    for name in modules:
        try:
            module = name.removesuffix(".*")
            __import__(module, fromlist=["*"] if module != name else [])
        except Exception:
            continue
