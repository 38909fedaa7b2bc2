"""My Scrabble player. To watch it play a game, run: python my_player.py [SEED]"""

import sys
from string import ascii_uppercase

import crossword as cw
from crossword.course import Row, lexicon_with, shuffled_bag
from crossword.course import borrow

# Lesson 1: words from a rack


def take(rack, tile):
    tiles = list(rack)
    tiles.remove(tile if tile.isupper() else "?")
    return "".join(reversed(tiles))


prefix_table = borrow("prefix_table", globals())


tiles_for = borrow("tiles_for", globals())


find_words = borrow("find_words", globals())


rack_prefixes = borrow("rack_prefixes", globals())


# Lesson 2: plays in a row


letters_that_fit = borrow("letters_that_fit", globals())


room_on_left = borrow("room_on_left", globals())


left_parts = borrow("left_parts", globals())


extend_right = borrow("extend_right", globals())


row_plays = borrow("row_plays", globals())


# Lesson 3: the whole board


find_anchors = borrow("find_anchors", globals())


above_and_below = borrow("above_and_below", globals())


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


# The entry for a tournament, and a game in a terminal


def strategy(position):
    """The move that this file makes in a match or a tournament."""
    return top_move(position)


def main(seed=5):
    """Play a game of this player against itself, and print it."""
    moves, scores = play_game([strategy, strategy], shuffled_bag(int(seed)))
    for turn, move in enumerate(moves):
        points = play_points(move) if isinstance(move, cw.Play) else 0
        print(f"Player {turn % 2 + 1}: {move!s:20}{points:4}")
    print(f"Final scores with seed {seed}: {scores[0]} to {scores[1]}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
