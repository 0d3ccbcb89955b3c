"""Small changes to a program, the likeliest cures first.

Each change has a cost: roughly, how surprising it would be as the cure. Costs add like negative
logarithms of chances, so a statement's distance from the evidence is simply added.
"""

import ast
import heapq
from collections.abc import Iterator

from mljudge.diagnosis.locate.code import Edit, own_nodes
from mljudge.diagnosis.locate.edits import additions, calls, expressions, statements
from mljudge.diagnosis.locate.edits.workbench import Workbench
from mljudge.diagnosis.locate.suspicion import Suspicion

MOST_STATEMENTS = 120


def ranked(suspicion: Suspicion, count: int) -> dict[Edit, float]:
    """The cheapest edits with their costs, in order."""
    study = suspicion.study
    bench, costs = Workbench(study), dict[Edit, float]()
    nearest = sorted(suspicion.distances.items(), key=lambda item: item[1])[:MOST_STATEMENTS]
    ceiling = 99.0
    for statement, distance in nearest:
        for cost, edit in _edits(bench, statement, ceiling - distance):
            changes = edit.text != study.code.text[edit.start : edit.end]
            if changes and cost + distance < costs.get(edit, ceiling):
                costs[edit] = cost + distance
        if len(costs) > 2 * count:
            costs = dict(heapq.nsmallest(count, costs.items(), key=lambda item: item[1]))
            ceiling = max(costs.values())
    return dict(sorted(costs.items(), key=lambda item: item[1])[:count])


def _edits(bench: Workbench, statement: ast.stmt, room: float) -> Iterator[tuple[float, Edit]]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return
    bench.enter(statement)
    yield from statements.edits(bench, statement)
    for node in own_nodes(statement):
        if not isinstance(node, ast.expr) or bench.is_callee(node):
            continue
        options = [*expressions.options(bench, node)]
        if isinstance(node, ast.Call):
            options += calls.options(bench, node)
        if room > additions.LEAST_COST:
            options += additions.options(bench, node)
        lead = bench.lead(node)
        for cost, text in options:
            if cost + lead < room:
                yield cost + lead, bench.replacing(node, text)
