"""Pictures that need the network, through the command and the API, against only opening one and saving it as a GIF."""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image, ImageFilter

import astarcli
from benchmarks.commands import ASTAR, DEMO, seconds_for
from benchmarks.timing import Comparison, Row, best

RESAVE = "import sys; from PIL import Image; Image.open(sys.argv[1]).save('peer.gif')"


def comparisons(_: object) -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        yield Comparison("Whole command, picture to GIF", "Pillow alone, to open and save it", _rows(Path(folder)))


def _rows(folder: Path) -> Iterator[Row]:
    photo = Image.open(DEMO.with_name("round-photo.jpg"))
    photo.save(folder / "photo.jpg")
    photo.resize((4000, 3000)).save(folder / "photo-12-megapixels.jpg")
    for rooms in (20, 100):
        (folder / "maze.png").write_bytes(astarcli.export(astarcli.generate(rooms, rooms, seed=1), "png"))
        Image.open(folder / "maze.png").convert("L").filter(ImageFilter.SMOOTH).save(folder / f"scan-{rooms}-rooms.jpg")
    for file in sorted(folder.glob("*.jpg")):
        peer = seconds_for(str(folder), sys.executable, "-c", RESAVE, file)
        call = best(partial(astarcli.solve, file))[0]
        yield Row(
            file.stem, seconds_for(str(folder), ASTAR, "solve", file), peer, f"astarcli.solve: {1e3 * call:.0f} ms"
        )
