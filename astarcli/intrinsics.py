"""All that a kernel needs to run as plain Python, with no compiler and no Cython.

The build turns an import from here into one of the real `cython` and of the C functions that intrinsics.pxd names.
"""

from math import inf, sqrt
from typing import Any

__all__ = ["INFINITY", "Index", "check_signals", "cython", "native", "prefetch", "sqrt", "trailing_zeros"]


class _Ignored:
    """Stands for any of Cython's types, decorators and `with` blocks, none of which changes what Python does."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __getitem__(self, _: object) -> Any:
        return self

    def __call__(self, subject: object = None, **_: object) -> Any:
        return subject if callable(subject) else self

    def __enter__(self) -> None: ...

    def __exit__(self, *_: object) -> None: ...


cython: Any = _Ignored()
cython.compiled = False
cython.declare = lambda _type, value=None, **_: value
cython.cast = lambda _integer_type, value: int(value)

# Marks a C function that runs without the GIL. It takes `inline=True`, and `raises=False` if it cannot fail.
native: Any = _Ignored()

Index: Any = cython.longlong  # compiled, a signed integer of 64 bits
INFINITY = inf


def trailing_zeros(word: int) -> int:
    """The number of zero bits below the lowest set bit of a nonzero word."""
    return (word & -word).bit_length() - 1


def prefetch(address: object) -> None:
    """Have the processor load the memory at `cython.address(...)` into its cache, without waiting for it."""


def check_signals() -> int:
    """Let Ctrl-C through. The interpreter does so by itself."""
    return 0
