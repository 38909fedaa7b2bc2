"""The colours of every board, table and chart."""

INK = "#26211a"
PAPER = "#fbf9f4"
FRAME = "#33454d"
FRAME_TEXT = "#e8eef0"
MUTED = "#6b6558"
RULE = "#ddd6c6"

SQUARE = "#e9e4d8"
TILE = "#f3cf85"
TILE_EDGE = "#c59a45"
NEW_TILE = "#fff7d1"
ANCHOR = "#1d6b45"

PREMIUMS = {
    "2L": "#c4e2f2",
    "3L": "#7dbbe4",
    "4L": "#a9dcc0",
    "2W": "#f6cbc5",
    "3W": "#ec9187",
    "4W": "#cfb0e3",
}

GOOD = "#1d6b45"
BAD = "#b3261e"

# These show on a light page and on a dark one. The page's text can be read on the last three.
LINE = "#858585"
WASH = "#85858540"
TINT = "#8585851c"
HIGHLIGHT = "#e6a81f47"

# Okabe and Ito's colours, which colour-blind readers can tell apart.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
