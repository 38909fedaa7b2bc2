"""Every part of the player, right, but written unlike the package's.

It has generators, sets, tuples, inner functions, helpers, constants and imports of its own.
"""

from collections import Counter, defaultdict
from string import ascii_uppercase

import crossword as cw
from crossword.course import Row, lexicon_with


def take(rack, tile):
    tiles = list(rack)
    tiles.remove(tile if tile.isupper() else "?")
    return "".join(reversed(tiles))


def prefix_table(words):
    table = defaultdict(set)
    for word in words:
        for i, letter in enumerate(word):
            table[word[:i]].add(letter)
    return {prefix: "".join(letters) for prefix, letters in table.items()}


def tiles_for(letters, rack):
    return "".join(set(letters) & set(rack)) + (letters.lower() if "?" in rack else "")


def find_words(rack, lexicon, start=""):
    if start in lexicon:
        yield start
    for tile in tiles_for(lexicon.next_letters(start), rack):
        yield from find_words(take(rack, tile), lexicon, start + tile)


def rack_prefixes(rack, lexicon, start=""):
    found, waiting = {}, [(start, rack)]
    while waiting:
        prefix, rest = waiting.pop()
        if prefix.upper() in lexicon.prefixes:
            found[prefix] = rest
            tiles = tiles_for(ascii_uppercase, rest)
            waiting += [(prefix + tile, take(rest, tile)) for tile in tiles]
    return found


def letters_that_fit(above, below, lexicon):
    return [c for c in ascii_uppercase if above + below == "" or lexicon.is_word(above + c + below)]


def room_on_left(row, anchor):
    if row.squares[anchor - 1] != "." or anchor - 1 in row.anchors:
        return 0
    return 1 + room_on_left(row, anchor - 1)


def left_parts(row, anchor, rack, prefixes):
    if row.tile(anchor - 1):
        return {row.squares[1:anchor].split(".")[-1]: rack}
    return {left: prefixes[left] for left in prefixes if len(left) <= room_on_left(row, anchor)}


def extend_right(row, anchor, square, word, rack, lexicon):
    found = set()

    def grow(at, so_far, rest):
        while row.tile(at):
            at, so_far = at + 1, so_far + row.tile(at)
        for tile in tiles_for(lexicon.next_letters(so_far), rest):
            if row.allows(at, tile):
                grow(at + 1, so_far + tile, take(rest, tile))
        if at > anchor and lexicon.is_word(so_far.upper()):
            found.add(so_far)

    grow(square, word, rack)
    return found


def row_plays(row, rack, lexicon, prefixes):
    for anchor in sorted(row.anchors, reverse=True):
        lefts = left_parts(row, anchor, rack, prefixes)
        for left in lefts:
            for word in extend_right(row, anchor, anchor, left, lefts[left], lexicon):
                yield [anchor - len(left), word]


STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def has_tile(lines, r, c):
    return 0 <= r < len(lines) and 0 <= c < len(lines[0]) and lines[r][c] != "."


def find_anchors(lines):
    found = [
        (r, c)
        for r, line in enumerate(lines)
        for c in range(len(line))
        if line[c] == "." and any(has_tile(lines, r + down, c + along) for down, along in STEPS)
    ]
    is_empty = not "".join(lines).strip(".")
    return [(len(lines) // 2, len(lines[0]) // 2)] if is_empty else found


def above_and_below(lines, r, c):
    top, bottom = r, r
    while has_tile(lines, top - 1, c):
        top -= 1
    while has_tile(lines, bottom + 1, c):
        bottom += 1
    return ["".join(line[c] for line in run) for run in (lines[top:r], lines[r + 1 : bottom + 1])]


def make_row(lines, r, anchors, lexicon):
    columns = [c for row, c in anchors if row == r]
    fits = [letters_that_fit(*above_and_below(lines, r, c), lexicon) for c in columns]
    return Row(f"|{lines[r]}|", {c + 1: fit for c, fit in zip(columns, fits, strict=True)})


def plays_across(lines, rack, lexicon):
    anchors, prefixes = find_anchors(lines), rack_prefixes(rack, lexicon)
    return {
        (r, start - 1, word)
        for r in {r for r, _ in anchors}
        for start, word in row_plays(make_row(lines, r, anchors, lexicon), rack, lexicon, prefixes)
    }


def find_plays(board, rack, lexicon):
    down = plays_across(board.columns, rack, lexicon)
    plays = [cw.Play(board, (r, c), True, word) for c, r, word in down]
    across = plays_across(board.rows, rack, lexicon)
    plays += [cw.Play(board, [r, c], False, word) for r, c, word in across]
    return {frozenset(play.placed.items()): play for play in plays}.values()


def main_word_points(play):
    premiums, values = play.board.premiums, play.board.rules.tiles.values
    points = sum(values[t] * premiums[play.squares[i]].letter for i, t in enumerate(play.tiles))
    for square in play.squares:
        points *= premiums[square].word
    return points


def cross_plays(play):
    for square, tile in play.placed.items():
        before, after = play.board.around(square, not play.down)
        if before + after:
            start = square.step(not play.down, -len(before))
            yield cw.Play(play.board, start, not play.down, before + tile + after)


def play_points(play):
    bonus = play.board.rules.bingo * (len(play.placed) == 7)
    return bonus + sum(map(main_word_points, [play, *cross_plays(play)]))


def best_play(board, rack, lexicon):
    plays = sorted(find_plays(board, rack, lexicon), key=lambda p: (play_points(p), str(p)))
    return plays[-1] if plays else None


def make_play(play):
    return play.board.with_tiles(play.placed)


def top_move(position):
    play = best_play(position.board, position.rack, lexicon_with(prefix_table, position.rules))
    return "pass" if play is None else play


def leave_after(rack, play):
    used = ["?" if tile.islower() else tile for tile in play.placed.values()]
    return "".join((Counter(rack) - Counter(used)).elements())


def final_scores(scores, racks, values):
    worth = [sum(map(values.get, rack)) for rack in racks]
    for me in (0, 1):
        scores[me] += 2 * worth[1 - me] if not racks[me] else -worth[me] * all(racks)
    return tuple(scores)


def play_game(strategies, bag):
    board, bag, moves, scores, passes, me = cw.Board(), list(bag), [], [0, 0], 0, 0
    racks = ["".join(bag.pop(0) for _ in range(7)) for _ in range(2)]
    while all(racks) and passes < 6:
        seen = cw.Position(board, racks[me], scores=[scores[me], scores[1 - me]], bag_size=len(bag))
        moves.append(move := strategies[me](seen))
        passes = passes + 1 if move == "pass" else 0
        if move != "pass":
            scores[me] += play_points(move)
            board, racks[me] = make_play(move), leave_after(racks[me], move)
            while bag and len(racks[me]) < 7:
                racks[me] += bag.pop(0)
        me = 1 - me
    return [moves, final_scores(scores, racks, board.rules.tiles.values)]
