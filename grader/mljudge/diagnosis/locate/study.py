"""One traced run of a wrong program, and how much each of its statements is to be suspected."""

import ast
import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from mljudge.diagnosis.locate.code import FUNCTIONS, Code, called, own_nodes
from mljudge.diagnosis.locate.inside.recording import INFINITE, NOT_A_NUMBER
from mljudge.diagnosis.locate.lab import Kind, Trace
from mljudge.diagnosis.locate.probes import Probe
from mljudge.diagnosis.locate.truth import Comparison, Numbers, Truth

# A statement's distance from the evidence. At 0 it makes the first wrong value from right ones.
LATER_LOSS, DOWNSTREAM, FEEDS, FEEDS_RIGHT, CLEARED_ELSEWHERE = 0.6, 0.8, 0.7, 2.2, 1.2
ORDINARY, ONLY_READS, NOT_REACHED = 4.0, 6.0, 6.5
_PRINTS = "print", "write", "writelines", "savetxt"


class Study:
    """`losses` are the first steps that make a lost value from values that are not lost."""

    def __init__(self, code: Code, probe: Probe, trace: Trace, truth: Truth) -> None:
        self.code, self.probe, self.trace, self.truth = code, probe, trace, truth
        self.steps = trace.steps
        self.comparison = Comparison(self.steps, truth.known)
        self.own = Numbers(number for step in self.steps for number in step.numbers)
        self.kinds: dict[ast.AST, Kind] = {code.nodes[at]: k for at, k in trace.kinds.items()}
        self._statements = {s: code.statement(code.nodes[s]) for s in {s.site for s in self.steps}}
        self.lost = self._lost_that_matter()
        lost = set(self.lost)
        self.losses = [at for at in self.lost if lost.isdisjoint(self.steps[at].operands)]

    def node(self, step: int) -> ast.AST:
        """The expression of a step."""
        return self.code.nodes[self.steps[step].site]

    def _lost_that_matter(self) -> list[int]:
        """The lost steps that a wrong output was made from, or all if that cannot be told."""
        steps, lost = self.steps, self.comparison.lost
        wrong = Numbers(self._wrong_numbers())
        leads = [False] * len(steps)
        found = iter(wrong.find([number for step in steps for number in step.numbers]).tolist())
        for at, step in enumerate(steps):
            leads[at] = max([next(found) for _ in step.numbers]) >= 0 and lost[at]
        if not any(leads):
            return [at for at in range(len(steps)) if lost[at]]
        for at in reversed(range(len(steps))):
            for operand in steps[at].operands if leads[at] else ():
                leads[operand] = lost[operand]
        return [at for at in range(len(steps)) if leads[at]]

    def _wrong_numbers(self) -> Iterator[float]:
        """The program's own numbers that are nearest to the wrong ones that it prints."""
        import numpy as np

        output, rule = self.trace.output or b"", self.probe.package.problem.rule
        own = np.array([0.0, *(number for step in self.steps for number in step.numbers)])
        words = output.split()
        misses = [at for at in self.probe.misses(output) if at < len(words)]
        for at in misses[:: len(misses) // 200 + 1]:
            if words[at].lstrip(b"+-") in (b"nan", b"inf"):
                yield NOT_A_NUMBER if words[at].endswith(b"n") else INFINITE
            elif words[at].translate(None, b"+-.e").isdigit():
                printed = float(words[at])
                nearest = float(own[np.abs(own - printed).argmin()])
                if printed and abs(nearest - printed) <= rule.margin(printed):
                    yield nearest

    @cached_property
    def has_answer(self) -> bool:
        """Whether the program computes every real of the answer, wherever it then puts them."""
        from mljudge.diagnosis.locate.inside.recording import reals_in

        wanted = reals_in([output.flat for output in self.truth.outputs])
        return len(wanted) > 1 and self.own.hold(wanted)

    @cached_property
    def missing(self) -> list[int]:
        """The reference's steps that the program never makes, nor anything that follows from them."""
        lost = Comparison(self.truth.steps, self.own).lost
        inputs = set(self.truth.inputs)
        steps = enumerate(self.truth.steps)
        return [at for at, step in steps if lost[at] and not inputs.issuperset(step.numbers)]

    @cached_property
    def _made(self) -> dict[ast.stmt, Counter[str]]:
        """How many of each statement's steps are inputs, right, detours and lost."""
        found: dict[ast.stmt, Counter[str]] = defaultdict(Counter)
        inputs, comparison = set(self.truth.inputs), self.comparison
        for step, right, detour in zip(self.steps, comparison.right, comparison.detour):
            read = inputs.issuperset(step.numbers)
            fate = "input" if read else "right" if right else "detour" if detour else "lost"
            found[self._statements[step.site]][fate] += 1
        return found

    @cached_property
    def crashed_at(self) -> list[ast.AST]:
        """The expression or statement under way in each frame of a crash, innermost first."""
        found: list[ast.AST] = []
        for line, last, column, end in self.trace.crash.frames if self.trace.crash else ():
            statement = self.code.statement_at(line)
            nodes = [node for node in own_nodes(statement) if isinstance(node, ast.expr)]
            # A method's call may be placed at its name alone.
            ending = [n for n in nodes if (n.end_lineno, n.end_col_offset) == (last, end)]
            whole = [n for n in ending if (n.lineno, n.col_offset) <= (line, column)]
            found.append(whole[-1] if whole else statement)
        return found

    @cached_property
    def distances(self) -> dict[ast.stmt, float]:
        """Each statement's distance from the evidence: the nearer, the likelier it is at fault."""
        reached = {self.code.statement(node) for node in self.kinds}
        found = {}
        for statement in self.code.statements:
            silent = isinstance(statement, ast.Break | ast.Continue | ast.Pass | ast.Assign)
            ran = statement in reached or (silent and self.code.parent[statement] in reached)
            only_reads = set(self._made[statement]) == {"input"}
            found[statement] = ONLY_READS if only_reads else ORDINARY if ran else NOT_REACHED
        for statement, distance in self.near.items():
            found[statement] = min(found[statement], distance + 2 * (found[statement] > ORDINARY))
        return found

    @cached_property
    def near(self) -> dict[ast.stmt, float]:
        """The distances of the statements that the evidence leads to."""
        found: dict[ast.stmt, float] = {}

        def reach(statement: ast.stmt, distance: float) -> None:
            found[statement] = min(found.get(statement, distance), distance)

        seeds = list(self._seeds())
        for distance, node, callers in seeds:
            reach(self.code.statement(node), distance)
        for statement, distance in [*self._feeding(seeds), *self._downstream()]:
            reach(statement, distance)
        return found

    def _seeds(self) -> Iterator[tuple[float, ast.AST, list[int]]]:
        """Where the trouble shows first: each with its distance, and the lines that called it."""
        lines = [getattr(node, "lineno", 1) for node in self.crashed_at]
        for depth, node in enumerate(self.crashed_at):
            yield FEEDS * depth, node, lines[depth + 1 :]
        if self.trace.crash:
            return
        for at, distance in self._first_losses.items():
            step, trusted = self.steps[at], self._is_trusted(at)
            yield distance + CLEARED_ELSEWHERE * trusted, self.node(at), step.callers
            for depth, line in enumerate(step.callers[:trusted]):
                lead = CLEARED_ELSEWHERE * (depth + 1 < trusted)
                yield distance + lead, self.code.statement_at(line), step.callers[depth + 1 :]
        if self.has_answer or not self.losses:
            late = 0 if self.has_answer else FEEDS
            yield from ((late, one, []) for one in self._giving_out())

    @cached_property
    def _first_losses(self) -> dict[int, float]:
        """The first loss of each site and caller, with its distance."""
        firsts: dict[tuple[int, ...], int] = {}
        for at in self.losses:
            firsts.setdefault((self.steps[at].site, *self.steps[at].callers), at)
        lines = list(dict.fromkeys(self._place(at) for at in firsts.values()))
        late = FEEDS * self.has_answer
        return {
            at: late + LATER_LOSS * min(lines.index(self._place(at)), 3)
            for at in list(firsts.values())[:12]
        }

    def _place(self, step: int) -> tuple[object, ...]:
        return self._statements[self.steps[step].site], *self.steps[step].callers

    @cached_property
    def _sound_callers(self) -> dict[int, set[tuple[int, ...]]]:
        """For each site, the chains of callers under which it never makes a lost value."""
        chains: dict[int, dict[tuple[int, ...], bool]] = defaultdict(dict)
        for step, lost in zip(self.steps, self.comparison.lost):
            chain = tuple(step.callers)
            chains[step.site][chain] = chains[step.site].get(chain, True) and not lost
        return {site: {c for c, sound in one.items() if sound} for site, one in chains.items()}

    def _is_trusted(self, at: int) -> int:
        """How many calls up the blame goes, because the helpers below are right for other callers."""
        step = self.steps[at]
        depths = [
            next((n for n, (a, b) in enumerate(zip(chain, step.callers), 1) if a != b), 0)
            for chain in self._sound_callers[step.site]
        ]
        return max(depths, default=0)

    def _giving_out(self) -> Iterator[ast.stmt]:
        """The statements that print, and the returns of functions that the program never calls."""
        calls = [node for node in self.code.nodes if isinstance(node, ast.Call)]
        for call in calls:
            if called(call) in _PRINTS and call in self.kinds:
                yield self.code.statement(call)
        names = {getattr(node, "id", None) or getattr(node, "attr", "") for node in self.code.nodes}
        for node in self.code.statements:
            name = getattr(self.code.scope(node), "name", "__")
            if isinstance(node, ast.Return) and name not in names and not name.startswith("__"):
                yield node

    def _downstream(self) -> Iterator[tuple[ast.stmt, float]]:
        """A first loss may be a harmless detour, whose way back a later statement spoils."""
        distance: dict[int, float] = {}
        for at in [] if self.trace.crash else self.lost:
            step = self.steps[at]
            own = self._statements[step.site]
            choices = [
                distance[one] + DOWNSTREAM * (self._statements[self.steps[one].site] is not own)
                for one in step.operands
                if one in distance
            ]
            if at in self._first_losses:
                choices.append(self._first_losses[at])
            if choices and min(choices) < ORDINARY:
                distance[at] = min(choices)
                yield own, distance[at] + CLEARED_ELSEWHERE * bool(self._is_trusted(at))
                for depth, line in enumerate(step.callers[:2], 1):
                    yield self.code.statement_at(line), distance[at] + depth

    def _feeding(
        self, seeds: Iterable[tuple[float, ast.AST, list[int]]]
    ) -> Iterator[tuple[ast.stmt, float]]:
        """Statements that choose, move and count make no new reals, and show only in later steps."""
        queue = [(d, order, node, callers) for order, (d, node, callers) in enumerate(seeds)]
        heapq.heapify(queue)
        order, done = len(queue), set()
        while queue:
            distance, _, node, callers = heapq.heappop(queue)
            if node in done or distance >= ORDINARY:
                continue
            done.add(node)
            for statement, extra in self._sources(node, callers):
                made = self._made[statement]
                sound = (made["right"] or made["input"]) and not made["lost"]
                far = distance + extra + (FEEDS_RIGHT if sound else FEEDS)
                yield statement, far
                inner = self.code.scope(statement) is self.code.scope(node)
                order += 1
                heapq.heappush(queue, (far, order, statement, callers[not inner :]))

    def _sources(self, node: ast.AST, callers: list[int]) -> Iterator[tuple[ast.stmt, float]]:
        """The statements that a node's value or its running depends on, some less directly."""
        code = self.code
        statement = code.statement(node)
        if isinstance(outer := code.parent[statement], ast.For | ast.While | ast.If):
            yield outer, FEEDS * (not isinstance(outer, ast.If))
        around = set(own_nodes(statement)) - {node, *own_nodes(node)}
        for part in [
            node,
            *own_nodes(node),
            *(one for one in own_nodes(statement) if one in around),
        ]:
            extra = FEEDS * (part in around)
            if isinstance(getattr(part, "ctx", None), ast.Store):
                if not isinstance(statement, ast.AugAssign):
                    continue
            for writer in code.writers.get(code.variable(part), ()):
                if not isinstance(writer, FUNCTIONS):
                    yield writer, extra
                elif callers and code.scope(node) is writer:
                    yield code.statement_at(callers[0]), extra
                else:
                    yield from ((call, extra) for call in self._calls_of(writer))
            for function in (
                code.functions.get(called(part), ()) if isinstance(part, ast.Call) else ()
            ):
                returns = (one for one in ast.walk(function) if isinstance(one, ast.Return))
                yield from ((one, extra) for one in returns)

    def _calls_of(self, function: ast.AST) -> Iterator[ast.stmt]:
        for node in self.kinds:
            if isinstance(node, ast.Call) and function in self.code.functions.get(called(node), ()):
                yield self.code.statement(node)
