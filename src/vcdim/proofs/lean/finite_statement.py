"""A finite class in Lean: as much of it as the kernel can check in reasonable time."""

from itertools import pairwise

import numpy as np

from vcdim.classes.finite import FiniteClass
from vcdim.compiled.rows import Rows, SparseRows
from vcdim.core.arrays import Indices
from vcdim.core.pool import Pool
from vcdim.core.text import counted
from vcdim.proofs.evidence import members_for
from vcdim.proofs.lean.literals import Statement, listing, lower_bound, string
from vcdim.proofs.lean.rehearsal import quick_to_refute

MOST_ENTRIES = 10_000  # Sets, and their items, in one file.

EMPTY = Statement(
    "the class is empty, so its VC dimension is −1",
    "the whole class",
    "def H : Class Nat := ofSets []\n\n"
    "theorem dimension : vcDim H = .minusOne := by\n  simp [vcDim, H, ofSets]\n\n"
    "#print axioms dimension\n",
)


def finite_statement(H: FiniteClass, pool: Pool | None, witness: Pool, exact: bool) -> Statement:
    """State the lower bound, and the dimension too if it is `exact` and the class is small."""
    if not len(H):
        return EMPTY
    points = H.pool(pool)
    points = points if pool is None else points.take(points.distinct.tolist())
    rows, size = H.on(points), len(witness)
    members = np.array([member.parameters[0] for member in members_for(H, witness)], np.int64)
    others = np.setdiff1d(np.arange(len(H)), members)
    on_pool = "" if pool is None else ", on the points of the pool"
    shown = f"{counted(len(members), 'member')} of the class, one for each labelling of `points`"
    if whole := _fits(rows):
        kept, holds = np.concatenate([members, others]), f"the whole class{on_pool}"
    elif _fits(rows.take(members)):
        kept = members
        holds = f"only {shown}, each in full{on_pool}. What they shatter, the class shatters"
    else:
        kept, rows, points = members, H.on(witness), witness
        holds = (
            f"only {shown}, each cut down to those points. That the class has these members is "
            "not proved here: `vcdim verify` checks it"
        )
    sets = rows.take(kept).sparse()
    # The kernel's search is quickest with the rarest points first.
    degrees = np.bincount(sets.ones, minlength=sets.width)
    order = degrees.argsort(kind="stable")[np.count_nonzero(degrees == 0) :]
    index = {point: i for i, point in enumerate(order.tolist())}
    source = _data(H, kept, sets, points, index, points.locate_all(witness))
    source += lower_bound(size, "shatters_ofSets (by decide +kernel)")
    if not (whole and exact and quick_to_refute(sets, order, size + 1)):
        return Statement(
            f"the VC dimension is at least {size}; it proves no upper bound", holds, source
        )
    source += (
        f"\ntheorem upper_bound : HasVCDimLE H {size} :=\n"
        f"  hasVCDimLE_ofSets {len(index)} (by decide +kernel) (by decide +kernel)\n\n"
        f"theorem dimension : vcDim H = {size} :=\n  vcDim_eq lower_bound upper_bound\n\n"
        "#print axioms dimension\n"
    )
    return Statement(f"the VC dimension is exactly {size}", holds, source)


def _fits(rows: Rows) -> bool:
    return len(rows) + rows.count_ones() <= MOST_ENTRIES


def _data(
    H: FiniteClass,
    kept: Indices,
    sets: SparseRows,
    points: Pool,
    index: dict[int, int],
    witness: Indices,
) -> str:
    """Write the sets and the witness, with the points numbered by `index`."""
    ones = [index[point] for point in sets.ones.tolist()]
    lists = (listing(map(str, sorted(ones[a:b]))) for a, b in pairwise(sets.starts.tolist()))
    return (
        "/-- Point `i` has the name `pointNames[i]`. No set holds any other point. -/\n"
        f"def pointNames : List String := {listing(string(points[p]) for p in index)}\n\n"
        "/-- The names of `sets`, in the same order. -/\n"
        f"def setNames : List String := {listing(string(H.name(row)) for row in kept.tolist())}\n\n"
        "/-- Each hypothesis, as the points that it labels 1. -/\n"
        f"noncomputable def sets : List (List Nat) := {listing(lists)}\n\n"
        "def H : Class Nat := ofSets sets\n\n"
        f"def points : List Nat := {[index[point] for point in witness.tolist()]}\n\n"
    )
