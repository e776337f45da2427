"""Counts the work of a compiled search, which runs without the GIL, and every so often lets Ctrl-C stop it."""

from astarcli.intrinsics import Index, check_signals, cython, native

CHECK_INTERVAL = cython.declare(cython.const[Index], 1 << 19)  # cells of work between two checks for a signal


@cython.cclass
class Interruptible:
    work_to_check: Index
    work_at_check: Index  # what `take_work` would give when `work_to_check` is 0
    cancelled = cython.declare(cython.bint, visibility="public")  # how Ctrl-C reaches the other threads

    def __init__(self) -> None:
        self.work_to_check = self.work_at_check = CHECK_INTERVAL
        self.cancelled = False

    def take_work(self) -> Index:
        """The work since the last call."""
        work = self.work_at_check - self.work_to_check
        self.work_at_check = self.work_to_check
        return work

    @cython.final
    @native(inline=True)
    def count_work(self, work: Index) -> cython.int:
        self.work_to_check -= work
        if self.work_to_check < 0:
            self.check_interrupt()

    @cython.final
    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1)
    def check_interrupt(self) -> cython.int:
        self.work_at_check += CHECK_INTERVAL - self.work_to_check
        self.work_to_check = CHECK_INTERVAL
        check_signals()
        if self.cancelled:
            raise KeyboardInterrupt
