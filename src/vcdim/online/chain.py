"""The chain of bounds on Halving's mistakes, from the pool's own count to the VC dimension."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from vcdim.classes.finite import class_and_pool
from vcdim.core.bounds import Bounds, stoppable
from vcdim.core.clock import limited, share
from vcdim.core.errors import InputError, TooLarge, Undecided
from vcdim.core.text import ShownAsText, counted, span_text
from vcdim.online.transcript import Transcript
from vcdim.search.shattering.workers import check_workers
from vcdim.theory.dimension import vc_dimension
from vcdim.theory.growth import growth
from vcdim.theory.learning_problem import check_patterns
from vcdim.theory.restriction import count_patterns
from vcdim.theory.sauer import sauer_shelah

Span = tuple[Any, Any]


@dataclass(frozen=True)
class Link:
    """One bound on the mistakes.

    Attributes
    ----------
    key : str
        "patterns", "growth", "sauer_shelah", "estimate" or "class_size".
    formula, note : str
        The bound in symbols, and what it counts.
    lower, upper : float
        Its value lies between them.
    exact : bool
        Whether they meet.
    """

    key: str
    formula: str
    lower: float
    upper: float
    exact: bool
    note: str

    @property
    def text(self) -> str:
        """The value, or its bounds marked as such."""
        if self.exact:
            return f"{self.upper:,.2f}"
        return f"{self.lower:,.2f} to {self.upper:,.2f} (bounds only)"


@dataclass(frozen=True, repr=False)
class Chain(ShownAsText):
    """The bounds on Halving's mistakes, as `mistake_chain` gives them.

    Attributes
    ----------
    mistakes : int or None
        Those of the game, if one was given.
    points : int
        n, the number of distinct points.
    links : tuple of Link
        In increasing order.
    class_size : Link or None
        log2 |H|, if the class is finite.
    """

    mistakes: int | None
    points: int
    links: tuple[Link, ...]
    class_size: Link | None

    @property
    def all_links(self) -> tuple[Link, ...]:
        """The links, and then `class_size` if there is one."""
        return (*self.links, self.class_size) if self.class_size else self.links

    def __repr__(self) -> str:
        rows = [(link.formula, link.text, link.note) for link in self.all_links]
        if self.mistakes is not None:
            rows.insert(0, ("mistakes", f"{self.mistakes:,}", ""))
        left, middle = (max(len(row[i]) for row in rows) for i in (0, 1))
        return "\n".join(f"{a:{left}}  {b:>{middle}}  {c}".rstrip() for a, b, c in rows)


def mistake_chain(
    H: Any,
    pool: Any = None,
    transcript: Transcript | None = None,
    *,
    time_limit: float | None = 2.0,
    workers: int | None = None,
    dimension: Bounds | None = None,
) -> Chain:
    """Work out each link of M ≤ log2 Γ(C) ≤ log2 Γ(n) ≤ log2 Σ C(n, k) ≤ d log2(en/d).

    M is the number of mistakes that Halving makes on the pool C, of n distinct points, and the sum
    runs up to the VC dimension d. The last link holds for n ≥ d ≥ 1, and is left out otherwise.

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
    pool : sequence of points, optional
        A finite class needs none.
    transcript : Transcript, optional
        A game on this class and pool, whose mistakes are shown beside the links.
    time_limit : float, optional
        Seconds for all the links together. One that is not settled by then has bounds.
    workers : int, optional
        Threads for the search for the VC dimension.
    dimension : Bounds, optional
        What `vc_dimension(H)` gave, to use in place of a new search.

    Returns
    -------
    Chain

    Raises
    ------
    Interrupted
        On Ctrl-C.

    Examples
    --------
    >>> from vcdim import Intervals
    >>> mistake_chain(Intervals(), range(100))
    log2 Γ(C)       12.30  5,051 patterns on this pool
    log2 Γ(n)       12.30  the most on any n = 100 points
    log2 Σ C(n, k)  12.30  Sauer–Shelah, with VC dimension d = 2
    d log2(en/d)    14.17
    """
    hypotheses, points = class_and_pool(H, pool)
    check_workers(workers)
    n, size = len(points.distinct), None
    count = transcript.patterns if transcript is not None else None
    with stoppable(time_limit):
        with suppress(Undecided), limited(share(0.5)):  # A family may list its members for it.
            size = hypotheses.size
        with suppress(Undecided, InputError):  # An oracle has no points of its own.
            dimension = dimension or vc_dimension(hypotheses, None, share(0.5), workers)
        with suppress(Undecided, TooLarge), limited(share(0.9)):
            count = count or check_patterns(count_patterns(hypotheses, points))
        d = (dimension.lower, dimension.upper) if dimension else (0, math.inf)
        sauer = sauer_shelah(n, int(min(d[0], n))), sauer_shelah(n, int(min(d[1], n)))
        most: Span = count or 1, min(sauer[1], size or math.inf)
        if size and hypotheses.domain is not None and n == len(hypotheses.domain):
            most = size, size
        elif most[0] < most[1] and dimension:
            with suppress(Undecided, InputError):
                found = growth(hypotheses, n, time_limit=share(0.25))
                most = max(most[0], found.lower), min(most[1], found.upper)

    def link(key: str, formula: str, counts: Span, note: str) -> Link:
        low, high = counts
        return Link(key, formula, math.log2(max(low, 1)), math.log2(high), low == high, note)

    here = f"{counted(count, 'pattern')} on this pool" if count else "the count did not finish"
    anywhere = f"the most on any n = {counted(n, 'point')}"
    by_d = f"Sauer–Shelah, with VC dimension d = {span_text(*d)}" if dimension else "no d is known"
    links = [
        link("patterns", "log2 Γ(C)", (count, count) if count else (1, most[1]), here),
        link("growth", "log2 Γ(n)", (max(most[0], count or 1), most[1]), anywhere),
        link("sauer_shelah", "log2 Σ C(n, k)", (max(sauer[0], most[0]), sauer[1]), by_d),
    ]
    if d[0] >= 1 and d[1] <= n:
        low, high = (k * math.log2(math.e * n / k) for k in d)
        links.append(Link("estimate", "d log2(en/d)", low, high, d[0] == d[1], ""))
    members = size and counted(size, "distinct hypothesis", "distinct hypotheses")
    whole = link("class_size", "log2 |H|", (size, size), members) if members else None
    return Chain(None if transcript is None else transcript.mistakes, n, tuple(links), whole)
