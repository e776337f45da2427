"""The error that bad input raises."""


class MazeError(ValueError):
    """Bad input or options. The message gives the cause, the place, and the flag that fixes it."""


class Doubt(MazeError):
    """A picture is too unclear for its answer to be trusted."""
