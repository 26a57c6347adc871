"""Operations on bits and memory, and random numbers, that give the same results in Python and compiled.

Most become single machine instructions. `intrinsics` has those versions.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from .struct import U64, Struct, kernel, struct


def u64(value: int) -> int:
    """Wrap to an unsigned 64-bit integer. Python's integers never overflow; compiled ones do."""
    return value & 0xFFFF_FFFF_FFFF_FFFF


def single(value: float) -> float:
    """Round to a 32-bit float. Sums and products of these vectorise twice as wide."""
    return ctypes.c_float(value).value


def popcount(value: int) -> int:
    return value.bit_count()


def lowest_bit(value: int) -> int:
    """The index of the lowest set bit of a value that is not zero."""
    return (value & -value).bit_length() - 1


def nth_bit(value: int, index: int) -> int:
    """One of a word's set bits, counting from 0, with all the others cleared."""
    return search_for_bit(value, index)


@kernel
def search_for_bit(value: int, index: int) -> int:
    """`nth_bit` on a processor with no instruction for it: the byte, then the bit, with no branch."""
    row = column = 0
    for rows in range(1, 8):
        row += popcount(u64(value << 64 - 8 * rows)) <= index
    for columns in range(1, 8):
        column += popcount(u64(value << 64 - 8 * row - columns)) <= index
    return u64(1) << 8 * row + column


def float_order(value: float) -> int:
    """An integer that sorts as the non-negative float does. Integer maxima vectorise; float ones do not."""
    return ctypes.c_int64.from_buffer(ctypes.c_double(value)).value


def in_lanes(word: int) -> int:
    """Compiled, the word is held four times over, until `u64` takes it back. Converting is slow."""
    return word


def union_of_four(function: Callable[..., int], common: Any, firsts: Any, seconds: Any) -> int:
    """The bitwise or of `function(common, first, second)` over two tuples of four words, `in_lanes`.

    Compiled, the four run at once, so the kernel may not branch on them: it has & | ^ << >> and *.
    """
    union = 0
    for first, second in zip(firsts, seconds, strict=True):
        union |= function(common, first, second)
    return union


def copy(target: Any, source: Any) -> None:
    """Copy a whole structure or array onto another of its type."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def copy_items(target: Any, source: Any, count: int) -> None:
    """Copy the first `count` items of one array onto another of the same item type."""
    ctypes.memmove(target, source, count * ctypes.sizeof(target._type_))


def fill_items(target: Any, byte: int, count: int) -> None:
    """Set every byte of the first `count` items of an array."""
    ctypes.memset(target, byte, count * ctypes.sizeof(target._type_))


def word_at(array: Any, index: int) -> int:
    """Eight items of an array of bytes as one word, the first lowest."""
    return int.from_bytes(bytes(array[index : index + 8]), "little")


def exchange(cell: Any, value: int) -> int:
    """Atomically store in a one-item array and return what it held. Only compiled code is threaded."""
    old, cell[0] = cell[0], value
    return old


def fetch_add(cell: Any, amount: int) -> int:
    """Atomically add to a one-item array and return what it held."""
    return exchange(cell, cell[0] + amount)


def store_release(array: Any, index: int, value: int) -> None:
    """Store an I64 item, so that a thread which sees it by `load_acquire` sees all earlier writes too."""
    array[index] = value


def load_acquire(array: Any, index: int) -> int:
    return array[index]


@kernel
def mix(value: int) -> int:
    """Scramble an integer into 64 unrelated bits: the SplitMix64 output function."""
    bits = u64(u64(value) + 0x9E3779B97F4A7C15)
    bits = u64((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9)
    bits = u64((bits ^ (bits >> 27)) * 0x94D049BB133111EB)
    return bits ^ (bits >> 31)


@struct
class Random(Struct):
    """A 64-bit linear congruential generator, of which only the well-mixed high half is used."""

    state: U64

    def seed(self, seed: int) -> None:
        self.state = mix(seed)
        self.bits()

    def bits(self) -> int:
        """32 random bits. They were made a call ago, so the caller does not wait for the multiplication."""
        ready = self.state
        self.state = ready * 6364136223846793005 + 1442695040888963407
        return ready >> 32

    def below(self, limit: int) -> int:
        return (self.bits() * limit) >> 32

    def fraction(self) -> float:
        """Uniform in [0, 1)."""
        return self.bits() / 4294967296.0
