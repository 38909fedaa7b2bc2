"""Turning Python into machine code: kernels, the records that they share, and their cache."""

from crossword.engine.compiling.bits import (
    bit_length,
    count_bits,
    first_member,
    lowest_bit,
    members,
)
from crossword.engine.compiling.instructions import ROW, prefetch, reaching, sharing_bits
from crossword.engine.compiling.kernels import (
    entry_point,
    inlined,
    kernel,
    large_kernel,
    unsigned,
    wide,
)
from crossword.engine.compiling.records import Array, Int8, Int16, Int32, new_record, sized
