"""Two running programs, each of which reads what the other writes.

The judge carries the bytes. So it can count and record them, and it decides when each side sees
the end of its input, which keeps the verdict from hanging on a race between two exits.
But that makes each turn slow, so a conversation of many turns is held again with the two joined.
The judge then holds the ends of their pipes, and reads only what is left unread.
"""

import math
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from mljudge.results import Exceeded, Execution
from mljudge.runner.forkserver.watch import (
    PATIENCE,
    TICK_SECONDS,
    is_running,
    is_sleeping,
    waits_so_far,
)
from mljudge.runner.pipes import PipedRun

KEPT_BYTES = 1 << 14
# Only on Linux can the judge tell whether two that are joined still talk.
MAX_CARRIED_TURNS = 400 if sys.platform == "linux" else math.inf
HEARD, SAID = b"<", b">"


class Conversation(NamedTuple):
    """`leader` is None if it was stopped while it waited for a player that had failed.

    `overruled` says that the leader ended the conversation in discontent, on what the player had
    said by then. What became of the player afterwards is no fault of its own.

    If `is_cut_short`, it had too many turns to carry, and only its transcript means anything.
    """

    player: Execution
    leader: Execution | None
    overruled: bool
    is_cut_short: bool = False


def converse(player: PipedRun, leader: PipedRun, content: int, test_bytes: int) -> Conversation:
    """Let two runs talk until both have ended. `content` is the leader's exit status for success.

    Time in which neither works counts against the player's wall limit, unless the leader is asleep
    of its own accord. Time spent waiting for a side that works counts against nobody.

    A leader may hand out a test of `test_bytes`, so its output limit applies beyond that, and only
    to what it writes after the player has gone.
    """
    with ThreadPoolExecutor(4) as threads:
        talk = _Talk(player, leader, threads)
        talk.leader.counted_bytes -= test_bytes
        try:
            return talk.hold(content)._replace(is_cut_short=talk.turns > MAX_CARRIED_TURNS)
        finally:
            for side in talk.player, talk.leader:
                side.run.stop()
                side.may_hang_up.set()


def transcript(parts: Iterable[tuple[bytes, bytes]]) -> bytes:
    """Lines marked HEARD or SAID, as in a sample's .interaction file."""
    return b"".join(
        b"%b %b\n" % (mark, line)
        for mark, chunks in groupby(parts, lambda part: part[0])
        for line in b"".join(chunk for _, chunk in chunks)[-KEPT_BYTES:].splitlines()
    )


class _Side:
    def __init__(self, run: PipedRun, mark: bytes, threads: ThreadPoolExecutor) -> None:
        self.run, self.mark = run, mark
        self.ending = threads.submit(run.result)
        self.may_hang_up = threading.Event()  # Lets the other side see the end of its input.
        self.is_heard_out = False
        self.counted_bytes, self.idle_seconds = 0, 0.0
        self.exceeded: Exceeded | None = None

    def count(self, size: int) -> None:
        self.counted_bytes += size
        if self.counted_bytes > self.run.limits.output_bytes:
            self.stop_for(Exceeded.OUTPUT)

    def stop_for(self, limit: Exceeded) -> None:
        self.exceeded = self.exceeded or limit
        self.run.stop()

    def execution(self) -> Execution:
        run = self.ending.result()
        asleep = self.idle_seconds if sys.platform == "linux" else 0  # Elsewhere it may be work.
        return run._replace(exceeded=run.exceeded or self.exceeded, asleep_seconds=asleep)


class _Talk:
    def __init__(self, player: PipedRun, leader: PipedRun, threads: ThreadPoolExecutor) -> None:
        self._lock, self._news = threading.Lock(), threading.Event()
        self._log: deque[tuple[bytes, bytes]] = deque()
        self._logged_bytes = self._moves = self.turns = 0
        self._is_joined = player.is_joined
        patience = PATIENCE * player.limits.wall_seconds + leader.limits.wall_seconds
        self._deadline = time.monotonic() + patience
        self.player, self.leader = _Side(player, SAID, threads), _Side(leader, HEARD, threads)
        for source, target in (self.player, self.leader), (self.leader, self.player):
            source.ending.add_done_callback(lambda _: self._news.set())
            threads.submit(self._drain if self._is_joined else self._carry, source, target)

    def hold(self, content: int) -> Conversation:
        player, leader = self.player, self.leader
        self._wait(lambda: player.ending.done() or leader.ending.done())
        if player.ending.done():
            player.is_heard_out |= self._is_joined
            self._wait(lambda: player.is_heard_out or leader.ending.done() or self._is_stuck())
            if _failed(player.execution()):
                # The leader may yet reject what was said before the failure.
                self._wait(lambda: leader.ending.done() or self._is_stuck())
                if player.may_hang_up.is_set() or not leader.ending.done():
                    return Conversation(self._played(), None, False)
            elif not leader.ending.done():
                player.may_hang_up.set()
                if self._is_joined:
                    leader.run.close_stdin()
                self._wait(leader.ending.done)
                return Conversation(self._played(), leader.execution(), False)
        led = leader.execution()
        overruled = led.exit_status != content or led.exceeded is not None
        if overruled:
            player.run.stop()
        leader.may_hang_up.set()
        self._wait(lambda: player.ending.done() and player.is_heard_out and leader.is_heard_out)
        return Conversation(self._played(), led, overruled)

    def _played(self) -> Execution:
        with self._lock:
            said = b"".join(chunk for mark, chunk in self._log if mark == SAID)
            return self.player.execution()._replace(stdout=said, conversation=transcript(self._log))

    def _carry(self, source: _Side, target: _Side) -> None:
        while chunk := os.read(source.run.stdout, 1 << 16):
            with self._lock:
                self._moves += 1
                self.turns += bool(self._log) and self._log[-1][0] != source.mark
                self._log.append((source.mark, chunk))
                self._logged_bytes += len(chunk)
                while self._logged_bytes - len(self._log[0][1]) > KEPT_BYTES:
                    self._logged_bytes -= len(self._log.popleft()[1])
            if self.turns > MAX_CARRIED_TURNS:
                source.run.stop()
                target.run.stop()
            if source is self.player or target.ending.done():
                source.count(len(chunk))
            if source.exceeded == Exceeded.OUTPUT:
                continue
            with suppress(OSError):  # The other side has ended.
                while chunk:
                    chunk = chunk[os.write(target.run.stdin, chunk) :]
        source.is_heard_out = True
        self._news.set()
        source.may_hang_up.wait()
        target.run.close_stdin()

    def _drain(self, source: _Side, target: _Side) -> None:
        target.ending.exception()
        target.run.close_stdin()
        while chunk := os.read(source.run.stdout, 1 << 16):
            source.count(len(chunk))
        source.is_heard_out = True
        self._news.set()

    def _progress(self) -> object:
        if self._is_joined:
            return [waits_so_far(side.run.pid) for side in (self.player, self.leader)]
        return self._moves

    def _is_stuck(self) -> bool:
        """Whether the leader is waiting, and all that the player said has been handed to it."""
        pid = self.leader.run.pid
        handed_over = self.player.is_heard_out or self.leader.idle_seconds > 1
        return handed_over and not (is_running(pid) or is_sleeping(pid))

    def _wait(self, is_over: Callable[[], bool]) -> None:
        """Wait for something to happen, and meanwhile charge each side for its idleness."""
        player, leader = self.player, self.leader
        while not is_over():
            progress, since = self._progress(), time.monotonic()
            if self._news.wait(TICK_SECONDS):
                self._news.clear()
                continue
            now = time.monotonic()
            if idler := self._idler(silent=progress == self._progress()):
                # After a long gap, one look says little about what came before it.
                idler.idle_seconds += min(now - since, 5 * TICK_SECONDS)
            for side in player, leader:
                if side.is_heard_out and not (is_running(side.run.pid) or side.ending.done()):
                    side.may_hang_up.set()  # It has closed its output, and is not on its way out.
                too_long = side.idle_seconds > side.run.limits.wall_seconds or now > self._deadline
                if too_long and not side.ending.done():
                    side.stop_for(Exceeded.WALL)
                    break

    def _idler(self, silent: bool) -> _Side | None:
        """The side that keeps the conversation waiting, if one does."""
        present = [side for side in (self.player, self.leader) if not side.ending.done()]
        for side in present:
            if is_sleeping(side.run.pid):
                return side
        if present and silent and not any(is_running(side.run.pid) for side in present):
            return present[0]
        return None


def _failed(run: Execution) -> bool:
    return bool(run.exit_status or run.exceeded)
