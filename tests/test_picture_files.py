"""Decoding, terrain, and the pictures that are read with NumPy alone."""

import contextlib
import io
import json
import struct
import subprocess
import sys
import tracemalloc
import warnings
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageOps
from refusals import refused

import astarcli
from astarcli import MazeError
from astarcli.api.render_solution import draw
from astarcli.api.write_maze import export
from astarcli.read.picture.decode import copy_of, decode, open_picture

DEMO = Path(__file__).parent.parent / "sample_mazes" / "maze.gif"
DEMO_ENDS = (100, 96), (100, 32)
DEMO_COST = 78 + 62 * 2**0.5
MAZE = astarcli.generate(9, 6, seed=3)
GRAY = Image.fromarray(MAZE.cells.astype(np.uint8) * 255)


def saved(image, format="PNG", **options):
    buffer = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(buffer, format, **options)
    return buffer.getvalue()


def as_alpha(color):
    image = Image.new("RGBA", GRAY.size, color)
    image.putalpha(ImageOps.invert(GRAY))
    return image


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return GRAY.rotate(90, expand=True), exif


LOSSLESS = ["PNG", "GIF", "BMP", "PPM", "TIFF", "TGA", "PCX", "QOI", "SGI", "DDS"]
FILES = {
    **{format: saved(GRAY.convert("RGB"), format) for format in LOSSLESS},
    "bilevel": saved(GRAY.convert("1"), "PPM"),
    "lossless WebP": saved(GRAY, "WEBP", lossless=True),
    "JPEG": saved(GRAY, "JPEG", quality=92),
    "CMYK": saved(GRAY.convert("CMYK"), "TIFF"),
    "16 bits": saved(MAZE.cells * np.uint16(50_000) + np.uint16(5000)),
    "floats": saved(MAZE.cells.astype(np.float32), "TIFF"),
    "black on nothing": saved(as_alpha("black")),
    "white on nothing": saved(as_alpha("white")),
    "EXIF in a PNG": saved(turned()[0], exif=turned()[1]),
    "EXIF in a TIFF": saved(turned()[0], "TIFF", exif=turned()[1]),
    "inverted": saved(ImageOps.invert(GRAY)),
    "colored": saved(ImageOps.colorize(GRAY, "red", "wheat")),
}


@pytest.mark.parametrize("name", FILES)
def test_one_maze_saved_many_ways_reads_the_same(name):
    maze = astarcli.load(FILES[name])
    assert np.array_equal(maze.cells, MAZE.cells)
    assert {maze.start, maze.goal} == {MAZE.start, MAZE.goal}


@pytest.mark.parametrize("invert", [False, True])
def test_the_demo_and_its_answer_solve_in_both_polarities(invert):
    image = Image.open(io.BytesIO(DEMO.read_bytes())).convert("L")
    solution = astarcli.solve(astarcli.load(saved(ImageOps.invert(image) if invert else image)), *DEMO_ENDS)
    again = astarcli.solve(astarcli.load(draw(solution)), *DEMO_ENDS)
    assert solution.cost == again.cost == pytest.approx(DEMO_COST)
    assert solution.maze.corridor_width is solution.maze.keep_out is None


@pytest.mark.parametrize("ends", [((100, 64), (100, 32)), ((40, 64), (100, 64))])
def test_ends_mistyped_onto_the_demos_wall_do_not_flip_it(ends):
    with refused("on a wall"):
        astarcli.solve(astarcli.load(DEMO, *ends), *ends)


def test_the_crosses_of_an_answer_open_no_wall():
    rooms = np.argwhere(MAZE.cells[1::2, 1::2])[:, ::-1] * 2 + 1
    for start, goal in zip(rooms[::5].tolist(), rooms[::-7].tolist(), strict=False):
        solution = astarcli.solve(astarcli.load(FILES["PNG"]), start, goal, connectivity=4)
        again = astarcli.load(draw(solution, scale=1), start, goal)
        assert astarcli.solve(again, start, goal, connectivity=4).steps == solution.steps


def test_the_demo_and_one_pixel_mazes_never_load_scipy(tmp_path):
    (tmp_path / "bare.png").write_bytes(FILES["PNG"])
    (tmp_path / "margin.png").write_bytes(saved(ImageOps.expand(GRAY, 5, 255)))
    program = (
        f"import astarcli, sys; [*map(astarcli.load, [{str(DEMO)!r}, 'bare.png', 'margin.png'])]; print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, check=True)
    assert b"scipy" not in done.stdout


def test_a_two_color_picture_takes_one_byte_a_cell():
    data = export(astarcli.generate(2000, 1500, seed=1), "png", corridor_width=1, wall_width=1)
    tracemalloc.start()
    maze = astarcli.load(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.shares_memory(maze.cells, maze.picture.pixels)
    assert peak < 1.6 * maze.cells.size


@pytest.mark.parametrize("algorithm", ["backtracker", "binary-tree", "division", "cave", "rooms", "obstacles"])
@pytest.mark.parametrize("ends", [None, "farthest"])
@pytest.mark.parametrize("width", [1, 4])
def test_generated_pictures_read_back(algorithm, ends, width):
    maze = astarcli.generate(24, 18, algorithm, seed=2, ends=ends)
    again = astarcli.load(export(maze, "png", corridor_width=width, wall_width=width))
    assert np.array_equal(again.cells[::width, ::width], maze.cells)
    assert {(x // width, y // width) for x, y in (again.start, again.goal)} == {maze.start, maze.goal}


@pytest.mark.parametrize("invert", [False, True])
def test_a_one_pixel_maze_keeps_out_of_its_margin(invert):
    image = ImageOps.expand(GRAY, 5, 255)
    data = saved(ImageOps.invert(image) if invert else image)
    assert np.array_equal(astarcli.load(data).cells, np.pad(MAZE.cells, 5))
    assert np.array_equal(astarcli.load(data, outside="open").cells, np.pad(MAZE.cells, 5, constant_values=True))


def test_walls_and_threshold_override_the_reading():
    assert np.array_equal(astarcli.load(FILES["PNG"], walls="light", outside="open").cells, ~MAZE.cells)
    ramp = saved(np.tile(np.arange(0, 250, 10, dtype=np.uint8), (8, 1)))
    for walls, open_columns in (("dark", 18), ("light", 7)):
        maze = astarcli.load(ramp, threshold=70, walls=walls)
        assert maze.cells.sum() == 8 * open_columns
        assert "gray 70" in maze.reading[0]


@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_picture_is_all_floor(shade):
    assert astarcli.load(saved(np.full((5, 7), shade, np.uint8))).cells.all()


@pytest.mark.parametrize("values", [np.uint8([[1, 0, 200, 7]]), np.uint16([[1, 0, 60_000, 300]])])
def test_terrain_costs_are_the_stored_values(values):
    maze = astarcli.load(saved(values), terrain=True)
    assert np.array_equal(maze.costs, values)
    assert np.array_equal(maze.cells, values > 0)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"walls": "#"}, "dark or light"),
        ({"threshold": 300}, "--threshold"),
        ({"terrain": True, "threshold": 9}, "--threshold does not apply"),
        ({"terrain": True}, "has colors"),
        ({"unknown": "open"}, "--unknown does not apply"),
    ],
)
def test_flags_that_cannot_work_are_refused(flags, message):
    with refused(message):
        astarcli.load(FILES["colored"], **flags)


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width, height, depth=1, color=0, row=b"", key=b""):
    """A PNG of a kind that Pillow cannot write."""
    header = chunk(b"IHDR", struct.pack(">II5B", width, height, depth, color, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(b"\0" + row)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + header + (key and chunk(b"tRNS", key)) + data


def tiff(width, bits, bands, sample_format, row, compression=1):
    tags = {256: width, 257: 1, 258: bits, 259: compression, 262: 2 if bands > 1 else 1, 273: 8, 277: bands, 278: 1}
    tags |= {279: len(row), 339: sample_format}
    entries = b"".join(struct.pack(">HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
    return b"MM\0*" + struct.pack(">I", 8 + len(row)) + row + struct.pack(">H", len(tags)) + entries + bytes(4)


def words(*values, repeat=1):
    return np.array(values, ">u2").repeat(repeat).tobytes()


STORED = {
    "plain PGM": (b"P2\n3 1\n9\n1 2 9\n", [1, 2, 9]),
    "PGM": (b"P5 3 1 100\n\x01\x00\x64", [1, 0, 100]),
    "deep PGM": (b"P5 3 1 1000\n" + words(1, 300, 1000), [1, 300, 1000]),
    "deepest PGM": (b"P5 3 1 65535\n" + words(1, 300, 1000), [1, 300, 1000]),
    "deep PPM": (b"P6 2 1 65535\n" + words(1, 300, repeat=3), [1, 300]),
    "plain PPM": (b"P3\n2 1\n500\n1 1 1 300 300 300\n", [1, 300]),
    "1 bit": (png(2, 1, 1, 0, b"\x80"), [1, 0]),
    "4 bits and tRNS": (png(4, 1, 4, 0, b"\x19\xf0", words(9)), [1, 0, 15, 0]),
    "16 bits and tRNS": (png(3, 1, 16, 0, words(255, 300, 65535), words(65535)), [255, 300, 0]),
    "16-bit color and tRNS": (png(3, 1, 16, 2, words(5, 300, 301, repeat=3), words(301, repeat=3)), [5, 300, 0]),
    "16-bit color with alpha": (png(2, 1, 16, 6, words(300, 300, 300, 1, 1, 2, 3, 0)), [300, 0]),
    "gray with alpha": (png(2, 1, 8, 4, bytes([7, 255, 9, 0])), [7, 0]),
    "16-bit gray with alpha": (png(3, 1, 16, 4, words(5, 65535, 300, 9, 7, 0)), [5, 300, 0]),
    "16-bit color TIFF": (tiff(2, 16, 3, 1, words(5, 300, repeat=3)), [5, 300]),
    "the same, deflated": (tiff(2, 16, 3, 1, zlib.compress(words(5, 300, repeat=3)), 8), [5, 300]),
    "float TIFF": (saved(np.float32([[0.5, np.inf, 3]]), "TIFF"), [0.5, 0, 3]),
    "palette": (saved(Image.fromarray(np.uint8([[3, 0, 200]])), "GIF"), [3, 0, 200]),
}


@pytest.mark.parametrize("name", STORED)
def test_terrain_is_neither_rescaled_nor_cut_to_8_bits(name):
    data, costs = STORED[name]
    maze = astarcli.load(data, terrain=True)
    assert np.where(maze.cells, maze.costs, 0).tolist() == [costs]


@pytest.mark.parametrize("name", ["EXIF in a PNG", "EXIF in a TIFF"])
def test_terrain_is_turned_as_a_viewer_turns_it(name):
    assert np.array_equal(astarcli.load(FILES[name], terrain=True).cells, MAZE.cells)


def test_a_tiff_of_64_bit_floats_is_not_called_damaged():
    with refused(r"^Pillow does not read.*64-bit floats"):
        astarcli.load(tiff(2, 64, 1, 3, np.array([1, 2], ">f8").tobytes()), terrain=True)


def test_an_avif_with_the_brand_of_heic_is_read_as_avif():
    data = saved(GRAY, "AVIF", quality=100)
    relabeled = data[:8] + b"mif1" + data[12:]
    assert open_picture(relabeled).format == "AVIF"
    assert np.array_equal(astarcli.load(relabeled).cells, MAZE.cells)


@pytest.mark.parametrize("name", ["PNG", "colored", "EXIF in a PNG", "EXIF in a TIFF", "black on nothing"])
def test_a_pillow_image_is_read_as_a_picture_and_left_alone(name):
    image = Image.open(io.BytesIO(FILES[name]))
    size, maze = image.size, astarcli.load(image)
    assert np.array_equal(maze.cells, MAZE.cells) and {maze.start, maze.goal} == {MAZE.start, MAZE.goal}
    assert np.asarray(image).shape[1::-1] == size


def test_our_size_limit_replaces_pillows():
    assert open_picture(png(20_001, 20_001)).size == (20_001, 20_001)
    with refused("limit of 1,000,000,000"):
        open_picture(png(200_000, 200_000))


def test_in_python_a_tiff_past_pillows_limit_names_the_setting(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    with refused("Raise PIL.Image.MAX_IMAGE_PIXELS"):
        open_picture(FILES["TIFF"])


def test_the_command_reads_a_tiff_past_pillows_limit(astar):
    page = Image.new("1", (14_000, 13_000), 1)
    page.paste(0, (0, 0, 7_000, 1_000))
    answer = astar("solve", "--walls", "dark", "--from", "0,2000", "--to", "9,2000", "-f", "json", stdin=group4(page))
    assert json.loads(answer.stdout)["cost"] == 9


def test_the_command_holds_a_tiff_to_our_limit(astar):
    data = group4(Image.new("1", (123, 123))).replace(struct.pack("<HII", 3, 1, 123), struct.pack("<HII", 4, 1, 40_000))
    assert b"limit of 1,000,000,000" in astar("solve", stdin=data, status=2).stderr


def group4(image):
    return saved(image, "TIFF", compression="group4")


@pytest.mark.parametrize("alphas", [b"\0\xff", b"\0\xfe", b"\1"])
def test_a_one_bit_palette_keeps_its_transparency(alphas):
    image = Image.fromarray(np.uint8(~MAZE.cells), "P")
    image.putpalette([0, 0, 0, 90, 90, 90])  # the floor is the darker color, and cannot be seen
    picture = decode(open_picture(saved(image, "PNG", bits=1, transparency=alphas)))
    assert np.array_equal(picture.palette[picture.pixels][..., 0] > 200, MAZE.cells)


def test_no_setting_of_pillow_or_warnings_changes_while_a_picture_is_read(monkeypatch):
    def settings():
        return Image.MAX_IMAGE_PIXELS, id(warnings.filters), tuple(warnings.filters)

    before, seen, load = settings(), set(), Image.Image.load
    monkeypatch.setattr(Image.Image, "load", lambda image: seen.add(settings()) or load(image))
    astarcli.load(FILES["PNG"])
    assert seen == {before}


def test_postscript_is_refused_and_text_is_left_alone():
    with refused("Export it as PNG"):
        open_picture(saved(GRAY, "EPS"))
    assert [open_picture(text) for text in (b"BM..#\n#####\n#....#\n", b"P1 #\n%%%%\n", b"#S#\n", b"")] == [None] * 4


@given(st.sampled_from(sorted(FILES)), st.integers(8, 400), st.binary(max_size=1), st.booleans())
def test_a_damaged_file_gives_a_maze_or_an_error(name, at, junk, cut):
    data = FILES[name][:at] + junk + (b"" if cut else FILES[name][at + 1 :])
    with contextlib.suppress(MazeError):
        picture = open_picture(data)
        if picture is not None and picture.width * picture.height < 10**5:
            assert astarcli.load(data).cells.ndim == 2


COLORS = np.uint8([(0, 0, 0), (255, 255, 255), (0, 255, 0), (255, 0, 0), (170, 170, 170), (0, 0, 255), (250, 250, 9)])
POINTS = st.none() | st.tuples(st.integers(-1, 25), st.integers(-1, 25))


@given(
    st.integers(1, 6).flatmap(
        lambda most: arrays(np.uint8, st.tuples(st.integers(1, 12), st.integers(1, 12)), elements=st.integers(0, most))
    ),
    st.sampled_from([1, 2, 7]),
    POINTS,
    POINTS,
    st.fixed_dictionaries(
        {
            "walls": st.sampled_from([None, None, "dark", "light"]),
            "threshold": st.sampled_from([None, None, 1, 128, 255]),
            "outside": st.sampled_from(["auto", "open", "closed"]),
        }
    ),
)
def test_any_picture_gives_an_answer_or_an_error(indices, scale, start, goal, flags):
    pixels = COLORS[indices].repeat(scale, axis=0).repeat(scale, axis=1)
    with contextlib.suppress(MazeError):
        maze = astarcli.load(saved(pixels), start, goal, **flags)
        shown = maze.picture.pixels if maze.picture.palette is None else maze.picture.palette[maze.picture.pixels]
        assert np.array_equal(shown, pixels)
        assert draw(astarcli.solve(maze, start, goal)).startswith(b"GIF8")


def test_two_bars_in_a_walled_field_are_not_a_maze_in_a_frame():
    field = np.pad(np.ones((20, 40), bool), 1)
    field[[9, 11], 5:35] = False
    assert np.array_equal(astarcli.load(saved(field)).cells, field)


@pytest.mark.parametrize("width", [1, 7, 8, 9, 33])
@pytest.mark.parametrize(
    "saved", [{}, {"transparency": 0}, {"exif": b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0"}]
)
@pytest.mark.parametrize("palette", [None, [200, 0, 0, 0, 0, 90], [9] * 6])
@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_png_of_one_bit_is_decoded_as_pillow_would(width, saved, palette, share):
    image = Image.fromarray(np.random.default_rng(width).random((5, width)) < share)
    if palette:
        image = Image.fromarray(np.asarray(image).astype(np.uint8))
        image.putpalette(palette)
    image.save(file := io.BytesIO(), "PNG", bits=1, **saved)
    ours, pillows = decode(open_picture(file.getvalue())), decode(copy_of(Image.open(file)))
    assert len(ours.palette) == len(pillows.palette)
    assert np.array_equal(ours.palette[ours.pixels], pillows.palette[pillows.pixels])
