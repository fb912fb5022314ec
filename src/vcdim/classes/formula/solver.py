"""Z3, in a process of its own.

Z3 can overrun its time-out by minutes and swallows Ctrl-C, but a process can always be ended. It is
a fresh interpreter, not a fork or a `multiprocessing` child, so the user's script is not run again.
"""

import atexit
import json
import os
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from vcdim.core.clock import now, off_clock, tick
from vcdim.core.errors import GaveUp, MissingExtra
from vcdim.core.extras import require
from vcdim.core.numbers import Exact

_DECIDED = ("sat", "unsat")
_POLL_SECONDS = 0.05
_BATCH_SECONDS = 0.5
_GRACE_SECONDS = 0.25  # How long Z3 may overrun before its process is ended.


class Root(NamedTuple):
    """An irrational algebraic number, as Z3 writes it, and a rational very close to it."""

    term: str
    near: Fraction


Real = Exact | Root


class _Process:
    def __init__(self) -> None:
        require("z3", "formula")
        self.session: Session | None = None
        self._replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._child = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("worker.py"), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._child.stdout
        with self._child.stdout as lines:
            for line in lines:
                self._replies.put(line)
        self._replies.put("")

    def wait_until_ready(self) -> None:
        with off_clock:
            reply = self._replies.get()
        if cause := json.loads(reply) if reply else "its process ended at once":
            raise MissingExtra(f"Z3 did not start: {cause}. Check that `import z3` works.")

    def ask(self, request: Any, seconds: float) -> Any:
        assert self._child.stdin
        with suppress(OSError):  # A closed pipe. The listener reports a process that has ended.
            print(json.dumps(request), file=self._child.stdin, flush=True)
        deadline = now() + seconds
        while now() < deadline:
            tick()
            with suppress(queue.Empty):
                if reply := self._replies.get(timeout=_POLL_SECONDS):
                    return json.loads(reply)
                raise GaveUp("Z3 ended without an answer; it may have run out of memory.")
        raise GaveUp("Z3 found no answer in time.")

    def end(self) -> None:
        assert self._child.stdin
        self._child.kill()
        self._child.wait()
        with suppress(OSError):
            self._child.stdin.close()


_idle: list[_Process] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


@atexit.register
def _end_idle() -> None:
    while _idle:
        _idle.pop().end()


class Session:
    """Questions in SMT-LIB that share the definitions in `prelude`."""

    def __init__(self, prelude: str) -> None:
        self._prelude = prelude

    def solve(
        self, facts: list[str], unknowns: Sequence[str], seconds: float, method: str = ""
    ) -> list[Real] | None:
        """Give real values that make the facts true, or `None` if there are none.

        `method` is a tactic of Z3's. Raises `GaveUp` after `seconds`.
        """
        declared = "".join(f"(declare-const {name} Real)" for name in unknowns)
        check = f"(check-sat-using {method})" if method else "(check-sat)"
        commands = f"{_timeout(seconds)} {declared} (assert (and true {' '.join(facts)})) {check}"
        status, values = self._ask("solve", commands, [unknowns], seconds)
        if status not in _DECIDED:
            raise GaveUp("Z3 found no answer in time.")
        return [_real(*value) for value in values] if status == "sat" else None

    def assignments(
        self, facts: list[str], names: Sequence[str], most: int, seconds: float
    ) -> tuple[list[str], str]:
        """List truth values of the prelude's `names` that the facts allow, as words of 0 and 1.

        The status is "unsat" if those are all, and "sat" if it only paused.
        """
        commands = f"{_timeout(seconds)} (assert (and true {' '.join(facts)})) (check-sat)"
        arguments = [names, most, _BATCH_SECONDS]
        status, words = self._ask("list", commands, arguments, 2 * seconds + _BATCH_SECONDS)
        return words, status

    def _ask(self, job: str, commands: str, arguments: list[Any], seconds: float) -> Any:
        tick()
        try:
            process, fresh = _idle.pop(), False
        except IndexError:
            process, fresh = _Process(), True
        request = [None if process.session is self else self._prelude, job, commands, *arguments]
        try:
            if fresh:
                process.wait_until_ready()
            status, answer = process.ask(request, seconds + _GRACE_SECONDS)
        except BaseException:
            process.end()
            raise
        process.session = self if status in _DECIDED else None
        _idle.append(process)
        return status, answer


def _timeout(seconds: float) -> str:
    return f"(set-option :timeout {int(min(seconds, 1e6) * 1000) + 1})"


def _real(term: str, decimals: str) -> Real:
    top, bottom, *_ = *map(Decimal, re.findall(r"[\d.]+", decimals or term)), 1
    number = Fraction(top) / Fraction(bottom) * (-1 if "-" in (decimals or term) else 1)
    if decimals:
        return Root(term, number)
    return number.numerator if number.denominator == 1 else number
