"""One traced run of a wrong program, held against the right solutions."""

import ast
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mljudge.diagnosis.locate.code import Code, own_nodes
from mljudge.diagnosis.locate.inside.recording import INFINITE, NOT_A_NUMBER, reals_in
from mljudge.diagnosis.locate.lab import Kind, Trace
from mljudge.diagnosis.locate.probes import Probe, is_scored
from mljudge.diagnosis.locate.truth import Comparison, Numbers, Truth


class Study:
    """`losses` are the first steps that make a lost value from values that are not lost."""

    def __init__(self, code: Code, probe: Probe, trace: Trace, truth: Truth) -> None:
        self.code, self.probe, self.trace, self.truth = code, probe, trace, truth
        self.steps = trace.steps
        self.comparison = Comparison(self.steps, truth.known)
        self.own = Numbers(number for step in self.steps for number in step.numbers)
        self.kinds: dict[ast.AST, Kind] = {code.nodes[at]: k for at, k in trace.kinds.items()}
        self._comparable = not is_scored(probe.package)
        self.lost = self._lost_that_matter() if self._comparable else []
        lost = set(self.lost)
        self.losses = [at for at in self.lost if lost.isdisjoint(self.steps[at].operands)]

    def node(self, step: int) -> ast.AST:
        """The expression of a step."""
        return self.code.nodes[self.steps[step].site]

    @property
    def shows_trouble(self) -> bool:
        """Whether the trace itself points anywhere."""
        return bool(self.losses or self.has_answer or self.crashed_at)

    @property
    def share_lost(self) -> float:
        """How much of what the program computes leads to its wrong outputs."""
        return len(self.lost) / (len(self.steps) or 1)

    @property
    def is_telling(self) -> bool:
        """Whether the trace alone can be trusted.

        On a corner, values agree by design. A lost value is only a detour if no right one is
        missing. And an expression that was right at first, and goes wrong later, is seldom at fault
        itself: its state or its loop is, and that may be anywhere.
        """
        if not self.crashed_at and (not self.probe.generic or (self.losses and not self.missing)):
            return False
        if self.crashed_at or not self.losses:
            return self.shows_trouble
        site, _, _, callers = self.steps[self.losses[0]]
        earlier = zip(self.steps[: self.losses[0]], self.comparison.lost)
        return all(lost or (step.site, step.callers) != (site, callers) for step, lost in earlier)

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
        if not self._comparable:
            return False
        answer = [entry for output in self.truth.outputs for entry in output.flat]
        missed = [answer[at] for at in self.probe.misses(self.trace.output or b"")] or answer
        wanted = list(set(reals_in(missed)) - set(self.truth.inputs))
        return bool(wanted) and self.own.hold(wanted) and self.own.hold(reals_in(answer))

    @cached_property
    def missing(self) -> list[int]:
        """The reference's steps that the program makes neither itself nor by a detour."""
        lost = Comparison(self.truth.steps, self.own).lost
        inputs = set(self.truth.inputs)
        steps = enumerate(self.truth.steps if self._comparable else ())
        return [at for at, step in steps if lost[at] and not inputs.issuperset(step.numbers)]

    @cached_property
    def last_right(self) -> int | None:
        """The step that makes the value which the reference goes on from, and the program not."""
        inputs, steps = set(self.truth.inputs), self.truth.steps
        operands = [steps[one].numbers for at in self.missing[:1] for one in steps[at].operands]
        used = Numbers(number for numbers in operands for number in numbers if number not in inputs)
        found = used.find([step.numbers[0] for step in self.steps])
        return next((int(at) for at in np.flatnonzero(found >= 0)[::-1]), None)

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
