"""Pictures to the bytes of their files."""

import io
import math
from collections.abc import Iterable

import numpy as np

from astarcli.advice import option
from astarcli.errors import MazeError
from astarcli.limits import check_size
from astarcli.render import gif
from astarcli.render.colors import indexed, to_image
from astarcli.sources.picture import Picture

GIF_COLORS = 256
_LONGEST_SIDES = {"gif": ("GIF", 65_535), "jpeg": ("JPEG", 65_500), "webp": ("WebP", 16_383)}
_QUALITY = 92
_QUICK_PNG = 1 << 20  # pixels past which compressing hard takes longer than everything else


def check_fits(width: int, height: int, format: str, advice: str = "") -> None:
    """Refuse a picture too large to write. Call this before making its pixels."""
    check_size("The picture to write", width, height, advice=advice)
    name, longest = _LONGEST_SIDES.get(format, ("", math.inf))
    if max(width, height) > longest:
        raise MazeError(
            f"The picture to write is {width:,} by {height:,}, past the limit of {longest:,} pixels on a side "
            f"of a {name}. Use {option(format='png')}. {advice}".rstrip()
        )


def encode(picture: Picture, format: str) -> bytes:
    """The picture as a "gif", "png", "jpeg" or "webp" file."""
    height, width = picture.pixels.shape[:2]
    check_fits(width, height, format)
    if format == "gif":
        pixels, palette = indexed(picture, GIF_COLORS)
        assert palette is not None
        colors = len(palette)
        return b"".join([gif.header(pixels.shape, palette, colors), *gif.image(pixels, colors), gif.TRAILER])
    file = io.BytesIO()
    if format == "jpeg":  # color at full resolution, or a thin line would fade
        to_image(picture).convert("RGB").save(file, "JPEG", quality=_QUALITY, subsampling=0)
    elif format == "webp":
        to_image(picture).save(file, "WEBP", lossless=picture.palette is not None, quality=_QUALITY, method=2)
    else:
        to_image(picture).save(file, "PNG", compress_level=1 if width * height > _QUICK_PNG else 6)
    return file.getvalue()


def encode_film(frames: Iterable[tuple[Picture, int]]) -> bytes:
    """A looping GIF of (picture, milliseconds) frames, which share one palette with an entry to spare.

    Only the pixels that change are written, and only two frames are held at a time.
    """
    file = io.BytesIO()
    shown = None
    for (pixels, palette), duration in frames:
        assert palette is not None
        clear = len(palette)
        if shown is None:
            file.writelines([gif.header(pixels.shape, palette, clear + 1), gif.LOOP_FOREVER])
            file.writelines([gif.control(duration), *gif.image(pixels, clear + 1)])
        else:
            changed = pixels != shown
            left, top, right, bottom = to_image(Picture(changed.view(np.uint8))).getbbox() or (0, 0, 1, 1)
            box = np.s_[top:bottom, left:right]
            patch = np.where(changed[box], pixels[box], np.uint8(clear))
            file.writelines([gif.control(duration, clear), *gif.image(patch, clear + 1, left, top)])
        shown = pixels
    file.write(gif.TRAILER)
    return file.getvalue()
