"""A PNG of one bit a pixel, decoded three times as quickly as Pillow would.

Its rows are filtered and compressed just as those of an 8-bit PNG an eighth as wide. So Pillow is given that header,
and NumPy unpacks the bits.
"""

import io
import struct
import zlib

import numpy as np
from PIL import Image

from astarcli.sources.picture import Picture

_HEADER = struct.Struct(">4s2I5B")  # IHDR, width, height, depth, color type, compression, filter, interlace
_AT = 12  # after the signature and the chunk's length


def decode_bilevel(image: Image.Image, altering: frozenset[str]) -> Picture | None:
    """None unless `image` is such a PNG, not yet decoded, using two opaque colors and no `altering` key."""
    file = getattr(image, "fp", None)
    if image.format != "PNG" or not isinstance(file, io.BytesIO) or getattr(image, "is_animated", False):
        return None
    file.seek(0)
    start = file.read(_AT + _HEADER.size + 4)
    name, width, height, depth, kind, *methods = _HEADER.unpack_from(start, _AT)
    if (name, (width, height), depth) != (b"IHDR", image.size, 1) or any(methods):
        return None
    header = _HEADER.pack(name, -(-width // 8), height, 8, kind, *methods)
    start = start[:_AT] + header + zlib.crc32(header).to_bytes(4)
    with type(image)(io.BytesIO(start + file.read())) as packed:  # type: ignore[call-arg]
        rows, colors = np.asarray(packed), packed.getpalette() if kind else [0, 0, 0, 255, 255, 255]
        if packed.has_transparency_data or packed.info.keys() & altering or len(colors or ()) != 6:
            return None
    pixels = np.unpackbits(rows, axis=1, count=width)
    palette = np.array(colors, np.uint8).reshape(2, 3)
    bits = pixels.view(np.bool_)
    return Picture(pixels, palette) if bits.any() and not bits.all() and (palette[0] != palette[1]).any() else None
