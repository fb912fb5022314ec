"""A certificate: the evidence for a VC dimension, as versioned JSON."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from vcdim.classes.finite import Row, as_class
from vcdim.classes.labellings import labellings
from vcdim.classes.protocol import HypothesisClass, Member
from vcdim.core.arguments import option
from vcdim.core.arrays import Indices
from vcdim.core.bounds import Bounds, stoppable
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.files import FilePath, write_text
from vcdim.core.labels import Labelling, bits_text
from vcdim.core.origin import Origin
from vcdim.core.pool import Pool
from vcdim.core.text import counted, exact_text
from vcdim.io.options import Options
from vcdim.proofs.evidence import members_for, parameters_of, witness_of
from vcdim.proofs.fingerprint import (
    class_fingerprint,
    point_texts,
    pool_fingerprint,
    stable_text,
)

FORMAT = "vcdim certificate"
VERSION = 2
MOST_BYTES = 1 << 30

Dimension = Annotated[int, msgspec.Meta(ge=-1, lt=2**62)] | Literal["inf"]
PointText = str | list[str]  # A name, or coordinates.


class Subject(msgspec.Struct, frozen=True):
    """The class, or the pool, that a certificate is about, and how its file was read."""

    description: str
    fingerprint: str
    read: Origin | None = None

    def __str__(self) -> str:
        read = self.read
        text = f"{read.file}, read as {read.description.rstrip('.')}" if read else self.description
        return text if text.isprintable() else ascii(text)

    def described(self) -> str:
        """Name it with its size and its options, which may select only a part of its file."""
        if self.read is None:
            return str(self)
        options = " ".join(option(*pair) for pair in self.read.options.items())
        read = f"{self.read.file} as read with {options}" if options else self.read.file
        text = f"{read} ({self.description})"
        return text if text.isprintable() else ascii(text)


class ListedMember(msgspec.Struct, frozen=True, omit_defaults=True):
    """Labels for the witness, and the member that gives them: by name, or by its parameters."""

    labels: str
    name: str | None = None
    parameters: list[str] | None = None


class _Header(msgspec.Struct, frozen=True, kw_only=True):
    """What every version begins with."""

    format: str
    version: int


class Certificate(_Header, frozen=True, kw_only=True):
    """Bounds on a VC dimension with their evidence. `certify` makes one and `verify` checks it."""

    hypotheses: Subject = msgspec.field(name="class")
    pool: Subject | None
    lower: Dimension
    upper: Dimension
    ground: str
    upper_reason: str
    witness: list[PointText]
    members: list[ListedMember]
    # Version 1 lacks these.
    symmetries: list[dict[str, str]] = []  # Each gives the images of the points that it moves.
    forbidden: list[str] | None = None

    def save(self, path: FilePath) -> None:
        """Write the certificate as JSON, replacing the file atomically."""
        data = msgspec.json.encode(self, enc_hook=_option)
        write_text(path, msgspec.json.format(data).decode() + "\n")

    @classmethod
    def load(cls, path: FilePath) -> "Certificate":
        """Read a certificate that this release, or any earlier one, wrote.

        Parameters
        ----------
        path : path
            A file from `save`, or from `vcdim dim --certificate`.

        Returns
        -------
        Certificate
            Its claims are not checked; `verify` does that.

        Raises
        ------
        InputError
            If the file cannot be read, is damaged, or is of a later version.
        """
        try:
            with Path(path).open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: cannot read this file: {error.strerror}.") from None
        if len(data) > MOST_BYTES:
            raise TooLarge(f"{path}: a certificate is at most {MOST_BYTES >> 30} GiB.")
        data = data.removeprefix(b"\xef\xbb\xbf")  # The mark that some editors put on UTF-8.
        try:
            header = msgspec.json.decode(data, type=_Header)
            if header.format != FORMAT or header.version < 1:
                raise InputError(f"{path}: this is not a vcdim certificate.")
            if header.version > VERSION:
                raise InputError(
                    f"{path}: this certificate has version {header.version}, and this release "
                    f"reads up to version {VERSION}. Upgrade vcdim."
                )
            return msgspec.json.decode(data, type=cls)
        except msgspec.ValidationError as error:
            raise InputError(f"{path}: this is not a valid certificate: {_cause(error)}.") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(
                f"{path}: this is not a whole certificate in JSON: {_cause(error)}. "
                "Write it again with `vcdim dim --certificate`."
            ) from None

    def reading_options(self) -> dict[str, Any]:
        """Give the keywords with which `read` and `read_pool` were given the files."""
        origins = (subject.read for subject in (self.hypotheses, self.pool) if subject)
        recorded = {key: v for origin in origins if origin for key, v in origin.options.items()}
        try:
            return msgspec.convert(recorded, Options).given()
        except (msgspec.ValidationError, InputError) as error:
            raise InputError(f"the certificate's options are not valid: {_cause(error)}.") from None

    def generators(self, points: Pool) -> list[Indices]:
        """Give each claimed symmetry as the image of each position. Unknown names are left out."""
        names = point_texts(points) if self.symmetries else []
        position = {name: i for i, name in enumerate(names)}
        return [
            np.array([position.get(moves.get(name, name), i) for i, name in enumerate(names)])
            for moves in self.symmetries
        ]

    def __repr__(self) -> str:
        return f"<Certificate: {self.lower} ≤ VC dimension ≤ {self.upper} for {self.hypotheses}>"


def certify(
    H: Any, result: Bounds, pool: Any = None, *, time_limit: float | None = None
) -> Certificate:
    """Gather the evidence for a result of `vc_dimension(H, pool)`, exact or not.

    The certificate holds the shattered points, a member for each of their labellings, and the
    ground for the upper bound, with the symmetries that the search used or the labellings that a
    solver refuted. An upper bound that rests on the user's word is left out.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    result : Bounds
    pool : sequence of points, optional
        The pool that the result is about.
    time_limit : float, optional
        Seconds to compute before raising `OutOfTime`.

    Returns
    -------
    Certificate
        Its `save` writes it as JSON.

    Examples
    --------
    >>> import vcdim
    >>> H = vcdim.FiniteClass([[0, 0], [1, 0], [1, 1]], points=["a", "b"], names="fgh")
    >>> certificate = certify(H, vcdim.vc_dimension(H))
    >>> certificate.lower, certificate.upper, len(certificate.members)
    (1, 1, 2)

    Notes
    -----
    A finite class takes one pass over its rows; any other takes one `fit` for each labelling.
    """
    H = as_class(H)
    pool = None if pool is None else H.pool(pool)
    points = witness_of(H, result, pool)
    listed = result.lower >= 0 and not H.every_function
    with stoppable(time_limit):
        members = members_for(H, points) if listed else []
    if result.ground == "user":
        result = replace(result, upper=math.inf, upper_reason="", ground="none")
    forbidden = result.forbidden if result.ground == "solver" else None
    return Certificate(
        format=FORMAT,
        version=VERSION,
        hypotheses=class_subject(H),
        pool=None if pool is None else pool_subject(pool),
        lower="inf" if result.lower == math.inf else int(result.lower),
        upper="inf" if result.upper == math.inf else int(result.upper),
        ground=result.ground,
        upper_reason=stable_text(result.upper_reason),
        witness=_points(H, points, pool),
        members=list(map(_listed_member, labellings(len(points)), members)),
        symmetries=[] if H.size is None else _moves(result.symmetries, H.pool(pool)),
        forbidden=None if forbidden is None else list(forbidden),
    )


def class_subject(H: HypothesisClass) -> Subject:
    """Describe a class as a certificate does."""
    if H.size is None or H.domain is None:
        return Subject(repr(H), class_fingerprint(H))
    size = f"{counted(H.size, 'hypothesis', 'hypotheses')} on {counted(len(H.domain), 'point')}"
    return Subject(size, class_fingerprint(H), _origin(H.origin))


def pool_subject(pool: Pool) -> Subject:
    """Describe a pool as a certificate does."""
    return Subject(counted(len(pool), "point"), pool_fingerprint(pool), _origin(pool.origin))


def _origin(origin: Origin | None) -> Origin | None:
    return origin and Origin(
        stable_text(origin.file), stable_text(origin.description), origin.options
    )


def _option(value: Any) -> Any:
    """Make plain a reader's option that JSON lacks, such as a range or a NumPy number."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterable) else float(value)


def _points(H: HypothesisClass, points: Pool, pool: Pool | None) -> list[PointText]:
    if isinstance(points, CoordinatePool) and H.domain is None and not H.every_function:
        return [list(map(exact_text, row)) for row in points.rows()]
    named = (pool or points) if H.domain is None else H.domain
    texts = point_texts(named)
    return [texts[position] for position in named.locate_all(points)]


def _moves(generators: Sequence[Sequence[int]], points: Pool) -> list[dict[str, str]]:
    """Write permutations by name, since another copy of the class may have another order."""
    names = point_texts(points) if generators else []
    return [{names[a]: names[b] for a, b in enumerate(images) if a != b} for images in generators]


def _listed_member(labels: Labelling, member: Member) -> ListedMember:
    if isinstance(member, Row):
        return ListedMember(bits_text(labels), name=stable_text(member.name))
    return ListedMember(bits_text(labels), parameters=list(map(exact_text, parameters_of(member))))


def _cause(error: Exception) -> str:
    """Quote the decoder, whose message may hold text from the file."""
    return ascii(str(error))[1:-1][:200]
