"""Requests that a search cannot meet together."""

from collections.abc import Iterator
from functools import cache

from astarcli.advice import either, option
from astarcli.choices import SEARCHES
from astarcli.errors import MazeError
from astarcli.options import SearchOptions

Conflict = tuple[str, tuple[str, ...], str]  # a request, those that it cannot go with, and the reason

GENERAL = ("hex", "wrap", "link", "one way", "turn cost", "max cost")  # the requests that need the general search

CONFLICTS: tuple[Conflict, ...] = (
    ("hex", ("4", "8", "any", "diagonal cost", "corners"), "a hexagon has six neighbors, each 1 away"),
    ("hex", ("heuristic",), "hexagons have a distance of their own"),
    ("hex", ("radius", "keep away", "size"), "a body is measured on square cells"),
    ("hex", ("one way",), "the four arrows do not fit its six directions"),
    ("size", ("radius", "keep away"), "that is measured from the center of a round body"),
    ("size", ("one way",), "a unit could stand on arrows that disagree"),
    ("any", GENERAL, "Theta* searches only plain grids"),
    ("fewest turns", GENERAL, "it searches only plain grids"),
    ("center", GENERAL, "it would move the path with no regard to that"),
    ("landmarks", GENERAL, "they are measured only on plain grids"),
    ("record", ("turn cost",), "each cell is then searched once for each heading"),
    ("own heuristic", ("fewest turns",), "that needs one of the named heuristics"),
    ("theta", ("keep away",), "its lines take no account of costs"),
    ("4", ("diagonal cost", "corners"), "it has no diagonal steps, and is the default for text"),
    ("any", ("diagonal cost", "cut corners"), "its lines have their true length and touch no wall"),
    ("any", ("not euclidean",), "only the Euclidean distance fits lines at any angle"),
    ("any", tuple(name for name in SEARCHES if name not in ("astar", "theta")), "it has its own algorithm, Theta*"),
    ("any", ("own terrain",), "a straight line is the cheapest only where all cells cost the same"),
    ("any", ("fewest turns",), "it already turns only where a wall is in the way"),
    ("zero", ("weight",), "there is nothing to multiply"),
    ("landmarks", ("weight",), "they serve only exact searches"),
    ("landmarks", ("fewest turns",), "the rounding of their costs would hide some ties"),
    ("landmarks", ("record",), "their costs are rounded, so h could not be shown exactly"),
    ("center", ("any",), "it moves a path cell by cell"),
    ("center", ("terrain",), "it would leave the cheap cells"),
    ("center", ("fewest turns",), "each picks the path its own way"),
    ("center", ("cut corners",), "it keeps clear of corners"),
)


def check(options: SearchOptions, terrain: bool, one_way: bool = False) -> None:
    """`terrain` and `one_way` say what the maze itself holds."""
    if options.keep_away and options.keep_away <= (options.radius or 0):
        raise MazeError(f"{option('keep_away')} is measured from the wall, so it must be more than {option('radius')}.")
    asked = _requests(options, terrain, one_way)
    if conflict := _first_conflict(tuple(asked), options.algorithm):
        one, other, reason = conflict
        names = (_spelling(request, asked[request], options) for request in (one, other))
        raise MazeError(f"{' cannot go with '.join(names)}: {reason}.{_remedy(one, other, options)}")


@cache
def _first_conflict(asked: tuple[str, ...], algorithm: str) -> tuple[str, str, str] | None:
    for one, others, reason in (*CONFLICTS, *_conflicts_of(algorithm)):
        for other in others if one in asked else ():
            if other in asked:
                return one, other, reason
    return None


def _requests(options: SearchOptions, terrain: bool, one_way: bool) -> dict[str, str]:
    """The requests that CONFLICTS names, each with the option that makes it."""
    requests = {
        str(options.connectivity): (True, "connectivity"),
        options.algorithm: (True, "algorithm"),
        "corners": (options.corners is not None, "corners"),
        "cut corners": (options.corners in ("cut", "squeeze"), "corners"),
        "diagonal cost": (options.diagonal_cost is not None, "diagonal_cost"),
        "zero": (options.heuristic == "zero", "heuristic"),
        "heuristic": (options.heuristic not in ("auto", "zero"), "heuristic"),
        "not euclidean": (options.heuristic not in ("auto", "euclidean"), "heuristic"),
        "not manhattan": (options.heuristic not in ("auto", "manhattan"), "heuristic"),
        "own heuristic": (options.own_heuristic is not None, "heuristic"),
        "landmarks": (options.heuristic == "landmarks", "heuristic"),
        "record": (options.explored, "explored"),
        "weight": (options.weight is not None, "weight"),
        "fewest turns": (options.fewest_turns, "fewest_turns"),
        "center": (options.center, "center"),
        "terrain": (terrain or bool(options.keep_away), "" if terrain else "keep_away"),
        "own terrain": (terrain, ""),
        "radius": (bool(options.radius), "radius"),
        "keep away": (bool(options.keep_away), "keep_away"),
        "size": ((options.size or 1) > 1, "size"),
        "hex": (options.hex is not None, "hex"),
        "wrap": (options.wrap is not None, "wrap"),
        "link": (options.link is not None, "link"),
        "one way": (one_way, "one_way"),
        "turn cost": (bool(options.turn_cost), "turn_cost"),
        "max cost": (options.max_cost is not None, "max_cost"),
    }
    return {request: name for request, (is_made, name) in requests.items() if is_made}


def _conflicts_of(name: str) -> Iterator[Conflict]:
    if (algorithm := SEARCHES.get(name)) is None:
        return
    yield from ((name, requests, reason) for requests, reason in algorithm.refuses.items())
    if not algorithm.is_general:
        yield name, GENERAL, "it searches only plain grids"
        yield name, ("own heuristic",), "it takes only the named heuristics"
    if not algorithm.finds_every_tie:
        yield name, ("fewest turns",), "that needs every shortest path, which only astar and dijkstra find"
    if not algorithm.keeps_record:
        yield name, ("record",), "it keeps no record of its search"
    if not algorithm.takes_landmarks:
        yield name, ("landmarks",), "it makes no use of them"


def _spelling(request: str, name: str, options: SearchOptions) -> str:
    if request == "record":
        return either(f"{option('explored')}, {option('animate')} or {option(format='trace')}", option(explored=True))
    if name == "heuristic":
        return option(heuristic=str(options.heuristic))
    if name in ("link", "one_way"):
        return option(name)
    return option(**{name: getattr(options, name)}) if name else "cells of different costs"


def _remedy(one: str, other: str, options: SearchOptions) -> str:
    if one == "hex":
        return ""
    if one == "fewest turns":
        return f" Use a small {option('turn_cost')} alone." if other == "turn cost" else f" Use {option('turn_cost')}."
    if one == "center" and other in ("any", "terrain") and not options.keep_away:
        return f" Use {option('radius')} to keep clear of walls."
    if one == "landmarks":
        return f" Use {option(heuristic='auto')}."
    if (one, other) == ("hadlock", "8"):
        return f" Use {option(connectivity=4)}."
    if one == "4" or other in ("4", "8"):
        return f" Use {option(connectivity=8 if one == '4' else 'any')}."
    if one == "any" and other in GENERAL:
        return f" Use {option(connectivity=8)}."
    return f" Use {option(algorithm='astar')}." * (one == options.algorithm)
