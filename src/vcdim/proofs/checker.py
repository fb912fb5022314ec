"""Checking a certificate, with nothing of the search or the version spaces."""

import math
from itertools import compress
from typing import Any

import numpy as np

from vcdim.classes.finite import FiniteClass, as_class, as_finite
from vcdim.classes.labellings import labellings
from vcdim.classes.protocol import HypothesisClass
from vcdim.core.arguments import option, whole
from vcdim.core.bounds import stoppable
from vcdim.core.errors import InputError
from vcdim.core.files import FilePath
from vcdim.core.labels import bits_text
from vcdim.core.numbers import exact
from vcdim.core.pool import Pool
from vcdim.core.text import counted, name_text, names_text
from vcdim.proofs.certificate import Certificate, ListedMember, Subject, class_subject, pool_subject
from vcdim.proofs.fingerprint import member_texts, point_texts
from vcdim.proofs.lean.compiled_checker import LeanChecker, find_lake
from vcdim.proofs.upper import check_upper
from vcdim.proofs.verdict import Rejected, Verdict

VERIFY_SECONDS = 60.0


def verify(
    certificate: Certificate | FilePath,
    H: Any,
    pool: Any = None,
    *,
    time_limit: float | None = VERIFY_SECONDS,
    with_lean: bool = False,
    workers: int | None = None,
    save_sets: FilePath | None = None,
    save_hints: FilePath | None = None,
) -> Verdict:
    """Check a certificate's claims against the class itself.

    Parameters
    ----------
    certificate : Certificate, or the path of one
    H, pool
        The class, and the pool if the certificate is about one.
    time_limit : float, optional
        Seconds for the upper bound, a minute by default; `None` is no limit.
    with_lean : bool
        Check a finite class's upper bound with the checker that is proved in Lean. The first call
        builds it, outside the time limit.
    workers : int, optional
        Threads for the Lean checker; every core by default.
    save_sets, save_hints : path, optional
        Where to keep the two files that the Lean checker reads.

    Returns
    -------
    Verdict
        The lower bound is always checked; `upper_checked` says whether the upper one was.

    Raises
    ------
    Rejected
        If the certificate is about another class or pool, or a claim is false.
    MissingExtra
        If `with_lean` is set and Lean is not installed.

    Examples
    --------
    >>> import vcdim
    >>> H = vcdim.Thresholds()
    >>> verdict = verify(vcdim.certify(H, vcdim.vc_dimension(H)), H)
    >>> verdict.lower, verdict.upper_checked
    (1, True)
    """
    claims = certificate if isinstance(certificate, Certificate) else Certificate.load(certificate)
    H = as_class(H)
    lean = _lean_checker(H, with_lean, LeanChecker(workers, save_sets, save_hints))
    if claims.pool and pool is None:
        raise InputError(
            f"the certificate is about a pool, {claims.pool}. Give it too, with {option('pool')}."
        )
    _check_subject("class", claims.hypotheses, subject := class_subject(H))
    about = subject.described()
    if pool is not None:
        pool = H.pool(pool)
        if not claims.pool:
            raise Rejected("it is about the whole class, and not about a pool.")
        _check_subject("pool", claims.pool, subject := pool_subject(pool))
        about += f" on the pool {subject.described()}"
    lower, upper = (math.inf if b == "inf" else b for b in (claims.lower, claims.upper))
    if upper < lower:
        raise Rejected(f"its upper bound, {upper}, is below its lower bound, {lower}.")
    with stoppable(None):
        shown = _check_lower(claims, H, pool)
        proved, argument = check_upper(claims, H, pool, time_limit, lean)
    return Verdict(lower, upper, proved, shown, argument, about, "lean" if lean else "python")


def _lean_checker(H: HypothesisClass, with_lean: bool, lean: LeanChecker) -> LeanChecker | None:
    """Give the Lean checker if it is wanted and can run."""
    if not with_lean:
        for keyword, value in vars(lean).items():
            if value is not None:
                raise InputError(f"{option(keyword)} needs {option('with_lean', True)}.")
        return None
    if H.size is None:
        raise InputError(
            f"the Lean checker takes a finite class, and {H!r} is none. For a pool, certify "
            "its patterns: `vcdim.restrict(H, pool)`."
        )
    if lean.workers is not None:
        whole(lean.workers, "workers", 1)
    find_lake()
    return lean if H.size else None  # The theorem is about bounds from 0 up.


def _check_subject(what: str, claimed: Subject, given: Subject) -> None:
    if claimed.fingerprint != given.fingerprint:
        raise Rejected(
            f"it is about another {what}; the fingerprints differ.\n"
            f"  certified: {claimed}\n  given:     {given}"
        )


def _check_lower(claims: Certificate, H: HypothesisClass, pool: Pool | None) -> str:
    """Check that the witness is as large as claimed and is shattered, and say how."""
    size = len(claims.witness)
    if claims.lower == -1:
        return "no class has a smaller dimension"
    if H.built_in and H.every_function and pool is None:
        return "all functions shatter any distinct points"
    theorem = H.theorem() if H.built_in and claims.lower == "inf" and pool is None else None
    infinite = theorem is not None and theorem.attained and theorem.bound == math.inf
    if size != claims.lower and not infinite:
        raise Rejected(
            f"it claims a lower bound of {claims.lower}, but its witness has "
            f"{counted(size, 'point')}."
        )
    if H.built_in and H.every_function and pool is not None:
        if len(set(_positions(claims, pool))) < size:
            raise Rejected("its witness repeats a point.")
        return f"all functions shatter any distinct points, and the pool has these {size:,}"
    # The search for a missing labelling ends within one step more than there are members.
    listed = {member.labels for member in claims.members}
    for labels in map(bits_text, labellings(size)):
        if labels not in listed:
            raise Rejected(f"it has no member for the labelling {name_text(labels[:64])}.")
    try:
        finite = as_finite(H)
        points = _check_rules(claims, H) if finite is None else _check_rows(claims, finite)
        if pool is not None:
            pool.locate_all(points)
    except InputError as error:
        raise Rejected(f"its evidence is not of this class: {error}") from None
    if not size:
        return "the class has a member"
    shown = f"each of the {2**size:,} labellings of {names_text(points)} has its member"
    return f"by a theorem, {theorem.argument}; and {shown}" if theorem and infinite else shown


def _positions(claims: Certificate, points: Pool) -> list[int]:
    """Find the witness among named points."""
    position = {text: i for i, text in enumerate(point_texts(points))}
    for name in claims.witness:
        if not isinstance(name, str) or name not in position:
            raise Rejected(f"its witness has the point {name_text(name)}, which is not there.")
    return [position[str(name)] for name in claims.witness]


def _check_rows(claims: Certificate, H: FiniteClass) -> Pool:
    """Look up each named member of a finite class, and read its labels."""
    columns = _positions(claims, H.domain)
    points = H.domain.take(columns)
    names, wanted = member_texts(H), {member.name for member in claims.members}
    named = np.array([name in wanted for name in names], np.bool_)
    table = H.rows.take(named.nonzero()[0]).columns(np.array(columns, np.int64)).dense()
    given: dict[str | None, set[str]] = {}
    for name, row in zip(compress(names, named), table.view(np.uint8) + ord("0"), strict=True):
        given.setdefault(name, set()).add(row.tobytes().decode())
    for member in claims.members:
        if member.name not in given:
            raise Rejected(f"the class has no hypothesis named {name_text(member.name)}.")
        if member.labels not in given[member.name]:
            raise _mislabels(
                f"hypothesis {name_text(member.name)}", min(given[member.name]), member
            )
    return points


def _check_rules(claims: Certificate, H: HypothesisClass) -> Pool:
    """Make each member from its parameters, and apply it to the points in exact arithmetic."""
    points = H.domain.take(_positions(claims, H.domain)) if H.domain else H.pool(claims.witness)
    plain = list(points)
    for member in claims.members:
        rule = H.member([exact(value, "a parameter") for value in member.parameters or ()])
        if (labels := "".join(str(rule(point)) for point in plain)) != member.labels:
            raise _mislabels(f"the member {rule!r}", labels, member)
    return points


def _mislabels(who: str, labels: str, member: ListedMember) -> Rejected:
    return Rejected(f"{who} gives the witness {labels}, not {name_text(member.labels[:64])}.")
