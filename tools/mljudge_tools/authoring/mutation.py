"""Mutate the reference mechanically, and see whether the stored tests notice."""

import ast
import copy
import math
import os
import warnings
from collections.abc import Iterable, Iterator
from itertools import repeat

from mljudge.packages.native.package import Package
from mljudge.problem import Corners
from mljudge.values.text import write
from mljudge.views.text import excerpt
from mljudge_tools.authoring.corner_tests import declared, fairness
from mljudge_tools.authoring.data_checks import Parsed
from mljudge_tools.authoring.findings import Check
from mljudge_tools.authoring.probing import Formula

CAUGHT_SHARE = 0.98
WATCHED_BYTES = 50_000  # Every value computed from a longer input may not fit in memory.
_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
_PAIRS = [("max", "min"), ("maximum", "minimum"), ("argmax", "argmin"), ("sum", "mean")]
_PAIRS += [("tril", "triu"), ("zeros", "ones"), ("zeros_like", "ones_like"), ("sin", "cos")]
_NAMES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    """Swapped operators, operands, axes and constants, and dropped terms."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, new(), right) for new in _OPERATORS.get(type(op), []))
            if isinstance(op, ast.Sub | ast.Div | ast.MatMult):
                yield ast.BinOp(right, op, left)
            yield from (left, right)
        case ast.AugAssign(target, op, value):
            yield from (ast.AugAssign(target, new(), value) for new in _OPERATORS.get(type(op), []))
            yield ast.Pass()
        case ast.Compare(left, [test], rest):
            yield from (ast.Compare(left, [new()], rest) for new in _OPERATORS.get(type(test), []))
        case ast.UnaryOp(ast.USub() | ast.Not(), operand):
            yield operand
        case ast.Constant(bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(int(whole)):
            yield from (ast.Constant(whole + 1), ast.Constant(whole - 1))
        case ast.Constant(float(real)):
            yield from map(ast.Constant, (real * 10, real / 2) if real else (1.0,))
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(value, name) if name in _NAMES:
            yield ast.Attribute(value, _NAMES[name], ast.Load())
        case ast.Call(ast.Name() | ast.Attribute(ast.Name("np")), [argument], []):
            yield argument


def mutants(formula: Formula) -> Iterator[str]:
    """Make each distinct change in turn, and name its function and its changed line."""
    for top in formula.tops:
        original = ast.unparse(top).split("\n")
        seen = {tuple(original)}
        for parent, field, at, node in _slots(top):
            for variant in _variants(node):
                _put(parent, field, at, copy.copy(variant))
                if (lines := tuple(ast.unparse(top).split("\n"))) not in seen:
                    seen.add(lines)
                    line = next(new for new, old in zip(lines, original) if new != old)
                    yield f"{getattr(top, 'name', 'module')}: {line.strip()}"
                _put(parent, field, at, node)


def _slots(parent: ast.AST) -> Iterator[tuple[ast.AST, str, int | None, ast.AST]]:
    for field, value in ast.iter_fields(parent):
        if field not in ("annotation", "returns"):
            for at, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
                if isinstance(node, ast.AST):
                    yield parent, field, at, node
                    yield from _slots(node)


def _put(parent: ast.AST, field: str, at: int | None, node: ast.AST) -> None:
    if at is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[at] = node


class _Turns:
    """Counts the turns of a formula's loops that need not end, and fails a run past the most."""

    def __init__(self, formula: Formula) -> None:
        self._formula, self.taken, self.most = formula, 0, math.inf
        for node in (node for top in formula.tops for node in ast.walk(top)):
            if isinstance(node, ast.While) or (
                isinstance(node, ast.For) and "count(" in ast.unparse(node.iter)
            ):
                node.body[:0] = ast.parse("_turn()").body

    def _turn(self) -> None:
        self.taken += 1
        if self.taken > self.most:
            raise TimeoutError

    def outputs(self, tests: Parsed, usual: Iterable[float]) -> Iterator[bytes]:
        """What the formula, as it now is, prints on each test."""
        solution = self._formula.solution(_turn=self._turn)
        for (_, values), turns in zip(tests, usual):
            self.taken, self.most = 0, 4 * turns + 16
            yield solution.printed(values)


def _fate(package: Package, outputs: Iterator[bytes], tests: Parsed) -> str:
    for test, _ in tests:
        try:
            output = next(outputs)
        except Exception:
            return "crashed"
        if not package.check(test, output).accepted:
            return "wrong"
    return "survived"


def check_mutants(package: Package, tests: Parsed) -> Check:
    """The tests catch nearly every mutant that mistakes.py's EQUIVALENT does not explain."""
    path = package.reference_path("mistakes")
    equivalent = package.run(path).get("EQUIVALENT", {}) if os.path.isfile(path) else {}
    with warnings.catch_warnings(action="ignore"):
        turns = _Turns(formula := Formula(package.solution()))
        usual = [turns.taken for _ in turns.outputs(tests, repeat(math.inf))]
        fates = [
            (key, _fate(package, turns.outputs(tests, usual), tests)) for key in mutants(formula)
        ]
    survivors = [key for key, fate in fates if fate == "survived"]
    unexplained = [key for key in survivors if key not in equivalent]
    total = len(fates) - len(survivors) + len(unexplained)
    caught = total - len(unexplained)
    crashed = sum(fate == "crashed" for _, fate in fates)
    faults = [
        f"listed as equivalent, but not a survivor: {key}" for key in equivalent.keys() - survivors
    ]
    note = f"{caught} of {total} caught ({crashed} by a crash); {len(fates) - total} equivalent"
    gaps = [f"survives: {key}" for key in unexplained]
    return Check("mutants", note, faults + gaps * (caught < CAUGHT_SHARE * total), gaps=gaps)


def check_guards(package: Package, tests: Parsed) -> Check | None:
    """The tests catch each guard that the survey of corners can tell from the reference."""
    if any(field.metric for field in package.problem.outputs):
        return None  # Any method will do, so the reference's is nothing to guard.
    from mljudge_tools.authoring.corner_search import Search

    cases = declared(package) or [(package.problem.groups[-1].name, Corners())]
    searches = [Search(fairness(package, group), case) for group, case in cases]
    guards, exposed = searches[0].guards, searches[0].levels
    for search in searches:
        search.survey()
        exposed = exposed.clip(search.levels)
    watched = (guards.trial(values) for test, values in tests if len(test.input()) < WATCHED_BYTES)
    trials = sorted(filter(None, watched), key=lambda trial: trial.cost)
    left = exposed
    for trial in trials:
        left = left * ~trial.settle(left)
    # Guards that are tried together may hide each other, so each survivor is tried alone.
    missed: list[int] = left.nonzero()[0].tolist()
    survivors = [at for at in missed if not any(t.fails([at], left) for t in trials)]
    gaps = [f"survives: {guards.key(at, left[at])}" for at in survivors]
    if gaps:
        gaps.insert(0, "add Corners(16) to a group, or raise its count, and run `judge gen`")
    for name, values in filter(None, (search.is_fair.disputed for search in searches)):
        data = excerpt(write(package.problem.inputs, values))
        gaps.append(f"{name}.py and the reference disagree on the corner {data}")
    total, tried = (exposed > 0).sum(), sum(search.considered for search in searches)
    note = f"{total - len(survivors)} of {total} caught; "
    note += f"{len(exposed) - total} equivalent, as none of {tried} corners tells them apart"
    return Check("guards", note, [], gaps=gaps)
