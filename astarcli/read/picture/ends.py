"""Which two candidates are the ends, and which of them is the start."""

import math

from astarcli.read.picture.candidates import FAINT, Candidate

LIKELY, FAIR, STRONG, SURE = 0.45, 0.62, 0.75, 0.85
CLEAR_LEAD = 0.2  # over the next best of its kind
ORDER = {"green": 1, "red": -1}  # green starts, and red is the goal

Pair = tuple[Candidate, Candidate]


def choose_pair(candidates: list[Candidate]) -> Pair | None:
    """Two marks; else two openings; else an opening and a mark or the central room. None if there is a close rival."""
    if sum(place.kind == "opening" and place.score >= STRONG for place in candidates) == 2:
        candidates = [place for place in candidates if place.leads_on]  # the rest are figures beside the maze
    likely = [place for place in candidates if place.score >= LIKELY]
    greens, reds = ([place for place in likely if place.color == color] for color in ORDER)
    if len(greens) == len(reds) == 1:
        weaker, stronger = sorted(place.score for place in (*greens, *reds))
        if stronger >= FAIR and not any(
            place.color not in ("", *ORDER) and place.score > weaker + 0.1 for place in likely
        ):
            return greens[0], reds[0]
    marks, openings = ([place for place in candidates if place.kind == kind] for kind in ("mark", "opening"))
    marked = {place._replace(kind="mark", score=place.as_mark): place for place in openings if place.as_mark}
    for group in (marks, sorted([*marks, *marked], key=lambda place: -place.score)):
        if len(group) > 1 and group[1].score >= STRONG and (pair := _clear_pair(group)):
            return marked.get(pair[0], pair[0]), marked.get(pair[1], pair[1])
    if len(openings) > 1 and openings[1].score >= STRONG and not any(mark.score > SURE for mark in marks):
        pair = _clear_pair(openings)
    else:
        has_one_door = sum(place.score >= LIKELY for place in openings) == 1
        pair = _clear_pair([place for place in candidates if place.kind != "room" or has_one_door])
    spread = max((math.dist(pair[0].cell, place.cell) for place in candidates), default=0) if pair else 0
    return pair if pair and math.dist(pair[0].cell, pair[1].cell) > spread / 12 else None  # else two signs of one end


def _clear_pair(ranked: list[Candidate]) -> Pair | None:
    if len(ranked) < 2:
        return None
    one, other, *rivals = ranked
    crowd = sum(place.score - FAINT for place in rivals[1:] if place.kind == other.kind == "mark") / 2
    rival = rivals[0].score * (1 if one.kind == other.kind else 1.4) if rivals else 0  # most mazes have two of a kind
    least = max(LIKELY, rival + CLEAR_LEAD * (1.5 if rival > (0.6 if other.kind == "opening" else 0.5) else 1) + crowd)
    if other.score < least or (other if one.kind == other.kind == "mark" else one).score < FAIR:
        return None
    return one, other


def in_order(pair: Pair) -> tuple[Candidate, Candidate, bool]:
    """The start, the goal, and whether colors or signs tell which is which. Else an opening leads, or the higher."""
    one, other = pair
    if lead := ORDER.get(one.color, 0) - ORDER.get(other.color, 0) or one.sense - other.sense:
        return (one, other, True) if lead > 0 else (other, one, True)
    start, goal = sorted(pair, key=lambda place: (place.kind != "opening", place.cell[::-1]))
    return start, goal, False


def name_of(place: Candidate, article: str) -> str:
    name = {"mark": f"{place.color} mark".strip(), "opening": "opening", "room": "central room"}[place.kind]
    where = "" if place.leads_on or article != "a" else " in a closed-off part"
    return f"{article}{'n' * (article == 'a' and name[0] == 'o')} {name}{where}"


def origin_of(start: Candidate, goal: Candidate) -> str:
    if name_of(start, "the") == name_of(goal, "the"):
        return name_of(start, "the two") + "s"
    if start.kind == goal.kind and start.color and goal.color:
        return f"the {start.color} and {goal.color} marks"
    return f"{name_of(start, 'the')} and {name_of(goal, 'the')}"
