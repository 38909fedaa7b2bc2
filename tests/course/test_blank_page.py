"""A part that is set from a blank page may have any design, and the player carries on with it."""

import pytest

import crossword as cw
from crossword.course import notebook_board, shuffled_bag
from tests.course.readers import Notebook, solution

# Each design of `find_plays` is a cell of helpers, and then the cell of the answer.
WALKING = """
def tile_at(board, r, c):
    return board.rows[r][c] if 0 <= r < 15 and 0 <= c < 15 else "|"

def run_from(board, r, c, dr, dc):
    tile = tile_at(board, r + dr, c + dc)
    return tile + run_from(board, r + dr, c + dc, dr, dc) if tile.isalpha() else ""

def walk_down(board, r, c, word, rack, lexicon, anchors, joined):
    here = tile_at(board, r, c)
    if here.isalpha():
        yield from walk_down(board, r + 1, c, word + here, rack, lexicon, anchors, joined)
        return
    if joined and lexicon.is_word(word):
        yield word
    if here == "|":
        return
    left, right = run_from(board, r, c, 0, -1)[::-1], run_from(board, r, c, 0, 1)
    for tile in tiles_for(lexicon.next_letters(word), rack):
        if not left + right or lexicon.is_word(left + tile + right):
            rest, now = take(rack, tile), joined or (r, c) in anchors
            yield from walk_down(board, r + 1, c, word + tile, rest, lexicon, anchors, now)

def is_named_across(play):
    (r, c), *more = play.placed
    return not more and run_from(play.board, r, c, 0, -1) + run_from(play.board, r, c, 0, 1)
"""
NO_MIRROR = """
def find_plays(board, rack, lexicon):
    anchors = find_anchors(board.rows)
    across = plays_across(board.rows, rack, lexicon)
    plays = [cw.Play(board, (r, c), False, word) for r, c, word in across]
    for c in {c for r, c in anchors}:
        for r in range(15):
            if not tile_at(board, r - 1, c).isalpha():
                for word in walk_down(board, r, c, "", rack, lexicon, anchors, False):
                    if not is_named_across(play := cw.Play(board, (r, c), True, word)):
                        plays.append(play)
    return plays
"""
VIEWS = """
from dataclasses import dataclass

@dataclass
class View:
    board: cw.Board
    down: bool

    def lines(self):
        return ["".join(each) for each in zip(*self.board.rows)] if self.down else self.board.rows

    def play(self, r, c, word):
        return cw.Play(self.board, (c, r) if self.down else (r, c), self.down, word)

class Collection:
    def __init__(self):
        self.by_tiles = {}

    def add(self, play):
        self.by_tiles.setdefault(tuple(play.placed.items()), play)
"""
WITH_CLASSES = """
def find_plays(board, rack, lexicon):
    found = Collection()
    for view in View(board, False), View(board, True):
        for each in plays_across(view.lines(), rack, lexicon):
            found.add(view.play(*each))
    return list(found.by_tiles.values())
"""
FILTERS = """
def both_ways(board, rack, lexicon):
    for r, c, word in plays_across(board.rows, rack, lexicon):
        yield cw.Play(board, (r, c), False, word)
    for c, r, word in plays_across(board.columns, rack, lexicon):
        yield cw.Play(board, (r, c), True, word)

def unique(plays):
    seen = set()
    for play in plays:
        if (tiles := frozenset(play.placed.items())) not in seen:
            seen.add(tiles)
            yield play
"""
WITH_A_SET = """
def find_plays(board, rack, lexicon):
    return unique(both_ways(board, rack, lexicon))
"""
DESIGNS = {
    "no_mirror": (WALKING, NO_MIRROR),
    "classes": (VIEWS, WITH_CLASSES),
    "set_of_placed_tiles": (FILTERS, WITH_A_SET),
}

GAME_WITH_SEATS = """
class Seat:
    def __init__(self, strategy):
        self.strategy, self.rack, self.score = strategy, "", 0

    def fill(self, bag):
        while bag and len(self.rack) < 7:
            self.rack += bag.pop(0)

def play_game(strategies, bag):
    bag, board, moves, passes = list(bag), cw.Board(), [], 0
    seats = me, you = [Seat(strategy) for strategy in strategies]
    for seat in seats:
        seat.fill(bag)
    while you.rack and passes < 6:
        moves.append(move := me.strategy(cw.Position(board, me.rack, scores=(me.score, you.score))))
        passes = passes + 1 if move == "pass" else 0
        if not passes:
            board, me.rack = make_play(move), leave_after(me.rack, move)
            me.score += play_points(move)
            me.fill(bag)
        me, you = you, me
    scores, racks = [seat.score for seat in seats], [seat.rack for seat in seats]
    return moves, final_scores(scores, racks, board.rules.tiles.values)
"""


def saved(notebook, name, cell):
    verdict = notebook.answer(name, cell)
    assert (verdict.status, verdict.note[:5]) == ("correct", "Saved"), verdict


@pytest.mark.slow
@pytest.mark.parametrize("design", DESIGNS)
def test_any_design_of_find_plays_is_saved_and_plays_on(design, player_file):
    helpers, answer = DESIGNS[design]
    lesson_3 = Notebook()
    lesson_3.run(helpers)
    saved(lesson_3, "find_plays", answer)

    lesson_4, board = Notebook(), notebook_board()
    saved(lesson_4, "best_play", solution("best_play"))
    plays = lesson_4.player.find_plays(board, "ABCHKNQ", board.rules.lexicon)
    assert sorted(map(str, plays)) == sorted(map(str, cw.all_plays(board, "ABCHKNQ")))
    assert str(lesson_4.player.best_play(board, "ABCHKNQ", board.rules.lexicon)) == "8D BACKBENCH"

    lesson_5 = Notebook()
    saved(lesson_5, "top_move", solution("top_move"))
    saved(lesson_5, "play_game", GAME_WITH_SEATS)
    player, game = lesson_5.player, cw.Game(seed=5)
    moves, _ = player.play_game([player.top_move] * 2, shuffled_bag(5)[:22])
    for move in moves[:2]:  # after which the short bag runs out
        best = cw.greedy(game.position)
        game = game.play(move)
        assert game.turns[-1].score == best.score
    assert len(moves) > 2

    assert "4 of its 24 parts" in repr(player)
    file = player_file.read_text(encoding="utf-8")
    for piece in [*helpers.split("\n\n"), answer]:
        assert piece.strip() in file


def test_the_games_example_in_lesson_5():
    game = Notebook().player.play_game([lambda position: "pass"] * 2, "ABCDEFGHIJKLMN")
    assert game == (["pass"] * 6, [-16, -23])
