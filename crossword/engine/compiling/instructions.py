"""What the processor can do in an instruction or two, but Numba can't compile from Python.

Each decorator here gives a plain function its machine code, written as LLVM's instructions. You
can read every kernel without reading this file.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils

from crossword.engine.compiling.kernels import F

ROW = 40  # the numbers that a row test takes at once


def _instruction(result: Any, emit: Callable[[Any, Any], Any]) -> Callable[[F], F]:
    """A decorator for a function of one integer, whose code is `emit(builder, integer)`."""

    def attach(function: F) -> F:
        extending.type_callable(function)(lambda _: lambda bits: result(types.int64))
        extending.lower_builtin(function, types.int64)(lambda _, b, __, args: emit(b, args[0]))
        return function

    return attach


def _trailing_zeros(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


def _bit_length(builder: Any, bits: Any) -> Any:
    return builder.sub(bits.type(64), builder.ctlz(bits, cgutils.false_bit))


class _Scan(types.SimpleIteratorType):  # type: ignore[misc]
    """A loop over set bits. Its state is a variable that holds those still to come."""


@extending.register_model(_Scan)  # type: ignore[untyped-decorator]
def _scan_state(manager: Any, kind: Any) -> Any:
    return extending.models.PrimitiveModel(manager, kind, ir.IntType(64).as_pointer())


@extending.lower_builtin("iternext", _Scan)  # type: ignore[untyped-decorator]
@imputils.iternext_impl(imputils.RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_bit(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    bits = builder.load(arguments[0])
    result.set_valid(cgutils.is_true(builder, bits))
    result.yield_(_trailing_zeros(builder, bits))
    builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), arguments[0])


def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(first, [arguments[1]]), cgutils.voidptr_t)
        for_reading, keep_close, as_data = map(cgutils.int32_t, (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(instruction, [address, for_reading, keep_close, as_data])
        return context.get_dummy_value()

    return types.void(array, types.int64), emit


def _row_test(test: Callable[[Any, Any, Any], Any]) -> Callable[[Any, int], int]:
    """The set of the places that pass `test(builder, numbers, number)`, in a row of Int32."""

    def typed(typing_context: Any, array: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            row, int32 = ir.VectorType(cgutils.int32_t, ROW), cgutils.int32_t
            first = context.make_array(array)(context, builder, arguments[0]).data
            numbers = builder.load(builder.bitcast(first, row.as_pointer()), align=4)
            one = builder.insert_element(row(None), builder.trunc(arguments[1], int32), int32(0))
            passed = test(builder, numbers, builder.shuffle_vector(one, one, row(None)))
            return builder.zext(builder.bitcast(passed, ir.IntType(ROW)), ir.IntType(64))

        return types.int64(array, types.int64), emit

    return cast(Callable[[Any, int], int], extending.intrinsic(typed))


population_count = _instruction(types.int64, lambda builder, bits: builder.ctpop(bits))
trailing_zeros = _instruction(types.int64, _trailing_zeros)
bit_length = _instruction(types.int64, _bit_length)
bit_scan = _instruction(_Scan("bit scan", types.int64), cgutils.alloca_once_value)

# Asks for an array's element that will be wanted soon. An index out of range does no harm.
prefetch = cast(Callable[[Any, int], None], extending.intrinsic(_prefetch))

# The places in a row whose numbers have any of some bits, and those whose numbers reach a limit.
sharing_bits = _row_test(lambda b, row, bits: b.icmp_signed("!=", b.and_(row, bits), row.type(0)))
reaching = _row_test(lambda b, row, limit: b.icmp_signed(">=", row, limit))
