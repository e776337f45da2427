"""The numbers that a picture's file stores, where Pillow would rescale them or cut them to 8 bits."""

import io
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile

from astarcli.read.picture.decode import DEEP_MODES, check_analyzable, pillow_errors

BYTE, WORD = 255, 65535
_DEEP_COLOR = r"(RGB[AX]?);16([BLN])"  # Pillow's names for layouts of which it keeps only the high bytes
_OTHER_ENDIAN = {"B": "L", "L": "B", "N": "B" if np.little_endian else "L"}


class Samples(NamedTuple):
    """As stored, so not turned by any EXIF orientation."""

    values: NDArray[Any]  # H×W×1 for gray, H×W×3 for color
    white: int
    alpha: NDArray[Any] | None = None  # from 0 to `white`


def read_samples(image: Image.Image) -> Samples:
    """`image` must not have been decoded yet, or its samples are those that Pillow holds."""
    if image.mode not in ("1", "L"):
        check_analyzable(*image.size)
    with pillow_errors():
        values, white = _channels(image)
        if values.shape[2] in (2, 4):
            return Samples(values[..., :-1], white, values[..., -1])
        if (key := image.info.get("transparency")) is None:
            return Samples(values, white)
        key = round(key * white / BYTE) if white < BYTE else key  # Pillow scales it as it does the pixels
        return Samples(values, white, (values != key).any(axis=2) * np.uint16(white))


def _channels(image: Image.Image) -> tuple[NDArray[Any], int]:
    """H×W×C samples, with any alpha channel last, and the value of white."""
    if isinstance(image, ImageFile.ImageFile) and image.tile:
        codec, _, offset, arguments = image.tile[0]
        layout, *more = arguments if isinstance(arguments, tuple) else (arguments,)
        if codec in ("ppm", "ppm_plain") and more:
            return _netpbm(image, _file_of(image)[offset:], codec == "ppm_plain", more[0]), more[0]
        if layout == "LA;16B":
            return _decoded_as(image, "RGBA").view(">u2").astype(np.uint16), WORD
        if deep := re.fullmatch(_DEEP_COLOR, str(layout)):
            low = _decoded_as(image, f"{deep[1]};16{_OTHER_ENDIAN[deep[2]]}")
            return np.asarray(image).astype(np.uint16) << 8 | low, WORD
        if packed := re.match("L;([24])", str(layout)):
            white = 2 ** int(packed[1]) - 1
            return np.atleast_3d(np.asarray(image)) // (BYTE // white), white
    if image.mode == "1":
        return np.atleast_3d(np.asarray(image.convert("L"))) // BYTE, 1
    if image.mode in DEEP_MODES:
        return np.atleast_3d(np.asarray(image)), 1 if image.mode == "F" else WORD
    return np.atleast_3d(np.asarray(image if image.mode in ("L", "LA", "RGB") else image.convert("RGBA"))), BYTE


def _netpbm(image: Image.Image, body: bytes, is_plain: bool, white: int) -> NDArray[Any]:
    """Pillow rescales nothing in a gray file whose maximum is 255 or 65535, so the body is read as one of those."""
    width, height = image.size
    header = f"P{2 if is_plain else 5} {width * len(image.getbands())} {height} {BYTE if white <= BYTE else WORD}\n"
    return np.asarray(_open_like(image, header.encode() + body)).reshape(height, width, -1)


def _decoded_as(image: ImageFile.ImageFile, layout: str) -> NDArray[np.uint8]:
    """The pixels of the same file, if its bytes are taken to have this layout."""
    twin = _open_like(image, _file_of(image))
    twin.tile = [
        tile._replace(args=(layout, *tile.args[1:]) if isinstance(tile.args, tuple) else layout) for tile in twin.tile
    ]
    return np.asarray(twin)


def _file_of(image: ImageFile.ImageFile) -> bytes:
    assert isinstance(image.fp, io.BytesIO)
    return image.fp.getvalue()


def _open_like(image: Any, data: bytes) -> ImageFile.ImageFile:
    twin: ImageFile.ImageFile = type(image)(io.BytesIO(data))
    return twin
