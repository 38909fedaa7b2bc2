import pytest

import crossword as cw
from crossword.core.scoring import words_made
from crossword.files import shipped_text


@pytest.mark.parametrize(
    ("level", "sizes"), [(cw.novice, [10]), (cw.casual, [10, 20]), (cw.regular, [10, 20, 35])]
)
def test_every_word_that_a_level_makes_is_common(level, sizes):
    known = {w for size in sizes for w in shipped_text("common", f"english-{size}.txt.gz").split()}
    plays = [turn.move for turn in cw.play_game([level, level], seed=1).turns if turn.stands]
    assert len(plays) > 15
    assert {tiles.lower() for play in plays for _, tiles in words_made(play)} <= known


def test_each_level_outscores_the_one_before():
    levels = cw.beginner, cw.novice, cw.casual, cw.regular, cw.greedy
    means = [cw.match(level, cw.equity, games=10, seed=1).mean_scores[0] for level in levels]
    assert means == sorted(means)


def test_in_another_language_they_play_short_words():
    game = cw.play_game([cw.casual, cw.casual], rules="russian", seed=1)
    lengths = {len(tiles) for t in game.turns if t.stands for _, tiles in words_made(t.move)}
    assert max(lengths) == 4
