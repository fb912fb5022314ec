"""Two Numba types for the kernels: a vector of 32-bit lanes, and the memory that it is read from.

LLVM's vectoriser gives up on the short, masked loops of the search, so they are written on lanes
directly. They are one register under AVX2 or AVX-512, and several narrower ones anywhere else. An
operation that is special to some processors is used only on those where it is tested.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
_AVX512 = "+avx512f" in _FEATURES
_AVX2 = "+avx2" in _FEATURES and not _AVX512  # The common case, which LLVM compiles poorly.

LANES = 8 if _AVX2 else 16
WORD = 0xFFFFFFFF
LARGEST = 0x7FFFFFFF

Lanes = Any  # Has & | ^ + - * << >>, and < which gives all ones where it holds, comparing signed.
Memory = Any  # `memory[i]` is a 32-bit word, as an int64 that is never negative.

_I1, _I8, _I16, _I32, _I64 = (ir.IntType(bits) for bits in (1, 8, 16, 32, 64))
_VECTOR, _FLAGS = ir.VectorType(_I32, LANES), ir.VectorType(_I1, LANES)
_BITS, _BYTES = ir.IntType(LANES), ir.VectorType(_I8, 4 * LANES)
_SPAN = ir.LiteralStructType([_I32.as_pointer(), _I64])


def aligned(words: int) -> NDArray[np.uint32]:
    """Allocate words, not zeroed, so that no load of lanes straddles two cache lines."""
    raw = np.empty(words + LANES, np.uint32)
    start = -raw.__array_interface__["data"][0] // 4 % LANES
    return raw[start : start + words]


class _LanesType(types.Type):  # type: ignore[misc]
    pass


class _MemoryType(types.Type):  # type: ignore[misc]
    pass


_lanes, _memory, _int = _LanesType("vcdim.lanes"), _MemoryType("vcdim.memory"), types.int64
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
register_model(_MemoryType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _SPAN))


def _define(function: Any, result: Any, *given: Any) -> Callable[[Callable[..., Any]], None]:
    """Teach Numba `function` on these types. The body gets LLVM's builder and the values."""

    def register(body: Callable[..., Any]) -> None:
        def typer(*found: Any) -> Any:
            found = tuple(_int if isinstance(kind, types.Integer) else kind for kind in found)
            return result(*given) if found == given else None

        # Numba reads the number of arguments from the typer's own signature.
        parameters = list(inspect.signature(body).parameters.values())[1 : 1 + len(given)]
        typer.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        type_callable(function)(lambda _: typer)

        def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
            builder.numba_context = context
            value = body(builder, *values)
            return context.get_dummy_value() if result is types.void else value

        lower_builtin(function, *given)(lower)

    return register


def _operation(result: Any, *given: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a body into a function that kernels can call by its name."""

    def register(body: Callable[..., Any]) -> Any:
        _define(body, result, *given)(body)
        return body

    return register


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    shape = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), values)


def _address(builder: Any, memory: Any, at: Any, kind: Any) -> Any:
    # Loops over this memory are short and already on lanes, so LLVM must not unroll them.
    builder.function.attributes.add("optsize")
    builder.function.attributes.add("noimplicitfloat")
    if (context := builder.numba_context).enable_boundscheck:
        last = builder.add(at, _I64(0 if kind == _I32 else kind.count - 1))
        for index in (at, last):
            cgutils.do_boundscheck(context, builder, index, builder.extract_value(memory, 1))
    return builder.bitcast(builder.gep(builder.extract_value(memory, 0), [at]), kind.as_pointer())


def _as_memory(_: Any, array: Any) -> Any:
    """View a contiguous array of uint32 as memory, which has no negative indices to test for."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        fields = context.make_array(array)(context, builder, values[0])
        return cgutils.make_anonymous_struct(builder, [fields.data, fields.nitems])

    return _memory(array), generate


as_memory = intrinsic(_as_memory)


@_define(operator.getitem, _int, _memory, _int)
def _read(builder: Any, memory: Any, at: Any) -> Any:
    return builder.zext(builder.load(_address(builder, memory, at, _I32)), _I64)


@_define(operator.setitem, types.void, _memory, _int, _int)
def _write(builder: Any, memory: Any, at: Any, value: Any) -> None:
    builder.store(builder.trunc(value, _I32), _address(builder, memory, at, _I32))


@_operation(_int, _memory, _int)
def load_long(builder: Any, memory: Any, at: Any) -> Any:
    """`load_long(memory, at)`: the two words from `at` on, as one number."""
    words = builder.load(_address(builder, memory, at, ir.VectorType(_I32, 2)), align=4)
    return builder.bitcast(words, _I64)


@_operation(types.void, _memory, _int, _int)
def store_long(builder: Any, memory: Any, at: Any, value: Any) -> None:
    """`store_long(memory, at, value)`: write two words."""
    two = ir.VectorType(_I32, 2)
    builder.store(builder.bitcast(value, two), _address(builder, memory, at, two), align=4)


@_operation(types.void, _memory, _int, _lanes, _lanes)
def store_zipped(builder: Any, memory: Any, at: Any, low: Any, high: Any) -> None:
    """`store_zipped(memory, at, low, high)`: store each low lane, and after it the high one."""
    double = ir.VectorType(_I32, 2 * LANES)
    order = double([lane + side for lane in range(LANES) for side in (0, LANES)])
    zipped = builder.shuffle_vector(low, high, order)
    builder.store(zipped, _address(builder, memory, at, double), align=4)


@_operation(_lanes, _memory, _int)
def load(builder: Any, memory: Any, at: Any) -> Any:
    """`load(memory, at)`: the `LANES` words from `at` on."""
    return builder.load(_address(builder, memory, at, _VECTOR), align=4)


@_operation(types.void, _memory, _int, _lanes)
def store(builder: Any, memory: Any, at: Any, lanes: Any) -> None:
    """`store(memory, at, lanes)`."""
    builder.store(lanes, _address(builder, memory, at, _VECTOR), align=4)


@_operation(_lanes, _int)
def spread(builder: Any, value: Any) -> Any:
    """`spread(value)`: its low 32 bits in every lane."""
    one = builder.insert_element(_VECTOR(None), builder.trunc(value, _I32), _I32(0))
    return builder.shuffle_vector(one, one, _VECTOR(None))


@_operation(_lanes, _int)
def counting_from(builder: Any, first: Any) -> Any:
    """`counting_from(first)`: first, first + 1, and so on."""
    return builder.add(spread(builder, first), _VECTOR(list(range(LANES))))


@_operation(_lanes, _int)
def from_bits(builder: Any, bits: Any) -> Any:
    """`from_bits(bits)`: all ones in lane i if bit i is set."""
    if _AVX2:
        moved = builder.shl(spread(builder, bits), _VECTOR([31 - i for i in range(LANES)]))
        return builder.ashr(moved, _VECTOR([31] * LANES))
    return builder.sext(builder.bitcast(builder.trunc(bits, _BITS), _FLAGS), _VECTOR)


@_operation(_int, _lanes)
def to_bits(builder: Any, lanes: Any) -> Any:
    """`to_bits(lanes)`: bit i is set if lane i is negative."""
    if _AVX2:
        floats = builder.bitcast(lanes, ir.VectorType(ir.FloatType(), LANES))
        return builder.zext(_call(builder, "llvm.x86.avx.movmsk.ps.256", _I32, floats), _I64)
    negative = builder.icmp_signed("<", lanes, _VECTOR(None))
    return builder.zext(builder.bitcast(negative, _BITS), _I64)


@_operation(_lanes, _lanes)
def tally(builder: Any, lanes: Any) -> Any:
    """`tally(lanes)`: the ones in each lane, in a form for `total` to read.

    Up to `most_tallies()` may be added first. AVX2 counts by bytes, and summing those is costly.
    """
    if not _AVX2:
        return _call(builder, f"llvm.ctpop.v{LANES}i32", _VECTOR, lanes)
    counts = _call(builder, "llvm.ctpop.v32i8", _BYTES, builder.bitcast(lanes, _BYTES))
    return builder.bitcast(counts, _VECTOR)


@_operation(_int)
def most_tallies(builder: Any) -> Any:
    """`most_tallies()`: how many tallies can be added without an overflow."""
    return _I64(255 // 8 if _AVX2 else (1 << 63) - 1)


@_operation(_lanes, _lanes)
def total(builder: Any, tallies: Any) -> Any:
    """`total(tallies)`: the count in each lane, as a number."""
    if not _AVX2:
        return tallies
    counts, shorts = builder.bitcast(tallies, _BYTES), ir.VectorType(_I16, 16)
    pairs = _call(builder, "llvm.x86.avx2.pmadd.ub.sw", shorts, counts, _BYTES([1] * 32))
    return _call(builder, "llvm.x86.avx2.pmadd.wd", _VECTOR, pairs, shorts([1] * 16))


@_operation(_lanes, _lanes)
def ones_in(builder: Any, lanes: Any) -> Any:
    """`ones_in(lanes)`: the number of ones in each lane."""
    return total(builder, tally(builder, lanes))


@_operation(_lanes, _lanes, _lanes)
def smaller(builder: Any, a: Any, b: Any) -> Any:
    """`smaller(a, b)`, lane by lane."""
    return _call(builder, f"llvm.smin.v{LANES}i32", _VECTOR, a, b)


@_operation(_lanes, _lanes, _lanes)
def larger(builder: Any, a: Any, b: Any) -> Any:
    """`larger(a, b)`, lane by lane."""
    return _call(builder, f"llvm.smax.v{LANES}i32", _VECTOR, a, b)


@_operation(_int, _lanes)
def least(builder: Any, lanes: Any) -> Any:
    """`least(lanes)`: the smallest lane."""
    return builder.sext(_call(builder, f"llvm.vector.reduce.smin.v{LANES}i32", _I32, lanes), _I64)


@_operation(_int, _lanes)
def union(builder: Any, lanes: Any) -> Any:
    """`union(lanes)`: the bits that some lane has."""
    return builder.zext(_call(builder, f"llvm.vector.reduce.or.v{LANES}i32", _I32, lanes), _I64)


@_operation(types.void, _memory, _int, _lanes, _int)
def store_selected(builder: Any, memory: Any, at: Any, lanes: Any, bits: Any) -> None:
    """`store_selected(memory, at, lanes, bits)`: store the lanes whose bits are set, side by side.

    The rest of the `LANES` words from `at` on may be overwritten.
    """
    if _AVX2:
        store(builder, memory, at, _selected_by_table(builder, lanes, bits))
        return
    # LLVM 22 compiles its compress operation wrongly for ARM with SVE. Only AVX-512 gains from it.
    if _AVX512:
        flags = builder.bitcast(builder.trunc(bits, _BITS), _FLAGS)
        name = f"llvm.experimental.vector.compress.v{LANES}i32"
        store(builder, memory, at, _call(builder, name, _VECTOR, lanes, flags, _VECTOR(None)))
        return
    for i in range(LANES):
        builder.store(builder.extract_element(lanes, _I32(i)), _address(builder, memory, at, _I32))
        at = builder.add(at, builder.and_(builder.lshr(bits, _I64(i)), _I64(1)))


def _selected_by_table(builder: Any, lanes: Any, bits: Any) -> Any:
    """Permute eight lanes by the row that a table has for their bits."""
    unselected = np.arange(256)[:, None] >> np.arange(8) & 1 == 0
    rows = unselected.argsort(kind="stable").astype(np.uint8).tobytes()
    table = builder.numba_context.insert_const_bytes(builder.module, rows, "order")
    row = builder.gep(builder.bitcast(table, ir.VectorType(_I8, 8).as_pointer()), [bits])
    order = builder.zext(builder.load(row, align=1), _VECTOR)
    return _call(builder, "llvm.x86.avx2.permd", _VECTOR, lanes, order)


@_define(operator.lt, _lanes, _lanes, _lanes)
def _less(builder: Any, a: Any, b: Any) -> Any:
    return builder.sext(builder.icmp_signed("<", a, b), _VECTOR)


_define(operator.invert, _lanes, _lanes)(ir.IRBuilder.not_)
for _name, _body in {
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "add": ir.IRBuilder.add,
    "sub": ir.IRBuilder.sub,
    "mul": ir.IRBuilder.mul,
    "lshift": ir.IRBuilder.shl,
    "rshift": ir.IRBuilder.lshr,
}.items():
    for _form in (f"__{_name}__", f"__i{_name}__"):
        _define(getattr(operator, _form), _lanes, _lanes, _lanes)(_body)
