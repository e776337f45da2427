"""A stream of query lines in, a line of JSON for each out."""

import codecs
import io
import json
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any

from astarcli.advice import Dialect, spelled
from astarcli.api.planner import Planner
from astarcli.errors import MazeError
from astarcli.read.scenarios import Scenario, parse_query
from astarcli.render.data import json_line
from astarcli.solution import Solution

BLOCK = 1 << 20  # bytes read at a time, and the limit on a line
FIRST_GROUP, LARGEST_GROUP = 16, 1024  # queries solved at a time
LENGTH_TOLERANCE = 0.01  # published lengths are rounded
SIGNIFICANT = 5e-6  # some of them to six digits


class QueryStream:
    """Iterate for the answers, in input order. Whatever has arrived is answered before more is read."""

    def __init__(self, planner: Planner, file: Any, with_paths: bool, dialect: Dialect) -> None:
        self._dialect = dialect
        self._planner, self._file, self._with_paths = planner, file, with_paths
        self.size = os.fstat(file.fileno()).st_size if file.seekable() else 0
        self.share_done = 0.0
        self.tally: Counter[str] = Counter()
        self.first_error = ""

    def __iter__(self) -> Iterator[bytes]:
        number, group_size = 1, FIRST_GROUP
        for lines, bytes_read in self._blocks():
            total = number - 1 + len(lines)
            if self.size > bytes_read:
                total = total * self.size // bytes_read
            while lines:
                group, lines = lines[:group_size], lines[group_size:]
                answers = self._answer(group, number)
                number += len(group)
                self.share_done = (number - 1) / total
                yield answers
                self._planner.prepare_if_it_pays(total - number + 1)
                group_size = min(group_size + len(group), LARGEST_GROUP)

    def _blocks(self) -> Iterator[tuple[list[str], int]]:
        """The whole lines of each read, and the bytes read so far."""
        data = self._file.read1(BLOCK)
        decoder = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(json.detect_encoding(data))("replace"), True
        )
        unfinished, bytes_read = "", 0
        while data:
            bytes_read += len(data)
            *lines, unfinished = (unfinished + decoder.decode(data)).split("\n")
            if len(unfinished) > BLOCK:
                raise MazeError(f"A line of the queries is past the limit of {BLOCK:,} characters.")
            yield lines, bytes_read
            data = self._file.read1(BLOCK)
        yield [unfinished + decoder.decode(b"", final=True)], bytes_read

    def _answer(self, lines: list[str], first_number: int) -> bytes:
        answers: dict[int, bytes] = {}
        queries: dict[int, Scenario] = {}
        solved: dict[int, Solution] = {}
        for number, line in enumerate(lines, first_number):
            try:
                if (query := parse_query(line)) is not None:
                    self._check(query)
                    if self._planner.maze.is_doubtful:  # a doubtful route must spoil only its own line
                        solved[number] = self._planner.solve(query.start, query.goal)
                    queries[number] = query
            except MazeError as error:
                message = spelled(error.message, self._dialect)
                self._note_error(number, "bad", message)
                answers[number] = json.dumps({"line": number, "error": message}).encode() + b"\n"
        ends = [(*query.start, *query.goal) for query in queries.values()]
        solutions = list(solved.values() or self._planner.solve_many(ends))
        for (number, query), solution in zip(queries.items(), solutions, strict=True):
            answers[number] = json_line(solution, self._with_paths, **self._verdict(number, query, solution))
        return b"".join(answers[number] for number in sorted(answers))

    def _check(self, query: Scenario) -> None:
        maze = self._planner.maze
        if query.size is not None and tuple(query.size) != (maze.width, maze.height):
            width, height = query.size
            raise MazeError(f"The scenario is for a map of {width} by {height}, not {maze.width} by {maze.height}.")
        self._planner.check_ends(query.start, query.goal)

    def _verdict(self, number: int, query: Scenario, solution: Solution) -> dict[str, Any]:
        """The fields that say that a published length disagrees, if it does. It holds only under the usual rules."""
        if query.length is not None and self._planner.follows_moving_ai_rules and _disagrees(query, solution):
            found = "there is no path" if solution.cost is None else f"the path found costs {solution.cost:.4f}"
            message = f"The scenario gives the length {query.length:g}, but {found}."
            self._note_error(number, "with another length", message)
            return {"line": number, "error": message, "expected": query.length}
        self.tally["found" if solution.found else "with no path"] += 1
        return {}

    def _note_error(self, number: int, outcome: str, message: str) -> None:
        self.tally[outcome] += 1
        self.first_error = self.first_error or f"Line {number}: {message}"


def _disagrees(query: Scenario, solution: Solution) -> bool:
    """A length of 0 between two distinct ends means that there is no path."""
    if not query.length and query.start != query.goal:
        return solution.found
    if solution.cost is None:
        return True
    length = query.length or 0
    excess, tolerance = solution.cost - length, max(LENGTH_TOLERANCE, SIGNIFICANT * length)
    return excess < -tolerance or (excess > tolerance and solution.optimal)
