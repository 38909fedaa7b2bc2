"""My Scrabble player. To watch it play a game, run: python my_player.py [SEED]"""

import sys
from string import ascii_uppercase

import crossword as cw
from crossword.course import Row, lexicon_with, shuffled_bag
from crossword.course import borrow
from collections import defaultdict

# Lesson 1: words from a rack


def take(rack, tile):
    tiles = list(rack)  # my own note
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


# Lesson 2: plays in a row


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


# Lesson 3: the whole board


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


make_row = borrow("make_row", globals())


plays_across = borrow("plays_across", globals())


find_plays = borrow("find_plays", globals())


# Lesson 4: scoring


main_word_points = borrow("main_word_points", globals())


cross_plays = borrow("cross_plays", globals())


play_points = borrow("play_points", globals())


best_play = borrow("best_play", globals())


make_play = borrow("make_play", globals())


# Lesson 5: a full game


top_move = borrow("top_move", globals())


leave_after = borrow("leave_after", globals())


final_scores = borrow("final_scores", globals())


play_game = borrow("play_game", globals())


def strategy(position):
    """The move that this file makes in a match or a tournament."""
    return top_move(position)


def main(seed):
    """Play a game of this player against itself, and print it."""
    moves, scores = play_game([strategy, strategy], shuffled_bag(seed))
    for turn, move in enumerate(moves):
        print(f"Player {turn % 2 + 1}: {move}", 0 if isinstance(move, str) else play_points(move))
    print(f"Final scores with seed {seed}: {scores[0]} to {scores[1]}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
