"""Bytes to pixels, as a viewer would show them."""

import io
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from astarcli import limits
from astarcli.errors import MazeError
from astarcli.limits import check_size
from astarcli.read.picture.bilevel import decode_bilevel
from astarcli.sources.picture import Picture

# Pillow's plugins by the signatures of their files. None runs another program, as the one for EPS would, and only
# the one that is needed gets imported. No signature can be the start of a text maze.
PLUGINS = {
    "Png": rb"\x89PNG",
    "Gif": rb"GIF8[79]a",
    "Jpeg": rb"\xff\xd8\xff",
    "Bmp": rb"BM.{12}.\0\0\0",
    "Ppm": rb"P[1-6f]\s+(#[^\r\n]*[\r\n]\s*)*\d",
    "Tiff": rb"II[*+]\0|MM\0[*+]",
    "WebP": rb"RIFF.{4}WEBP",
    "Avif": rb".{4}ftyp(avi[fs]|m[is]f1((?!meta).{4})+?avi[fs])",  # mif1 is HEIC's brand too
    "Jpeg2K": rb"\xff\x4f\xff\x51|\0\0\0\x0cjP  ",
    "Ico": rb"\0\0\x01\0",
    "Icns": rb"icns\0",
    "Psd": rb"8BPS\0",
    "Qoi": rb"qoif\0",
    "Pcx": rb"\x0a[\0\2\3\5]\x01",
    "Dds": rb"DDS \|\0",
    "Sgi": rb"\x01\xda",
    "Sun": rb"\x59\xa6\x6a\x95",
    "Tga": rb".(\0[\2\3\x0a\x0b]\0{5}|\x01[\x01\x09]\0\0..[\x0f\x10\x18\x20])",
    "Xbm": rb"\s*#define\s+\S*_width\s",
    "Xpm": rb"/\* XPM \*/",
}
HEIC = rb".{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)"
EPS = rb"%!PS|\xc5\xd0\xd3\xc6"
HEADER_BYTES = 4096
STRIP_PIXELS = 1 << 18  # converted at a time, so that temporaries stay in the cache
FLAT_COLORS = 4  # wall, floor and two marks
MAX_SHADED = 120_000_000  # pixels, of a picture with more colors
MAX_ANALYZED = 40_000_000  # pixels, after any reduction
LUMA = np.array([0.299, 0.587, 0.114])
PALE = 200  # in every channel: hard to see on white
NEARLY_ALL = 0.99
EXIF_ORIENTATION = 0x0112
DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")
EXIF_KEYS = frozenset(("exif", "xmp", "XML:com.adobe.xmp", "Raw profile type exif"))

if limits.replaces_pillows:
    Image.MAX_IMAGE_PIXELS = limits.MAX_CELLS // 2  # Pillow refuses at twice this


@contextmanager
def pillow_errors() -> Iterator[None]:
    """Pillow's complaints as MazeError."""
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise MazeError(
            f"The picture is past the limit of {limits.MAX_CELLS:,} cells."
            if limits.replaces_pillows
            else "The picture is past Pillow's limit. Raise PIL.Image.MAX_IMAGE_PIXELS, or save it as PNG."
        ) from None
    except ImportError:
        raise MazeError("This version of Pillow does not read the picture's format. Export it as PNG.") from None
    except Exception as error:  # Pillow's plugins let through whatever a damaged file trips
        if str(error) == "unknown pixel mode":
            raise MazeError(
                "Pillow does not read this TIFF's kind of pixel, such as 64-bit floats. "
                "Save it with 32-bit floats, or as an .npy file."
            ) from None
        raise MazeError(f"The picture is damaged or cut short: {str(error)!r}.") from None


def opener_for(data: bytes) -> Any:
    """Pillow's class for the picture that `data` begins, or None if it begins none."""
    header = data[:HEADER_BYTES]
    if re.match(EPS, header):
        raise MazeError("This is an EPS file, which astar does not read. Export it as PNG or PDF.")
    for plugin, signature in PLUGINS.items():
        if re.match(signature, header, re.DOTALL):
            with pillow_errors():
                return getattr(import_module(f"PIL.{plugin}ImagePlugin"), f"{plugin}ImageFile")
    return _heic_opener() if re.match(HEIC, header, re.DOTALL) else None


def open_picture(data: bytes) -> Image.Image | None:
    """The picture in `data`, not yet decoded, or None if `data` is not one.

    `Image.open` would hold every format to Pillow's size limit. Only a few plugins, such as TIFF's, check it too.
    """
    if (opener := opener_for(data)) is None:
        return None
    with pillow_errors():
        image = opener(io.BytesIO(data))
        check_size("The picture", *image.size)
    return cast(Image.Image, image)


def copy_of(image: Image.Image) -> Image.Image:
    """A copy that may be turned and closed, as the caller's own picture may not."""
    check_size("The picture", *image.size)
    if not image.width or not image.height:
        raise MazeError("The picture is empty.")
    with pillow_errors():
        copy = image.copy()
    copy.format = image.format
    return copy


def decode(image: Image.Image) -> Picture:
    """The pixels of `image`, which is closed. A flat picture gets a palette of just the colors that it uses."""
    with pillow_errors(), closing(image):
        if bilevel := decode_bilevel(image, EXIF_KEYS):
            return bilevel
        upright(image)
        shown = _eight_bits(image) if image.mode in DEEP_MODES else image
        if flat := _flat(shown):
            return flat
        check_analyzable(*shown.size)
        if shown.mode in ("L", "P"):
            return Picture(np.asarray(shown), _palette(shown))
        if shown.has_transparency_data:
            return Picture(_on_backdrop(np.asarray(shown.convert("RGBA"))))
        return Picture(np.asarray(shown if shown.mode == "RGB" else shown.convert("RGB")))


def check_analyzable(width: int, height: int) -> None:
    check_size("The picture has many shades and", width, height, MAX_SHADED, "Scale it down, or save it in two colors.")


def upright(image: Image.Image) -> None:
    """Decode `image` and turn it as its EXIF data says."""
    image.load()
    if image.info.keys() & EXIF_KEYS and image.getexif().get(EXIF_ORIENTATION, 1) != 1:
        ImageOps.exif_transpose(image, in_place=True)


def _heic_opener() -> Any:
    try:
        return import_module("pillow_heif").HeifImageFile
    except ImportError:
        raise MazeError(
            "This is a HEIC file. To read it, install astarcli[heic], which adds one package: "
            "pip install pillow-heif. Or export it as JPEG."
        ) from None


def _eight_bits(image: Image.Image) -> Image.Image:
    """Stretch deep gray to the range of a byte, which Pillow's conversion would clip it to."""
    check_analyzable(*image.size)
    values = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    low, high = min(float(values.min()), 0), float(values.max())
    gray = ((values - low) * (255 / (high - low or 1))).round().astype(np.uint8)
    if "transparency" in image.info:
        gray[values == image.info["transparency"]] = 255
    return Image.fromarray(gray)


def _flat(image: Image.Image) -> Picture | None:
    """The picture as indices into its few colors, or None if it has more."""
    width, height = image.size
    indices = np.zeros((height, width), np.uint8)
    values: list[Any] = []
    rows = max(1, STRIP_PIXELS // width)
    for top in range(0, height, rows):
        strip = _values(image.crop((0, top, width, min(top + rows, height))))
        block = indices[top : top + rows].reshape(-1)
        unknown = np.ones(strip.size, np.bool_)
        for index in range(FLAT_COLORS):
            if index == len(values):
                values.append(strip[unknown.argmax()])
            same = strip == values[index]
            if index:
                block += same.view(np.uint8) * np.uint8(index)
            unknown ^= same
            if not unknown.any():
                break
        else:
            return None
    stored = np.array(values)
    palette = _palette(image, stored) if stored.itemsize == 1 else _on_backdrop(stored.view(np.uint8).reshape(-1, 4))
    return _without_repeats(Picture(indices, palette))


def _without_repeats(picture: Picture) -> Picture:
    """Two stored values can look alike, as transparent ones do."""
    assert picture.palette is not None
    colors = list(map(tuple, picture.palette.tolist()))
    distinct = list(dict.fromkeys(colors))
    if distinct == colors:
        return picture
    renumbered = Image.fromarray(picture.pixels).point([*map(distinct.index, colors), *[0] * (256 - len(colors))])
    return Picture(np.array(renumbered), np.array(distinct, np.uint8))


def _values(strip: Image.Image) -> NDArray[Any]:
    """One number a pixel: its byte, or its RGBA."""
    if strip.mode in ("1", "L", "P"):
        return np.frombuffer(strip.tobytes("raw", strip.mode.replace("1", "L")), np.uint8)
    return np.frombuffer(strip.convert("RGBA").tobytes(), np.uint32)


def _palette(image: Image.Image, used: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
    """The colors of the `used` values, or of all, in a picture of one byte a pixel."""
    values = np.arange(256, dtype=np.uint8) if used is None else used
    swatch = image.crop((0, 0, len(values), 1))  # keeps the palette and the transparency
    swatch.putdata(values.tolist())
    rgba = np.asarray(swatch.convert("RGBA"))[0]
    return _on_backdrop(rgba, np.array(image.histogram()) if used is None else 1)


def _on_backdrop(rgba: NDArray[np.uint8], counts: NDArray[Any] | int = 1) -> NDArray[np.uint8]:
    """Lay colors on white, or on black if all of the ink is so light that it would vanish."""
    alpha = rgba[..., 3]
    if alpha.min() == 255:
        return np.ascontiguousarray(rgba[..., :3])
    ink = (alpha > 127) * counts
    pale = np.minimum(np.minimum(rgba[..., 0], rgba[..., 1]), rgba[..., 2]) > PALE
    vanishes = (ink * pale).sum() > NEARLY_ALL * ink.sum() and ((alpha <= 127) * counts).any()
    layer = Image.fromarray(rgba.reshape(-1, rgba.shape[-2], 4))
    backdrop = Image.new("RGB", layer.size, "black" if vanishes else "white")
    backdrop.paste(layer, mask=layer)
    return np.asarray(backdrop).reshape(*rgba.shape[:-1], 3)
