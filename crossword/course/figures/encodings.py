"""Pictures of what the compiled search's numbers mean: masks, packed tiles, the grid and a move."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import numpy as np

from crossword.core.board import Board
from crossword.core.layout import EMPTY
from crossword.core.moves import Play
from crossword.core.rules import Rules
from crossword.course.finished.player import ANY, ROOT, Move, tile_codes, tiles_in
from crossword.display import palette
from crossword.display.html import FONT, Html, beside, stacked, table
from crossword.errors import CrosswordError

Box = tuple[object, str]  # what it says, and its style
Rows = Mapping[str, Sequence[Box]]

_PLAIN = f"background:{palette.WASH}"
_SET = f"background:{palette.SERIES[0]};color:#fff;font-weight:bold"
_TILE = f"background:{palette.TILE};color:{palette.INK}"
_NEW_TILE = f"{_TILE};font-weight:bold;text-decoration:underline"
_BORDER = f"background:{palette.FRAME};color:{palette.FRAME_TEXT}"


def letters_of(mask: int, rules: Rules) -> str:
    """The letters that have their bits set in a mask.

    >>> letters_of(0b1011, cw.Rules.load())
    'AC'
    """
    return "".join(each for bit, each in enumerate(rules.alphabet.letters, 1) if mask >> bit & 1)


def unpacked(number: int, rules: Rules) -> str | None:
    """The tiles that are packed in a number, or None if one of its digits is not a tile.

    >>> unpacked(1 * 128 + 64 + 20, cw.Rules.load())
    'At'
    """
    names = {code: tile for tile, code in tile_codes(rules).items() if tile not in "?."}
    digits = _digits(number)
    return (
        "".join(map(names.__getitem__, digits)) if number >= 0 and {*digits} <= {*names} else None
    )


def play_of(move: Move, board: Board) -> Play:
    """The play that a move's numbers describe, legal or not.

    >>> play_of(Move(4, 0, 0, 8, 10, 1 * 128 + 20), cw.Board())
    <Play 8H AT for 4>
    """
    lines, new = board.columns if move.down else board.rows, unpacked(move.tiles, board.rules)
    is_inside = move.down in (0, 1) and 0 < move.line <= len(lines)
    if not (new and is_inside and 0 < move.end <= len(lines[0]) + 1):
        raise CrosswordError("the move is not on the board")
    before, word = lines[move.line - 1][: move.end - 1], ""
    while before and (new or before[-1] != EMPTY):
        tile, new = (new[-1], new[:-1]) if before[-1] == EMPTY else (before[-1], new)
        before, word = before[:-1], tile + word
    if new:
        raise CrosswordError("the move's tiles run off the board")
    start = (len(before), move.line - 1) if move.down else (move.line - 1, len(before))
    return Play(board, start, bool(move.down), word, move.points)


def show_masks(masks: Mapping[str, int]) -> Html:
    """Masks of the letters A to Z, one under another, with bit 0 on the right.

    >>> show_masks({"vowels": 0b100010})
    vowels  AE
    """
    rules = Rules.load()
    names = [*reversed(rules.alphabet.letters), "$"]
    rows = {name: _bits(mask, len(names)) for name, mask in masks.items()}
    text = (f"{name}  {'$' * (m & 1)}{letters_of(m, rules)}" for name, m in masks.items())
    return Html(_boxes(names, rows, 21, folds=True), "\n".join(text))


def show_arrays(children: np.ndarray, masks: np.ndarray) -> Html:
    """A small graph's two arrays, without the columns that are all zeros.

    >>> show_arrays(np.array([[0, 0], [0, 2], [0, 0]]), np.array([0, 2, 1]))
    Node  Reached by  A (1)  Its mask has
    0    0  nothing
    1  the start  2  A
    2  A  0  $
    """
    rules, used = Rules.load(), np.flatnonzero(children.any(0)).tolist()
    letters, paths, todo = f"${rules.alphabet.letters}", dict[int, list[str]](), [("", ROOT)]
    for start, node in todo:
        paths.setdefault(node, []).append(start or "the start")
        todo += [(start + letters[c], int(children[node, c])) for c in used if children[node, c]]
    rows = [
        [
            node,
            ", ".join(paths.get(node, ())),
            *children[node, used].tolist(),
            " ".join("$" * (mask & 1) + letters_of(mask, rules)) or "nothing",
        ]
        for node, mask in enumerate(masks.tolist())
    ]
    return table(
        ["Node", "Reached by", *(f"{letters[c]} ({c})" for c in used), "Its mask has"], rows
    )


def show_kept(rack: str, kept: int) -> Html:
    """A mask of places over the rack. Place 0 is on the right, as bit 0 is in a number.

    >>> show_kept("CAT", 0b101)
    kept = 0b101 keeps CT
    """
    places, caption = range(len(rack))[::-1], f"kept = {kept:#b} keeps {tiles_in(rack, kept)}"
    tiles = [(rack[p], _TILE if kept >> p & 1 else _PLAIN) for p in places]
    rows: Rows = {"tile": tiles, "bit": _bits(kept, len(rack))}
    return Html(_boxes(places, rows, 28, caption, "place"), caption)


def show_packed(number: int) -> Html:
    """Packed tiles, as digits in base 128.

    >>> show_packed(148)
    148 is AT
    """
    tiles, digits = unpacked(number, Rules.load()) or "", _digits(number)
    powers = [f"×128{'⁰¹²³⁴⁵⁶⁷⁸'[power]}" for power in range(len(digits))][::-1]
    rows: Rows = {"digit": [(d, _PLAIN) for d in digits], "tile": [(t, _TILE) for t in tiles]}
    caption = f"{number:,} is {tiles}"
    return Html(_boxes(powers, rows, 56, caption), caption)


def show_grid(grid: np.ndarray) -> Html:
    """The top rows of a grid, with its border.

    >>> show_grid(np.array([[0, 0, 0], [0, 1, 0]]))
    0 0 0
    0 1 0
    """
    last = grid.shape[1] - 1
    rows = {
        str(r): [
            (code, _TILE if code else _PLAIN if r and 0 < c < last else _BORDER)
            for c, code in enumerate(line)
        ]
        for r, line in enumerate(grid.tolist())
    }
    text = "\n".join(" ".join(map(str, line)) for line in grid.tolist())
    return Html(_boxes(range(last + 1), rows, 26), text)


def show_checks(line: np.ndarray, checks: np.ndarray, points: np.ndarray) -> Html:
    """One line of a grid, over the same line of each array from `cross_checks`.

    >>> show_checks(np.array([0, 0, 0]), np.array([0, 6, 0]), np.array([-1, 4, -1]))
    checks  0 AB 0
    beside  -1 4 -1
    """
    rules = Rules.load()
    masks = ["ANY" if m == ANY else letters_of(m, rules) or "0" for m in checks.tolist()]
    colours = [_SET if each >= 0 else _PLAIN for each in points]
    rows: Rows = {
        "line": _line(unpacked(code, rules) or "" for code in line[1:-1].tolist()),
        "checks": list(zip(masks, colours, strict=True)),
        "beside": list(zip(points.tolist(), colours, strict=True)),
    }
    text = f"checks  {' '.join(masks)}\nbeside  {' '.join(map(str, points.tolist()))}"
    return Html(_boxes(range(len(line)), rows, 40, folds=True), text)


def show_move(move: Move, board: Board, rack: str) -> Html:
    """A play on its line, with what each of its six numbers means.

    >>> print(show_move(Move(4, 0b100, 0, 8, 10, 148), cw.Board(), "ATX").text.splitlines()[0])
    8H AT
    """
    play, tiles = play_of(move, board), unpacked(move.tiles, board.rules)
    old = (board.columns if move.down else board.rows)[move.line - 1]
    line = _line(tile.strip(EMPTY) for tile in old)
    for square, tile in enumerate(play.tiles, move.end - len(play.tiles)):
        line[square] = tile, _NEW_TILE if old[square - 1] == EMPTY else _TILE
    line[move.end] = "end", _SET
    meanings = [
        "the score",
        f"{tiles_in(rack, move.kept) or 'nothing'} stays on the rack",
        "down" if move.down else "across",
        f"{'column' if move.down else 'row'} {move.line}",
        "the square after the word",
        f"{tiles}, the new tiles only",
    ]
    fields = table(["Field", "Number", "Meaning"], zip(Move._fields, move, meanings, strict=True))
    picture = Html(_boxes(range(len(line)), {"line": line}, 32, str(play), folds=True), str(play))
    return stacked(
        picture, beside(fields, stacked(show_kept(rack, move.kept), show_packed(move.tiles)))
    )


def _digits(number: int) -> list[int]:
    return [int(number) >> shift & 127 for shift in range(0, int(number).bit_length(), 7)][::-1]


def _bits(mask: int, count: int) -> list[Box]:
    bits = (mask >> bit & 1 for bit in reversed(range(count)))
    return [(bit, _SET if bit else _PLAIN) for bit in bits]


def _line(tiles: Iterable[str]) -> list[Box]:
    inside = [(tile, _TILE if tile else _PLAIN) for tile in tiles]
    return [("", _BORDER), *inside, ("", _BORDER)]


def _boxes(
    headings: Sequence[object],
    rows: Rows,
    pixels: int,
    caption: str = "",
    corner: str = "",
    *,
    folds: bool = False,
) -> str:
    """Named rows of boxes, each up to `pixels` wide.

    One that `folds` is in two halves, with the names at both ends, so that on a narrow page the
    second half can go beneath the first.
    """
    lines = [(corner, [(each, "") for each in headings]), *rows.items()]
    names = 8 + 7 * max(len(name) for name, _ in lines)

    def half(columns: slice, names_last: bool = False) -> str:
        body, count = "", len(headings[columns])
        for name, boxes in lines:
            side = "left" if names_last else "right"
            style = f"border:0;padding:0 3px;box-sizing:border-box;width:{names}px"
            label = f"<td style='{style};text-align:{side}'><b>{escape(name)}</b></td>"
            cells = "".join(
                f"<td style='border:0;padding:3px 0;text-align:center;{look}'>"
                f"{escape(str(text))}</td>"
                for text, look in boxes[columns]
            )
            body += (
                f"<tr style='background:none'>{cells + label if names_last else label + cells}</tr>"
            )
        return (
            f"<div style='flex:1 1 {names + count * pixels * 0.55:.0f}px;overflow-x:auto;"
            f"max-width:{names + count * pixels}px;margin-bottom:6px'>"
            f"<table style='border-collapse:separate;border-spacing:1px;table-layout:fixed;"
            f"width:100%;min-width:{names + count * pixels * 0.55:.0f}px;margin:0;color:inherit;"
            f"font-size:11px;line-height:14px;word-break:break-all'>{body}</table></div>"
        )

    middle = (len(headings) + 1) // 2
    halves = half(slice(middle)) + half(slice(middle, None), True) if folds else half(slice(None))
    title = f"<div style='font-size:13px;font-weight:bold'>{escape(caption)}</div>" * bool(caption)
    return (
        f"<div style='{FONT}'>{title}<div style='display:flex;flex-wrap:wrap'>{halves}</div></div>"
    )
