"""What is wrong with one of lesson 8's answers, in letters, squares and plays."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from numbers import Integral
from typing import Any

import numpy as np

import crossword as cw
from crossword.core.layout import Square
from crossword.course import reference
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function
from crossword.course.exercises.array_cases import Changed, numbers_of, rules_for
from crossword.course.figures.encodings import letters_of, play_of, unpacked
from crossword.course.finished import player
from crossword.course.finished.player import ANY, LETTER, ROOT, Move
from crossword.errors import CrosswordError, plural

_MOST_NAMED = 5
_ENGLISH = 26  # letters


def _judge(function: Function) -> Function:
    """Put first the faults that any answer may have."""

    @wraps(function)
    def judge(got: Any, *case: Any) -> Any:
        if got is None:
            return "returned None. Is a return statement missing?"
        return str(got) if isinstance(got, Changed) else function(got, *case)

    return judge


@_judge
def fault_in_arrays(got: Any, words: list[str], codes: dict[str, int]) -> str:
    """Any numbering of the nodes will do."""
    if not _are_arrays(got):
        return f"returned {describe(got)}\nbut should return two arrays, `children` and `masks`."
    (children, masks), (ours, _) = got, player.graph_arrays(words, codes)
    if children.dtype not in (np.int32, np.int64) or masks.dtype != np.int64:
        return (
            f"made `children` of {children.dtype} and `masks` of {masks.dtype}, "
            f"but they should be of np.int32 and np.int64."
        )
    if children.shape[1:] != ours.shape[1:] or masks.shape != children.shape[:1]:
        return (
            f"made `children` of shape {children.shape} and `masks` of shape {masks.shape}.\n"
            f"Each node needs a mask, and a row of {ours.shape[1]}: column 0, and then the letters."
        )
    if len(masks) <= ROOT or masks[0] or children[0].any() or children[:, 0].any():
        return "should leave node 0 and column 0 as zeros, and make the root node 1."
    letters = {code: tile for tile, code in codes.items() if 0 < code <= LETTER}
    if fault := _fault_in_walks(children, masks, words, letters):
        return fault
    if len(masks) != len(ours):
        clue = "Does a node that is reached in two ways get just one number?"
        if not masks[ROOT:].all():
            clue = (
                'A row after node 0 is empty. Did what goes with "$" get a number? It needs none.'
            )
        said = f"has the right words, but in {len(masks)} rows."
        return f"{said} With node 0 the graph needs {len(ours)}.\n{clue}"
    return ""


def _fault_in_walks(
    children: np.ndarray, masks: np.ndarray, words: list[str], letters: dict[int, str]
) -> str:
    following, todo = reference.prefix_table(words), [("", ROOT)]
    for start, node in todo:
        where = f"node {node}, reached by {start}," if start else "the root"
        if not 0 < node < len(masks):
            return f"says that {start} leads to node {node}, but there is no such row."
        right = [code for code, letter in letters.items() if letter in following.get(start, "")]
        if (found := np.flatnonzero(children[node]).tolist()) != right:
            said, should = (_listed(letters[code] for code in each) for each in (found, right))
            return f"gives {where} children for {said}, but it should have them for {should}."
        if masks[node] & 1 != (start in words):
            truth = "a word ends there" if start in words else "no word ends there"
            return f"gives {where} a mask whose bit 0 is {masks[node] & 1}, but {truth}."
        if masks[node] & ANY != sum(1 << code for code in right):
            should = _listed(f"{code} ({letters[code]})" for code in right)
            return (
                f"gives {where} the mask {masks[node]:#b}. Its letters' bits should be: {should}."
            )
        todo += [(start + letters[code], int(children[node, code])) for code in right]
    return ""


@_judge
def fault_in_words(got: Any, rack: str) -> str:
    """The words may come in any order."""
    rules = rules_for(rack)
    if not _are_rows(got, 2):
        return f"returned {describe(got)}\nbut should return a list of pairs (kept, placed)."
    right, seen = reference.find_words(rack, rules.lexicon), set()
    for kept, placed in got:
        if (word := unpacked(placed, rules)) is None:
            return f"returned {_not_tiles(placed)}"
        if word not in right:
            return f"returned {word or 'no tiles'}, which is not a word that this rack can make."
        if word in seen:
            return f"returned {word} twice. {_about_equal_tiles(word, rack)}"
        if fault := _fault_in_kept(kept, word, rack):
            return f"returned {word}, {fault}"
        seen.add(word)
    missing = [word for word in right if word not in seen]
    return f"missed {_listed(missing)}.{_about_the_alphabet(missing, rules)}" if missing else ""


def _about_equal_tiles(placed: str, rack: str) -> str:
    if rack.count("?") > 1 and not placed.isupper():
        return "Did it try both blanks?\nA mask can't note a blank as 1 << BLANK: it has no bit 64."
    return "Did it try both of two equal tiles?"


def _about_the_alphabet(missed: Iterable[str], rules: cw.Rules) -> str:
    """A clue, if each of these strings needs a letter that a loop up to Z would not reach."""
    late = set(rules.alphabet.letters[_ENGLISH:])
    if any(late.isdisjoint(tiles.upper()) for tiles in missed):
        return ""
    return (
        f"\nThis alphabet has {len(rules.alphabet.letters)} letters. "
        "Does a loop stop at 27, and not at tables.children.shape[1]?"
    )


@_judge
def fault_in_checks(got: Any, board: cw.Board) -> str:
    """The first square that is wrong in either array."""
    grid = player.grid_of(board)
    if not _are_arrays(got) or any((a.shape, a.dtype.kind) != (grid.shape, "i") for a in got):
        return "should return `checks` and `beside`: two arrays of np.int64, shaped like the grid."
    for r, c in np.ndindex(grid.shape):
        is_inside = 0 < r <= len(board.rows) and 0 < c <= len(board.columns)
        mask, points, why = 0, -1, "it holds a tile" if is_inside else "it is on the border"
        if is_inside and not grid[r, c]:
            mask, points, why = _cross_check(board, r - 1, c - 1)
        name = f" (square {Square(r - 1, c - 1)})" if is_inside else ""
        if got[0][r, c] != mask:
            said, should = (_mask_in_words(int(m), board.rules) for m in (got[0][r, c], mask))
            lost = letters_of(mask & ~int(got[0][r, c]), board.rules)
            clue = _about_the_alphabet(lost, board.rules) if lost else ""
            return f"made checks[{r}, {c}]{name} {said}\nbut it should be {should}: {why}.{clue}"
        if got[1][r, c] != points:
            return f"made beside[{r}, {c}]{name} {got[1][r, c]}, but it should be {points}: {why}."
    return ""


def _cross_check(board: cw.Board, r: int, c: int) -> tuple[int, int, str]:
    rules, (above, below) = board.rules, reference.above_and_below(board.rows, r, c)
    if not above + below:
        return ANY, -1, "it has no tile above or below"
    letters = enumerate(rules.alphabet.letters, 1)
    mask = sum(1 << code for code, each in letters if rules.lexicon.is_word(above + each + below))
    points = sum(rules.tiles.values[tile] for tile in above + below)
    return mask, points, f"its cross word is {above}_{below}"


def _mask_in_words(mask: int, rules: cw.Rules) -> str:
    if mask <= 0:
        return "ANY" if mask == ANY else str(mask)
    bits = [*letters_of(mask, rules), *["bit 0"] * (mask & 1)]
    bits += ["bits beyond the alphabet"] * (mask >> len(rules.alphabet.letters) > 1)
    return f"the mask of {', '.join(bits)}"


@_judge
def fault_in_points(got: Any, play: cw.Play) -> str:
    """The score, with its working."""
    if isinstance(got, Integral) and got == reference.play_points(play):
        return ""
    words, rules = [play, *reference.cross_plays(play)], play.board.rules
    sums = [f"{reference.main_word_points(word)} for {word.tiles}" for word in words]
    if play.tiles_placed == rules.rack_size:
        sums.append(f"{rules.bingo} for a bingo, since a rack here holds {rules.rack_size}")
    said = got if isinstance(got, Integral) else describe(got)
    return f"returned {said}\nbut should return {reference.play_points(play)}: {', '.join(sums)}."


@_judge
def fault_in_start(got: Any, board: cw.Board, rack: str, start: str) -> str:
    """The words may come in any order."""
    if not _are_rows(got, 3):
        return f"returned {describe(got)}\nbut should return a list of (end, kept, placed)."
    square = Square.named(start)
    across = (move for move in _right_moves(board, rack) if not move.down)
    right = [move._replace(points=0) for move in across if play_of(move, board).start == square]
    moves = [
        Move(0, int(kept), 0, square.row + 1, int(end), int(tiles)) for end, kept, tiles in got
    ]
    return _fault_in_plays(moves, right, board, rack, lambda play: play.tiles)


@_judge
def fault_in_moves(got: Any, board: cw.Board, rack: str) -> str:
    """The plays may come in any order, and a single tile either way."""
    if not isinstance(got, np.ndarray) or got.shape[1:] != (6,) or got.dtype.kind != "i":
        return "should return an array of whole numbers with six columns, such as np.array(moves)."
    a_pass = [0, (1 << len(rack)) - 1, 0, 0, 0, 0]
    if got[:1].tolist() != [a_pass]:
        return f"should have the pass as its first row: {a_pass}, which keeps every tile."
    moves = [Move(*row) for row in got[1:].tolist()]
    right = _right_moves(board, rack)
    if not (fault := _fault_in_plays(moves, right, board, rack, _written)):
        return ""
    across = [move for move in right if not move.down]
    if not _fault_in_plays(moves, across, board, rack, _written):
        return f"{fault}\nAll that it missed are down."
    return f"{fault}\nIf it calls words_from, has that passed its own check?"


def _written(play: cw.Play) -> str:
    """With each blank in lower case, as the lesson has it, even where all the tiles are blanks."""
    return f"{play.coordinate} {play.tiles}"


@lru_cache(maxsize=128)
def _right_moves(board: cw.Board, rack: str) -> list[Move]:
    """By our compiled search, since the plain one would take too long over a full-size case."""
    grid, tiles = player.grid_of(board), numbers_of(rack, board.rules)
    rows = player.grid_moves(grid, tiles, player.tables_for(board.rules))
    return [Move(*row) for row in rows[1:].tolist()]


def _fault_in_plays(
    moves: list[Move], right: list[Move], board: cw.Board, rack: str, name: Callable[[cw.Play], str]
) -> str:
    by_place = {move[2:]: move for move in right}
    by_place |= {place: move for move in right if (place := _written_down(move, board))}
    leaves = [sorted(player.tiles_in(rack, kept)) for kept in range(1 << len(rack))]
    seen = set()
    for move in moves:
        if (ours := by_place.get(move[2:])) is None:
            return f"returned {_not_a_play(move, board, rack)}"
        if ours in seen:
            why = _about_equal_tiles(unpacked(move.tiles, board.rules) or "", rack)
            if len({each.down for each in moves if by_place.get(each[2:]) == ours}) > 1:
                why = "A single tile that makes two words is one play."
            return f"returned {name(play_of(move, board))} twice. {why}"
        if not 0 <= move.kept < len(leaves) or leaves[move.kept] != leaves[ours.kept]:
            fault = _fault_in_kept(move.kept, unpacked(move.tiles, board.rules) or "", rack)
            return f"returned {name(play_of(move, board))}, {fault}"
        if move.points != ours.points:
            said = f"returned {name(play_of(move, board))} for {move.points}"
            return f"{said}, but it scores {ours.points}."
        seen.add(ours)
    if missing := [move for move in right if move not in seen]:
        names = _listed(name(play_of(move, board)) for move in missing[: _MOST_NAMED + 1])
        placed = (unpacked(move.tiles, board.rules) or "" for move in missing)
        clue = _about_the_alphabet(placed, board.rules)
        return f"found {len(seen):,} of {plural(len(right), 'play')}, and missed {names}.{clue}"
    return ""


def _written_down(move: Move, board: cw.Board) -> tuple[int, int, int, int] | None:
    """For a single tile across that makes a word down too, the last four numbers of that play."""
    if move.down or move.tiles >= 128:
        return None
    for cross in reference.cross_plays(play_of(move, board)):
        return 1, cross.start.column + 1, cross.start.row + 1 + len(cross.tiles), move.tiles
    return None


def _not_a_play(move: Move, board: cw.Board, rack: str) -> str:
    if not (tiles := unpacked(move.tiles, board.rules)):
        return "a play that places no tile." if tiles == "" else _not_tiles(move.tiles)
    where = f"down={move.down}, line={move.line}, end={move.end}"
    try:
        play = play_of(move, board)
    except CrosswordError:
        return (
            f"the tiles {tiles} with {where}, which do not fit. Is end the square after the word?"
        )
    try:
        cw.validate(board, str(play), rack=rack)
    except CrosswordError as error:
        return f"a play that is not legal ({where}).\n{error}"
    said = f"{_written(play)} ({where}), which is not one of those asked for."
    return f"{said} Is end the square after it?"


def _not_tiles(placed: int) -> str:
    digits = [int(placed) >> shift & 127 for shift in range(0, int(placed).bit_length(), 7)]
    return (
        f"packed tiles with the digits {digits[::-1]}, which are not all tiles.\n"
        f"A blank that is played is BLANK plus its letter."
    )


def _fault_in_kept(kept: int, placed: str, rack: str) -> str:
    rest = rack
    for tile in placed:
        rest = reference.take(rest, tile)
    if not 0 <= kept < 1 << len(rack):
        return f"with kept={kept:#b}, but the rack has only {plural(len(rack), 'place')}."
    if sorted(said := player.tiles_in(rack, kept)) != sorted(rest):
        return f"keeping {said or 'nothing'} ({kept:#b}), but it keeps {rest or 'nothing'}."
    return ""


def _are_arrays(got: Any) -> bool:
    return isinstance(got, tuple | list) and [type(each) for each in got] == [np.ndarray] * 2


def _are_rows(got: Any, length: int) -> bool:
    return isinstance(got, Sequence | np.ndarray | set) and all(
        len(row) == length and all(isinstance(number, Integral) for number in row) for row in got
    )


def _listed(things: Iterable[object]) -> str:
    names = list(map(str, things))
    return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED) or "no letter"
