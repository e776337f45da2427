"""The sizes past which input is refused, checked before anything of that size is allocated."""

from astarcli.errors import MazeError

MAX_CELLS = 1_000_000_000
MAX_FILE_BYTES = 4 * MAX_CELLS
MAX_SVG_BYTES = 50_000_000
MIN_COST, MAX_COST = 1e-100, 1e100  # so that no sum, product or quotient of the search can overflow

replaces_pillows = False  # Pillow's limit is one for the whole process, so only the command may change it


def check_size(what: str, width: int, height: int, limit: int = MAX_CELLS, advice: str = "") -> None:
    """Refuse `what` ("The picture") if it has more than `limit` cells."""
    if width * height > limit:
        raise MazeError(f"{what} is {width:,} by {height:,}, past the limit of {limit:,} cells. {advice}".rstrip())
