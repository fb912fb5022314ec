"""A 0/1 matrix, stored as packed bits if it is dense and as lists of ones if it is sparse."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vcdim.compiled.conversions import (
    copy_lists,
    list_bits,
    set_bits,
    transpose_bits,
    transpose_lists,
)
from vcdim.compiled.distinct import first_rows
from vcdim.core.arrays import Bools, Indices, Words
from vcdim.core.errors import InputError, TooLarge

MOST_ROWS = 100_000_000  # Of rows, and of columns.
MOST_BYTES = 2 << 30  # For one matrix, as bits or as booleans.
_BLOCK_CELLS = 1 << 23


def check_shape(rows: int, columns: int) -> None:
    """Refuse a matrix past the limit on rows and columns."""
    if max(rows, columns) > MOST_ROWS:
        raise TooLarge(
            f"a matrix of {rows:,} rows and {columns:,} columns is past the limit of "
            f"{MOST_ROWS:,} of each. Check its declared size, or use a part of it."
        )


def _check_bytes(size: int, shape: tuple[int, int]) -> None:
    if size > MOST_BYTES:
        raise TooLarge(
            f"a dense copy of this {shape[0]:,} x {shape[1]:,} matrix would take "
            f"{size / 2**30:,.1f} GiB, past the limit of {MOST_BYTES >> 30} GiB. Use fewer points."
        )


def _as_indices(values: ArrayLike) -> NDArray[np.integer]:
    array = np.asarray(values)
    return array if array.dtype == np.int32 else array.astype(np.int64, copy=False)


def _check_indices(indices: NDArray[np.integer], count: int, what: str) -> None:
    """Kernels do not check their indices, so each is checked on its way to one."""
    unsigned = indices.view(f"u{indices.itemsize}")  # A negative index becomes a huge one.
    if indices.size and int(unsigned.flat[unsigned.argmax()]) >= count:
        wrong = indices.flat[unsigned.argmax()]
        raise InputError(f"a matrix with {count:,} {what}s has no {what} at position {wrong:,}.")


def pack(matrix: Bools) -> Words:
    """Pack each row into 64-bit words; column j is bit j % 64 of word j // 64."""
    rows, columns = matrix.shape
    packed = np.zeros((rows, (columns + 63) // 64 * 8), np.uint8)
    packed[:, : (columns + 7) // 8] = np.packbits(matrix, axis=1, bitorder="little")
    return packed.view(np.uint64)


def unpack(words: Words, columns: int) -> Bools:
    """Undo `pack`."""
    octets = np.ascontiguousarray(words).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=columns, bitorder="little").view(np.bool_)


class Rows(ABC):
    """A 0/1 matrix. Nothing changes one after it is made."""

    width: int

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    @abstractmethod
    def ones_per_row(self) -> Indices:
        """Count the ones of each row."""

    def count_ones(self) -> int:
        """Count the ones of all rows."""
        return int(self.ones_per_row().sum())

    @abstractmethod
    def first_rows(self) -> Indices:
        """List the rows that equal no earlier row."""

    @abstractmethod
    def take(self, rows: Indices) -> "Rows":
        """Keep these rows, in this order."""

    @abstractmethod
    def columns(self, columns: Indices) -> "Rows":
        """Keep these columns, in this order; they may repeat."""

    @abstractmethod
    def transpose(self) -> "Rows":
        """Exchange rows and columns."""

    @abstractmethod
    def packed(self) -> "PackedRows":
        """Store the matrix as bits."""

    @abstractmethod
    def sparse(self) -> "SparseRows":
        """Store the matrix as lists of ones."""

    def dense(self) -> Bools:
        """Give the matrix as booleans."""
        _check_bytes(len(self) * self.width, self.shape)
        return unpack(self.packed().words, self.width)

    def fingerprint(self) -> str:
        """Give the SHA-256 of the shape, the rows' counts of ones, and the columns of the ones.

        Stored files hold it, so it must never change, nor depend on how the matrix is stored.
        """
        lengths = self.ones_per_row()
        digest = hashlib.sha256(np.append(self.shape, lengths).astype("<i8").data)
        for rows in np.array_split(np.arange(len(self)), lengths.sum() // _BLOCK_CELLS + 1):
            digest.update(self.take(rows).sparse().ones.astype("<i4").data)
        return digest.hexdigest()

    def blocks(self) -> Iterator[Bools]:
        """Give the rows as booleans, a few megabytes at a time."""
        step = max(_BLOCK_CELLS // max(self.width, 1), 1)
        if len(self) <= step:
            yield self.dense()
            return
        for start in range(0, len(self), step):
            yield self.take(np.arange(start, min(start + step, len(self)))).dense()


@dataclass(frozen=True, eq=False)
class PackedRows(Rows):
    """Rows as `pack` gives them, with zeros past the last column."""

    words: Words
    width: int

    @classmethod
    def of(cls, matrix: Bools) -> "PackedRows":
        return cls(pack(matrix), matrix.shape[1])

    def __len__(self) -> int:
        return len(self.words)

    def ones_per_row(self) -> Indices:
        return np.add.reduce(np.bitwise_count(self.words), axis=1, dtype=np.int64)  # type: ignore[no-any-return]

    def first_rows(self) -> Indices:
        return first_rows(np.arange(len(self) + 1) * self.words.shape[1], self.words.ravel())

    def take(self, rows: Indices) -> "PackedRows":
        return PackedRows(self.words.take(rows, axis=0), self.width)

    def columns(self, columns: Indices) -> "PackedRows":
        _check_bytes(len(self) * len(columns) // 8, (len(self), len(columns)))
        parts = [pack(block.take(columns, axis=1)) for block in self.blocks()]
        return PackedRows(np.concatenate(parts), len(columns))

    def transpose(self) -> "PackedRows":
        words = np.zeros((self.width, (len(self) + 63) // 64), np.uint64)
        transpose_bits(self.words, words, np.empty(64, np.uint64))
        return PackedRows(words, len(self))

    def flipped(self, rows: Bools) -> "PackedRows":
        """Complement the rows that are marked."""
        ones = pack(np.ones((1, self.width), np.bool_))
        return PackedRows(self.words ^ ones * rows[:, None], self.width)

    def packed(self) -> "PackedRows":
        return self

    def sparse(self) -> "SparseRows":
        starts = np.zeros(len(self) + 1, np.int64)
        np.cumsum(self.ones_per_row(), out=starts[1:])
        ones = np.empty(starts[-1], np.int32)
        list_bits(self.words, ones)
        return SparseRows(starts, ones, self.width)


@dataclass(frozen=True, eq=False)
class SparseRows(Rows):
    """Row i has its ones in the columns `ones[starts[i]:starts[i + 1]]`, which increase."""

    starts: Indices
    ones: NDArray[np.int32]
    width: int

    def __post_init__(self) -> None:
        _check_indices(self.ones, self.width, "column")
        if self.starts[0] != 0 or self.starts[-1] != len(self.ones):
            raise InputError("the rows of a sparse matrix must share out all of its ones.")

    @classmethod
    def of(cls, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> "SparseRows":
        """Make the matrix with a one at each (row, column); pairs may repeat."""
        check_shape(*shape)
        rows, columns = _as_indices(rows), _as_indices(columns)
        _check_indices(rows, shape[0], "row")
        _check_indices(columns, shape[1], "column")
        # In place, as there may be 10^8 pairs or more.
        cells = rows.astype(np.int64, order="C")
        cells <<= 32
        cells |= columns
        cells = cells.ravel()
        cells.sort()
        starts = cells.searchsorted(np.arange(shape[0] + 1) << 32)
        repeated, ones = cells[1:] == cells[:-1], cells.astype(np.int32)
        del cells
        if repeated.any():
            starts -= (np.flatnonzero(repeated) + 1).searchsorted(starts)
            ones = ones[np.append(True, ~repeated)]
        return cls(starts, ones, shape[1])

    def __len__(self) -> int:
        return len(self.starts) - 1

    def row_of_each_one(self) -> Indices:
        """Give the row of each entry of `ones`."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def ones_per_row(self) -> Indices:
        return np.diff(self.starts)

    def first_rows(self) -> Indices:
        return first_rows(self.starts, self.ones)

    def take(self, rows: Indices) -> "SparseRows":
        _check_indices(rows, len(self), "row")
        starts = np.zeros(len(rows) + 1, np.int64)
        np.cumsum(self.starts[rows + 1] - self.starts[rows], out=starts[1:])
        ones = np.empty(starts[-1], np.int32)
        copy_lists(self.starts, self.ones, np.array(rows, np.int64), ones)
        return SparseRows(starts, ones, self.width)

    def columns(self, columns: Indices) -> "SparseRows":
        return self.transpose().take(columns).transpose()

    def without_empty_columns(self) -> tuple["SparseRows", Indices]:
        """Give the matrix on the columns where it has a one, and those columns."""
        columns, ones = np.unique(self.ones, return_inverse=True)
        return SparseRows(self.starts, ones.astype(np.int32), len(columns)), columns.astype(int)

    def transpose(self) -> "SparseRows":
        starts, ones = np.zeros(self.width + 2, np.int64), np.empty_like(self.ones)
        transpose_lists(self.starts, self.ones, starts, ones)
        return SparseRows(starts[:-1], ones, len(self))

    def packed(self) -> PackedRows:
        _check_bytes(len(self) * self.width // 8, self.shape)
        words = np.zeros((len(self), (self.width + 63) // 64), np.uint64)
        set_bits(self.starts, self.ones, words)
        return PackedRows(words, self.width)

    def sparse(self) -> "SparseRows":
        return self


def stacked(parts: Sequence[Rows], as_bits: bool) -> Rows:
    """Put matrices of one width below each other, as bits or as lists of ones."""
    if as_bits:
        return PackedRows(np.concatenate([part.packed().words for part in parts]), parts[0].width)
    lengths = np.concatenate([part.ones_per_row() for part in parts])
    ones = np.concatenate([part.sparse().ones for part in parts])
    return SparseRows(np.append(0, lengths.cumsum()), ones, parts[0].width)
