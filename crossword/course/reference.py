"""My Scrabble player. To watch it play a game, run: python my_player.py [SEED]"""

import sys
from collections.abc import Callable, Sequence
from string import ascii_uppercase

import crossword as cw
from crossword.course.examples import shuffled_bag
from crossword.course.own_lexicon import lexicon_with
from crossword.steps.row import Row

# Lesson 1: words from a rack


def take(rack: str, tile: str) -> str:
    """The rack after one tile is played from it."""
    if tile.islower():
        tile = "?"
    return rack.replace(tile, "", 1)


def prefix_table(words: list[str]) -> dict[str, str]:
    """A dictionary from each prefix of these words to the letters that can follow it."""
    following: dict[str, str] = {}
    for word in words:
        for cut in range(len(word)):
            letters = following.get(word[:cut], "")
            if word[cut] not in letters:
                following[word[:cut]] = letters + word[cut]
    return following


def tiles_for(letters: str, rack: str) -> list[str]:
    """The tiles that could play one of these letters, with a blank in lower case."""
    tiles = []
    for letter in letters:
        if letter in rack:
            tiles.append(letter)
        if "?" in rack:
            tiles.append(letter.lower())
    return tiles


def find_words(rack: str, lexicon: cw.Lexicon, start: str = "") -> list[str]:
    """Every word that begins with `start` and takes its other tiles from the rack."""
    found = []
    if lexicon.is_word(start):
        found.append(start)
    for tile in tiles_for(lexicon.next_letters(start), rack):
        found.extend(find_words(take(rack, tile), lexicon, start + tile))
    return found


def rack_prefixes(rack: str, lexicon: cw.Lexicon, start: str = "") -> dict[str, str]:
    """A dictionary from each prefix that begins with `start` to the tiles that it leaves."""
    letters = lexicon.next_letters(start)
    if letters == "":
        return {}
    found = {start: rack}
    for tile in tiles_for(letters, rack):
        found.update(rack_prefixes(take(rack, tile), lexicon, start + tile))
    return found


# Lesson 2: plays in a row


def letters_that_fit(above: str, below: str, lexicon: cw.Lexicon) -> str:
    """The cross-check of a square that has these tiles above it and below it."""
    if not above and not below:
        return ascii_uppercase
    return "".join(letter for letter in ascii_uppercase if lexicon.is_word(above + letter + below))


def room_on_left(row: Row, anchor: int) -> int:
    """The most tiles from the rack that may go to the left of this anchor."""
    start = anchor
    while row.squares[start - 1] == "." and start - 1 not in row.anchors:
        start -= 1
    return anchor - start


def left_parts(row: Row, anchor: int, rack: str, prefixes: dict[str, str]) -> dict[str, str]:
    """A dictionary from each left part of this anchor to the tiles that it leaves."""
    start = anchor
    while row.tile(start - 1):
        start -= 1
    if start < anchor:
        return {row.squares[start:anchor]: rack}
    room = room_on_left(row, anchor)
    return {prefix: rest for prefix, rest in prefixes.items() if len(prefix) <= room}


def extend_right(
    row: Row, anchor: int, square: int, word: str, rack: str, lexicon: cw.Lexicon
) -> list[str]:
    """Every way to finish `word`, which so far stops just before `square`."""
    if row.tile(square):
        return extend_right(row, anchor, square + 1, word + row.tile(square), rack, lexicon)
    found = [word] if square > anchor and lexicon.is_word(word) else []
    for tile in tiles_for(lexicon.next_letters(word), rack):
        if row.allows(square, tile):
            rest = take(rack, tile)
            found.extend(extend_right(row, anchor, square + 1, word + tile, rest, lexicon))
    return found


def row_plays(
    row: Row, rack: str, lexicon: cw.Lexicon, prefixes: dict[str, str]
) -> list[tuple[int, str]]:
    """Every play in the row, as its first square and its word."""
    plays = []
    for anchor in row.anchors:
        for left, rest in left_parts(row, anchor, rack, prefixes).items():
            for word in extend_right(row, anchor, anchor, left, rest, lexicon):
                plays.append((anchor - len(left), word))
    return plays


# Lesson 3: the whole board


def find_anchors(lines: Sequence[str]) -> set[tuple[int, int]]:
    """The (row, column) of each empty square that touches a tile, or else of the centre."""
    squares = {(r, c) for r in range(len(lines)) for c in range(len(lines[0]))}
    tiles = {(r, c) for r, c in squares if lines[r][c] != "."}
    if not tiles:
        return {(len(lines) // 2, len(lines[0]) // 2)}
    near = {each for r, c in tiles for each in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]}
    return (near & squares) - tiles


def above_and_below(lines: Sequence[str], r: int, c: int) -> tuple[str, str]:
    """The unbroken runs of tiles just above a square and just below it."""
    column = "".join(line[c] for line in lines)
    return column[:r].split(".")[-1], column[r + 1 :].split(".")[0]


def make_row(
    lines: Sequence[str], r: int, anchors: set[tuple[int, int]], lexicon: cw.Lexicon
) -> Row:
    """Line `r`, with its borders and the cross-checks of its anchors."""
    checks = {}
    for c in range(len(lines[r])):
        if (r, c) in anchors:
            above, below = above_and_below(lines, r, c)
            checks[c + 1] = letters_that_fit(above, below, lexicon)
    return Row("|" + lines[r] + "|", checks)


def plays_across(
    lines: Sequence[str], rack: str, lexicon: cw.Lexicon
) -> list[tuple[int, int, str]]:
    """Every play across, as the row and column where it starts, and its word."""
    anchors, prefixes = find_anchors(lines), rack_prefixes(rack, lexicon)
    rows = [make_row(lines, r, anchors, lexicon) for r in range(len(lines))]
    found = [row_plays(row, rack, lexicon, prefixes) for row in rows]
    return [(r, start - 1, word) for r in range(len(rows)) for start, word in found[r]]


def find_plays(board: cw.Board, rack: str, lexicon: cw.Lexicon) -> list[cw.Play]:
    """Every play on the board, each once."""
    in_rows = plays_across(board.rows, rack, lexicon)
    in_columns = plays_across(board.columns, rack, lexicon)
    across = [cw.Play(board, (r, c), False, word) for r, c, word in in_rows]
    down = [cw.Play(board, (r, c), True, word) for c, r, word in in_columns]
    single_tiles = [play.placed for play in across if play.tiles_placed == 1]
    return across + [play for play in down if play.placed not in single_tiles]


# Lesson 4: scoring


def main_word_points(play: cw.Play) -> int:
    """The points for the play's main word alone."""
    rules = play.board.rules
    total, multiplier = 0, 1
    for square, tile in zip(play.squares, play.tiles, strict=True):
        points = rules.tiles.values[tile]
        if square not in play.board.tiles:
            points *= rules.layout.premiums[square].letter
            multiplier *= rules.layout.premiums[square].word
        total += points
    return total * multiplier


def cross_plays(play: cw.Play) -> list[cw.Play]:
    """Each cross word that the play makes, as a play of one tile the other way."""
    board, plays = play.board, []
    for (r, c), tile in play.placed.items():
        if play.down:
            before, after = above_and_below(board.columns, c, r)
            start = (r, c - len(before))
        else:
            before, after = above_and_below(board.rows, r, c)
            start = (r - len(before), c)
        if before or after:
            plays.append(cw.Play(board, start, not play.down, before + tile + after))
    return plays


def play_points(play: cw.Play) -> int:
    """The points for every word that the play makes, and for a bingo."""
    rules = play.board.rules
    points = main_word_points(play) + sum(main_word_points(cross) for cross in cross_plays(play))
    return points + rules.bingo if play.tiles_placed == rules.rack_size else points


def best_play(board: cw.Board, rack: str, lexicon: cw.Lexicon) -> cw.Play | None:
    """The play with the most points, or None if there is no play."""
    return max(find_plays(board, rack, lexicon), key=play_points, default=None)


def make_play(play: cw.Play) -> cw.Board:
    """The board after the play."""
    grid = [list(line) for line in play.board.rows]
    for (r, c), tile in play.placed.items():
        grid[r][c] = tile
    return cw.Board(play.board.rules, rows=["".join(line) for line in grid])


# Lesson 5: a full game


def top_move(position: cw.Position) -> cw.Play | str:
    """The play with the most points, or "pass" if there is no play."""
    lexicon = lexicon_with(prefix_table, position.rules)
    return best_play(position.board, position.rack, lexicon) or "pass"


def leave_after(rack: str, play: cw.Play) -> str:
    """The tiles that stay on the rack after the play."""
    for tile in play.placed.values():
        rack = take(rack, tile)
    return rack


def final_scores(scores: list[int], racks: list[str], values: dict[str, int]) -> list[int]:
    """The two scores, once the tiles left on the racks are counted."""
    left = [sum(values[tile] for tile in rack) for rack in racks]
    if "" in racks:
        return [scores[0] + 2 * left[1], scores[1] + 2 * left[0]]
    return [scores[0] - left[0], scores[1] - left[1]]


def play_game(
    strategies: list[Callable[[cw.Position], cw.Play | str]], bag: str
) -> tuple[list[cw.Play | str], list[int]]:
    """The moves and the final scores of a game of Scrabble for two."""
    board, racks, bag = cw.Board(), [bag[:7], bag[7:14]], bag[14:]
    moves: list[cw.Play | str] = []
    scores = [0, 0]
    while "" not in racks and moves[-6:] != ["pass"] * 6:
        me = len(moves) % 2
        move = strategies[me](cw.Position(board, racks[me], scores=(scores[me], scores[1 - me])))
        moves.append(move)
        if isinstance(move, cw.Play):
            board, scores[me] = make_play(move), scores[me] + play_points(move)
            racks[me] = leave_after(racks[me], move) + bag[: move.tiles_placed]
            bag = bag[move.tiles_placed :]
    return moves, final_scores(scores, racks, board.rules.tiles.values)


def strategy(position: cw.Position) -> cw.Play | str:
    """The move that this file makes in a match or a tournament."""
    return top_move(position)


def main(seed: int) -> None:
    """Play a game of this player against itself, and print it."""
    moves, scores = play_game([strategy, strategy], shuffled_bag(seed))
    for turn, move in enumerate(moves):
        print(f"Player {turn % 2 + 1}: {move}", 0 if isinstance(move, str) else play_points(move))
    print(f"Final scores with seed {seed}: {scores[0]} to {scores[1]}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
