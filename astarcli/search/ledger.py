"""When an index is worth building: once the searches that it would have spared have taken as long as building it.

That takes at most about twice the time of the better choice in hindsight (the ski rental rule). Times are in
nanoseconds, but estimated from counted work, so the same queries always lead to the same decision.
"""

import math
from collections.abc import Callable


class Ledger:
    """The account of the queries since the map last changed."""

    def __init__(self, estimate_price: Callable[[], float], saved_per_work: float, spent_per_query: float) -> None:
        self._estimate_price = estimate_price
        self._saved_per_work, self._spent_per_query = saved_per_work, spent_per_query
        self._patience = 1  # it doubles whenever an index is lost before it has paid for itself
        self._break_even: float | None = None  # the queries that repay an index, if one was built on this account
        self.queries = 0
        self.saved = 0.0
        self.due_at = 0.0  # no index is due before this much is saved

    def record(self, queries: int, work: float, cores: int = 1) -> None:
        """An index slows the shortest queries. It is built on one core, so a saving on several counts for less."""
        self.queries += queries
        saved = self.saved + (work * self._saved_per_work - queries * self._spent_per_query) / cores
        self.saved = saved if saved > 0 else 0.0

    def claim(self, queries_to_come: int) -> bool:
        """Whether to build now, given that so many more like those so far are waiting."""
        each = self.saved / max(self.queries, 1)
        expected = self.saved + each * queries_to_come
        if expected <= self.due_at:
            return False
        price = self._estimate_price()  # the map may have changed since the last estimate
        self.due_at = price * self._patience
        if expected <= self.due_at:
            return False
        self._break_even, self.due_at = self.queries + price / each, math.inf
        return True

    def close(self) -> None:
        """The map has changed."""
        if self._break_even is not None:
            self._patience = 2 * self._patience if self.queries < self._break_even else 1
            self._break_even, self.due_at = None, 0.0
        self.queries, self.saved = 0, 0.0
