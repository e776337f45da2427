"""The names that options take. They stand apart from the code behind them so that `--help` loads none of it."""

CONNECTIVITIES = (4, 8, "any")
CORNERS = ("avoid", "cut", "squeeze")
HEURISTICS = ("auto", "manhattan", "chebyshev", "octile", "diagonal", "euclidean", "zero")
ALGORITHMS = ("auto", "astar", "bidirectional", "balloons", "jps", "dijkstra", "greedy")
SIDES = ("top", "bottom", "left", "right", "center")

PICTURE_FORMATS = ("gif", "png", "svg")
ANSWER_FORMATS = (*PICTURE_FORMATS, "ascii", "json", "path", "moves", "trace")
