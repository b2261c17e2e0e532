"""Processor instructions that Numba does not offer: bit counts, and sixteen cards at a time.

Each is written in portable LLVM, so it gives the same answer on every processor.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from war_engine.kernel.bounds import LANES
from war_engine.kernel.jit import IS_CHECKED

Lanes: TypeAlias = Any  # Sixteen bytes in one register.

_BYTE, _INT32, _INT64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, LANES)


class _LanesType(types.Type):
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType("lanes")


class _Array(NamedTuple):
    """An array as an instruction sees it. Every load and store gets its address here."""

    context: Any
    builder: Any
    data: Any
    items: Any

    @classmethod
    def of(cls, context: Any, builder: Any, kind: Any, value: Any) -> "_Array":
        array = context.make_array(kind)(context, builder, value)
        return cls(context, builder, array.data, array.nitems)

    def item(self, at: Any) -> Any:
        self._check(at, 1, self.items)
        return self.builder.gep(self.data, [at])

    def bytes_as(self, kind: Any, at: Any) -> Any:
        """The address of a value of this kind that begins at this byte."""
        builder, size_of = self.builder, self.context.get_abi_sizeof
        self._check(
            at, size_of(kind), builder.mul(self.items, _INT64(size_of(self.data.type.pointee)))
        )
        # Knowing that no index is negative, LLVM can keep a record's earlier fields in registers.
        at = builder.zext(builder.trunc(at, _INT32), _INT64)
        first = builder.gep(builder.bitcast(self.data, _BYTE.as_pointer()), [at], inbounds=True)
        return builder.bitcast(first, kind.as_pointer())

    def _check(self, at: Any, count: int, size: Any) -> None:
        if not IS_CHECKED:
            return
        builder = self.builder
        is_before = builder.icmp_signed("<", at, _INT64(0))
        is_past = builder.icmp_signed(">", at, builder.sub(size, _INT64(count)))
        with cgutils.if_unlikely(builder, builder.or_(is_before, is_past)):
            message = f"the kernel reached outside an array in {self.context.fndesc.qualname}"
            self.context.call_conv.return_user_exc(builder, IndexError, (message,))


def _instruction(returns: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make emit(context, builder, *values) callable from the kernel."""

    def declare(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = [
                _Array.of(context, builder, kind, value) if isinstance(kind, types.Array) else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            return emit(context, builder, *values)

        def typed(*kinds: Any) -> Any:
            widened = (types.int64 if isinstance(kind, types.Integer) else kind for kind in kinds)
            return returns(*widened), generate

        by_arity = (
            lambda _, a: typed(a),
            lambda _, a, b: typed(a, b),
            lambda _, a, b, c: typed(a, b, c),
        )
        return intrinsic(by_arity[emit.__code__.co_argcount - 3])

    return declare


@_instruction(types.int64)
def count_ones(context: Any, builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_instruction(types.int64)
def first_one(context: Any, builder: Any, bits: Any) -> Any:
    """The position of the lowest set bit."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_instruction(types.int64)
def last_one(context: Any, builder: Any, bits: Any) -> Any:
    """The position of the highest set bit."""
    return builder.xor(builder.ctlz(bits, ir.IntType(1)(0)), _INT64(63))


@_instruction(types.int64)
def choose(context: Any, builder: Any, condition: Any, this: Any, otherwise: Any) -> Any:
    """`this if condition else otherwise`, without a branch for the processor to guess wrong."""
    chosen = builder.select(condition, this, otherwise)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@_instruction(types.int64)
def shift_right(context: Any, builder: Any, bits: Any, places: Any) -> Any:
    """Shift zeros in from the left."""
    return builder.lshr(bits, places)


@_instruction(types.int64)
def times(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """The low 64 bits of the product. Numba's own * may assume that it never overflows."""
    return builder.mul(a, b)


@_instruction(types.int64)
def plus(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """The low 64 bits of the sum."""
    return builder.add(a, b)


@_instruction(types.int64)
def times_high(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """The high 64 bits of the unsigned product.

    If `a` stands for a fraction of 1, that is a whole number below `b`: 0.75 and 10 give 7.
    """
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.trunc(builder.lshr(product, wide(64)), _INT64)


@_instruction(types.int64)
def call_address(context: Any, builder: Any, address: Any, a: Any, b: Any) -> Any:
    """Call a C function of two 64-bit numbers."""
    kind = ir.FunctionType(_INT64, [_INT64, _INT64])
    return builder.call(builder.inttoptr(address, kind.as_pointer()), [a, b])


@_instruction(_LANES)
def load(context: Any, builder: Any, array: Any, at: Any) -> Any:
    return builder.load(array.bytes_as(_VECTOR, at), align=1)


@_instruction(_LANES)
def load_half(context: Any, builder: Any, array: Any, at: Any) -> Any:
    """Eight bytes, then zeros. A load must wait for any recent stores that it overlaps."""
    half = builder.load(array.bytes_as(_INT64, at), align=1)
    halves = builder.insert_element(ir.VectorType(_INT64, 2)([0, 0]), half, _INT32(0))
    return builder.bitcast(halves, _VECTOR)


@_instruction(types.none)
def store(context: Any, builder: Any, array: Any, at: Any, lanes: Any) -> Any:
    builder.store(lanes, array.bytes_as(_VECTOR, at), align=1)
    return context.get_dummy_value()


def _pick(builder: Any, a: Any, b: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(_INT32, LANES)(places))


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), builder.trunc(value, _BYTE), _INT32(0))
    return _pick(builder, first, first, [0] * LANES)


@_instruction(_LANES)
def repeat(context: Any, builder: Any, card: Any) -> Any:
    return _spread(builder, card)


@_instruction(_LANES)
def pair_first_half(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """a0 b0 a1 b1 ... a7 b7"""
    return _pick(builder, a, b, [i // 2 + i % 2 * LANES for i in range(LANES)])


@_instruction(_LANES)
def pair_second_half(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """a8 b8 a9 b9 ... a15 b15"""
    return _pick(builder, a, b, [LANES // 2 + i // 2 + i % 2 * LANES for i in range(LANES)])


@_instruction(_LANES)
def only_first(context: Any, builder: Any, lanes: Any, count: Any) -> Any:
    """Zeros in all but the first `count` lanes. The count must fit in a signed byte.

    The first 2 of 7 3 9 4 are 7 3 0 0.
    """
    kept = builder.icmp_signed("<", _VECTOR(list(range(LANES))), _spread(builder, count))
    return builder.select(kept, lanes, _VECTOR(None))


@_instruction(_LANES)
def higher(context: Any, builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed(">", a, b), a, b)


@_instruction(_LANES)
def lower(context: Any, builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed("<", a, b), a, b)


@_instruction(_LANES)
def only_if_above(context: Any, builder: Any, lanes: Any, tested: Any, limit: Any) -> Any:
    """Zeros except where `tested` is above the limit: 7 3 9, tested by 2 0 5 above 1, is 7 0 9."""
    is_above = builder.icmp_signed(">", tested, _spread(builder, limit))
    return builder.select(is_above, lanes, _VECTOR(None))


@_instruction(_LANES)
def distance(context: Any, builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed(">", a, b), builder.sub(a, b), builder.sub(b, a))


@_instruction(_LANES)
def sort_down(context: Any, builder: Any, lanes: Any) -> Any:
    """Highest first, by Batcher's bitonic network: lane i is compared with lane i ^ step.

    With four lanes, 2 9 7 4 becomes 9 2 7 4 (step 1), 9 7 2 4 (step 3) and 9 7 4 2 (step 1).
    """
    for step in (1, 3, 1, 7, 2, 1, 15, 4, 2, 1):
        partners = _pick(builder, lanes, lanes, [i ^ step for i in range(LANES)])
        greater = builder.icmp_signed(">", lanes, partners)
        highs = builder.select(greater, lanes, partners)
        lows = builder.select(greater, partners, lanes)
        lanes = _pick(builder, highs, lows, [i + LANES * (i > i ^ step) for i in range(LANES)])
    return lanes


def _where(builder: Any, comparison: str, a: Any, b: Any) -> Any:
    bits = builder.bitcast(builder.icmp_signed(comparison, a, b), ir.IntType(LANES))
    return builder.zext(bits, _INT64)


@_instruction(types.int64)
def where_equal(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """One bit a lane, the first lowest: 5 2 9 9 and 5 7 9 1 give 0b0101."""
    return _where(builder, "==", a, b)


@_instruction(types.int64)
def where_greater(context: Any, builder: Any, a: Any, b: Any) -> Any:
    return _where(builder, ">", a, b)


@_instruction(types.int64)
def where_less(context: Any, builder: Any, numbers: Any, at: Any, limit: Any) -> Any:
    """The same for sixteen 32-bit numbers of an array, from `at` on."""
    wide = ir.VectorType(_INT32, LANES)
    first = builder.insert_element(wide(None), builder.trunc(limit, _INT32), _INT32(0))
    loaded = builder.load(numbers.bytes_as(wide, builder.mul(at, _INT64(4))), align=1)
    return _where(builder, "<", loaded, _pick(builder, first, first, [0] * LANES))


@_instruction(_LANES)
def permute(context: Any, builder: Any, lanes: Any, order: Any) -> Any:
    """lanes[order]: A K Q J in the order 2 0 3 1 is Q A J K."""
    if "+ssse3" in context.codegen().magic_tuple()[2]:
        kind = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
        name = "llvm.x86.ssse3.pshuf.b.128"
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, name), [lanes, order]
        )
    result = _VECTOR(None)
    for lane in map(_INT32, range(LANES)):
        source = builder.and_(builder.extract_element(order, lane), _BYTE(LANES - 1))
        result = builder.insert_element(result, builder.extract_element(lanes, source), lane)
    return result


@_instruction(types.int64)
def peek(context: Any, builder: Any, array: Any, at: Any) -> Any:
    """array[at] in a flat view of the array, without Numba's test for a negative index."""
    value = builder.load(array.item(at))
    return value if value.type == _INT64 else builder.sext(value, _INT64)


@_instruction(types.int64)
def bits_at(context: Any, builder: Any, words: Any, at: Any) -> Any:
    """Sixteen or more bits of these words, from this bit on. It assumes little-endian words."""
    bits = builder.load(words.bytes_as(_INT64, builder.lshr(at, _INT64(3))), align=1)
    return builder.lshr(bits, builder.and_(at, _INT64(7)))


@_instruction(types.none)
def poke(context: Any, builder: Any, array: Any, at: Any, value: Any) -> Any:
    """array[at] = value, likewise."""
    builder.store(builder.trunc(value, array.data.type.pointee), array.item(at))
    return context.get_dummy_value()
