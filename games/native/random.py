"""A small random generator that gives the same numbers in Python and compiled."""

from .bits import mix
from .struct import U64, Struct, struct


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
