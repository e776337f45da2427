"""Pillow reads back the GIFs that our own kernel compresses."""

import io

import numpy as np
import pytest
from PIL import Image

from astarcli.render import gif
from astarcli.render.encode import encode
from astarcli.render.kernels import lzw
from astarcli.sources.picture import Picture


@pytest.mark.parametrize("colors", [1, 2, 4, 5, 16, 17, 256])
@pytest.mark.parametrize("least_for_lanes", [4, 10**6])
def test_a_gif_holds_its_pixels_whatever_width_of_code_it_ends_on(colors, least_for_lanes, monkeypatch):
    monkeypatch.setattr(lzw, "LEAST_FOR_LANES", least_for_lanes)
    monkeypatch.setattr(gif, "COMPILED", True)  # so that the kernel is tried uncompiled too
    random = np.random.default_rng(colors)
    palette = np.arange(colors, dtype=np.uint8).repeat(3).reshape(-1, 3)
    for shape in [*((1, width) for width in range(1, 150)), (300, 301)]:  # the last fills the dictionary
        pixels = random.integers(colors, size=shape, dtype=np.uint8)
        read = Image.open(io.BytesIO(encode(Picture(pixels, palette), "gif")))
        assert np.array_equal(np.asarray(read.convert("RGB")), palette[pixels])
