"""The parts of a GIF file. Our own kernel compresses the pixels; uncompiled, that is left to Pillow."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.render.kernels.lzw import COMPILED, pack, parse

LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
TRAILER = b";"
_BLOCK = 255  # bytes
_KEEP = 1 << 2  # a frame stays under the next


def header(shape: tuple[int, ...], palette: NDArray[np.uint8], colors: int) -> bytes:
    """The size and the color table, which has room for `colors`."""
    depth = _depth(colors)
    screen = struct.pack("<6s2H3B", b"GIF89a", shape[1], shape[0], 0x80 | depth - 1, 0, 0)
    return screen + palette.tobytes().ljust(3 << depth, b"\0")


def control(milliseconds: int, transparent: int | None = None) -> bytes:
    """What goes before the image of a frame."""
    flags = _KEEP | (transparent is not None)
    return struct.pack("<3sBHBB", b"!\xf9\x04", flags, milliseconds // 10, transparent or 0, 0)


def image(pixels: NDArray[np.uint8], colors: int, left: int = 0, top: int = 0) -> list[Any]:
    """As buffers to join."""
    if not COMPILED:
        from PIL import GifImagePlugin, Image

        return GifImagePlugin.getdata(Image.fromarray(pixels), (left, top))
    depth = _depth(colors)
    data = pack(parse(np.ascontiguousarray(pixels, np.uint8).ravel().data, depth), depth)
    whole, rest = divmod(len(data), _BLOCK)
    blocks = np.full((whole, 1 + _BLOCK), _BLOCK, np.uint8)  # each begins with its length
    blocks[:, 1:] = data[: whole * _BLOCK].reshape(whole, _BLOCK)
    descriptor = struct.pack("<c4H2B", b",", left, top, pixels.shape[1], pixels.shape[0], 0, depth)
    return [descriptor, blocks, bytes([rest]), data[whole * _BLOCK :], b"\0" * bool(rest)]


def _depth(colors: int) -> int:
    return max((colors - 1).bit_length(), 2)
