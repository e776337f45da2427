import json
import subprocess
import sys

import numpy as np
import pytest

import astarcli
from astarcli.advice import PYTHON
from astarcli.api.streaming import QueryStream
from astarcli.errors import Doubt
from astarcli.sources.readings import Blocks, Readings, Walls

MAP = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n"


@pytest.fixture(autouse=True)
def small_map(tmp_path):
    (tmp_path / "small.map").write_text(MAP)


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_query_is_answered_in_order_found_or_not(astar, encoding):
    queries = "0,0 1,0\r\n\r\n0,0 3,0\r3,0 3,1".encode(encoding)
    lines = answers(astar("batch", "small.map", stdin=queries))
    assert [(line["cost"], "path" in line) for line in lines] == [(1, False), (None, False), (1, False)]
    assert lines[1]["expanded"] == 0


def test_a_bad_line_is_answered_in_its_place(astar):
    done = astar("batch", "small.map", "--paths", stdin=b"0,0 1,0\nwhat\n2,0 0,0\n1,1 0,1\n", status=2)
    first, garbled, on_wall, last = answers(done)
    assert (first["path"], last["path"]) == ([[0, 0], [1, 0]], [[1, 1], [0, 1]])
    assert (garbled["line"], on_wall["line"]) == (2, 3)
    assert "wall" in on_wall["error"]


def test_a_scenarios_length_is_checked_under_the_rules_that_it_assumes(astar):
    def scenario(length, width=4):
        return f"version 1\n0\tsmall.map\t{width}\t2\t0\t0\t1\t1\t{length}\n".encode()

    astar("batch", "small.map", stdin=scenario(1.41))
    astar("batch", "small.map", "-c", 4, stdin=scenario(1.41))
    (line,) = answers(astar("batch", "small.map", stdin=scenario(2), status=2))
    assert (line["line"], line["expected"], round(line["cost"], 2)) == (2, 2, 1.41)
    assert b"5 by 2" in astar("batch", "small.map", stdin=scenario(1.41, width=5), status=2).stderr


def test_a_query_fed_through_a_pipe_is_answered_before_the_next_comes(tmp_path):
    command = [sys.executable, "-m", "astarcli", "batch", "small.map", "-q"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as batch:
        for x in (1, 0):
            batch.stdin.write(b"0,0 %d,0\n" % x)
            assert json.loads(batch.stdout.readline())["cost"] == x
    assert batch.returncode == 0


def test_an_index_is_built_only_when_enough_queries_are_waiting(astar, tmp_path):
    cells = astarcli.generate(26, 26, seed=1).cells
    np.save(tmp_path / "maze.npy", cells)
    queries = 2 * np.random.default_rng(0).integers(26, size=(3000, 4)) + 1
    lines = [b"%d,%d %d,%d\n" % tuple(query) for query in queries.tolist()]
    few, many = (answers(astar("batch", "maze.npy", stdin=b"".join(lines[:count]))) for count in (40, 3000))
    assert (few[-1]["algorithm"], many[-1]["algorithm"]) == ("wavefront", "hierarchy")
    assert [line["cost"] for line in many[:40]] == [line["cost"] for line in few]

    (tmp_path / "queries").write_bytes(b"".join(lines))
    piped = answers(astar("batch", "maze.npy", "-a", "astar", stdin=b"".join(lines)))
    assert piped == answers(astar("batch", "maze.npy", "queries", "-a", "astar"))
    assert {(line["algorithm"], line["heuristic"]) for line in piped} == {("astar", "octile")}


def test_a_length_of_0_between_two_ends_means_no_path(astar):
    scenarios = b"0 small.map 0 0 3 0 0\n0 small.map 0 0 0 0 0\n0 small.map 0 0 1 0 0\n"
    lines = answers(astar("batch", "small.map", stdin=scenarios, status=2))
    assert [(line["cost"], "error" in line) for line in lines] == [(None, False), (0, False), (1, True)]


@pytest.mark.parametrize("named", [["queries"], []])
def test_answers_are_not_appended_to_the_queries(tmp_path, named):
    queries = tmp_path / "queries"
    queries.write_text("0,0 1,0\n")
    with queries.open() as stdin, queries.open("a") as stdout:
        command = [sys.executable, "-m", "astarcli", "batch", "small.map", *named]
        done = subprocess.run(command, cwd=tmp_path, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, timeout=20)
    assert (done.returncode, queries.read_text()) == (2, "0,0 1,0\n") and b"this run reads" in done.stderr


def test_a_doubtful_route_is_refused_in_a_batch_as_it_is_alone(tmp_path):
    floor = np.ones((40, 60), bool)
    barred = ~floor
    barred[:, 28:32] = True
    walls = Walls(~floor, ~floor, ~floor, (barred,), "network")
    planner = astarcli.Planner(astarcli.Maze(floor, readings=Readings(Blocks((0, 0, 60, 40)), walls, ~floor, 8)))
    with pytest.raises(Doubt, match="Query 1: The picture is too unclear"):
        planner.solve_many([[2, 2, 9, 2], [2, 2, 57, 2]])
    (tmp_path / "queries").write_text("2,2 57,2\n2,2 9,2\n")
    with (tmp_path / "queries").open("rb") as file:
        doubtful, sure = map(json.loads, b"".join(QueryStream(planner, file, False, PYTHON)).splitlines())
    assert "too unclear" in doubtful["error"] and sure["cost"] == 7
