"""The checks of lessons 6, 8, 9, 10 and 13, on answers that a reader might write."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

import crossword as cw
from crossword.course import check
from crossword.course.exercises import lesson13


def runs_beside(line, index):
    return [re.search(r"\w*$", line[:index])[0], re.match(r"\w*", line[index + 1 :])[0]]


def shrink_rack(rack, fails):
    parts = ("".join(p) for size in range(len(rack) + 1) for p in combinations(rack[::-1], size))
    return next(filter(fails, parts))


def mirror_test(player, board, rack):
    boards = board, cw.Board(rows=board.columns)
    first, second = (Counter(player(each, rack).values()) for each in boards)
    return first == second


def most_points(values, weights):
    orders = permutations(values, len(weights))
    return max(sum(map(math.prod, zip(order, weights, strict=True))) for order in orders)


def search_by_bounds(spans):
    top = max((score for _, score in spans), default=0)
    return [top, sum(bound >= top for bound, _ in spans)]


def split_tiles(word, long_tiles):
    yield from re.findall("|".join([*sorted(long_tiles, key=len, reverse=True), "."]), word)


def share_tiles(text, size):
    tiles = Counter(set(text))
    while tiles.total() < size:
        tiles[min(tiles, key=lambda tile: (Fraction(tiles[tile], text.count(tile)), tile))] += 1
    return tiles


def add_terms(leave, terms):
    def ways(tiles):
        return math.prod(math.comb(leave.count(t), n) for t, n in Counter(tiles).items())

    return round(sum(points * ways(tiles) for tiles, points in terms.items()), 2)


def tiles_to_keep(rack, leaves):
    options = ["".join(p) for size in range(len(rack)) for p in combinations(rack[::-1], size)]
    return max(reversed(options), key=leaves.value)


def fluke_chance(wins, games):
    return 1 - Fraction(sum(math.comb(games, won) for won in range(wins)), 2**games)


def expected_win_rate(mine, theirs):
    odds = 10 ** ((mine - theirs) / 400)
    return round(odds / (odds + 1), 3)


@pytest.mark.parametrize(
    "answer",
    [
        runs_beside,
        shrink_rack,
        mirror_test,
        most_points,
        search_by_bounds,
        split_tiles,
        share_tiles,
        add_terms,
        tiles_to_keep,
        fluke_chance,
        expected_win_rate,
    ],
)
def test_a_right_answer_in_another_form_is_correct(answer):
    verdict = check(answer)
    assert verdict.status == "correct", verdict


def test_an_answer_that_only_calls_the_package_is_not_yours_yet():
    def runs_beside(line, index):
        return cw.Board(rows=[line.ljust(15, "."), *["." * 15] * 14]).around((0, index), False)

    def add_terms(leave, terms):
        return cw.Leaves(terms).value(leave)

    for answer, call in (runs_beside, "Board.around"), (add_terms, "Leaves.value"):
        verdict = check(answer)
        assert verdict.status == "not yours yet"
        assert call in verdict.message


def check_bot(strategy):
    def make_bot():
        return strategy

    return check(make_bot)


@pytest.fixture
def no_match(monkeypatch):
    """In place of the 200 games, a verdict that says that the bot got as far as them."""
    monkeypatch.setattr(cw, "match", lambda *strategies, **options: None)
    monkeypatch.setattr(lesson13, "_judge_match", lambda result: "reached the match")


@pytest.mark.usefixtures("no_match")
@pytest.mark.parametrize(
    ("make", "original"),
    [
        (lambda: cw.equity, "cw.equity"),
        (lambda: lambda position: cw.equity(position), "cw.equity"),
        (lambda: lambda position: str(cw.rank_moves(position)[0]), "cw.equity"),
        (lambda: cw.make_equity(cw.Leaves.load()), "cw.equity"),
        (lambda: cw.champion, "cw.champion"),
        (lambda: lambda position: cw.champion(position), "cw.champion"),
    ],
    ids=["equity", "wrapped", "first ranked", "same leaves", "champion", "wrapped champion"],
)
def test_a_bot_that_only_wraps_ours_is_not_yours_yet(make, original):
    verdict = check_bot(make())
    assert verdict.status == "not yours yet"
    assert original in verdict.message


def solves_endgames(position):
    return cw.equity(position) if position.bag_size else cw.champion(position)


def simulates_until_the_endgame(position):
    return cw.champion(position) if position.bag_size else cw.equity(position)


@pytest.mark.usefixtures("no_match")
@pytest.mark.parametrize(
    "strategy",
    [
        solves_endgames,
        simulates_until_the_endgame,
        cw.make_champion(rollouts=100, candidates=3, nodes=1000),
    ],
)
def test_a_bot_that_builds_on_the_champion_gets_its_match(strategy, monkeypatch):
    monkeypatch.setattr(lesson13, "_awkward_positions", list)  # they take the champion seconds
    assert "reached the match" in check_bot(strategy).message


def test_a_bot_that_builds_on_equity_and_seldom_differs_passes():
    def bot(position):
        behind = position.scores[1] - position.scores[0] > 100
        return cw.greedy(position) if behind and position.bag_size < 7 else cw.equity(position)

    verdict = check_bot(bot)
    assert verdict.status == "correct"
    assert verdict.message.startswith("It beats greedy. In 200 games it won ")


@pytest.mark.usefixtures("no_match")
def test_a_slow_bot_is_allowed_longer_for_its_hardest_move(monkeypatch):
    monkeypatch.setattr(lesson13, "_LEAST_WORK", 0.005)

    def bot(position):
        for _ in range(50_000 if "??" in position.rack else 2000):
            pass
        return cw.greedy(position)

    assert "reached the match" in check_bot(bot).message


@pytest.mark.parametrize("only_in_the_match", [False, True])
def test_an_endless_bot_is_stopped_at_its_line(only_in_the_match, monkeypatch):
    monkeypatch.setattr(lesson13, "_LEAST_WORK", 0.1)
    monkeypatch.setattr(lesson13, "_MOST_WORK", 0.1)
    match, in_the_match = cw.match, []

    def noted_match(*strategies, **options):
        in_the_match.append(True)
        return match(*strategies, **options)

    def bot(position):
        while in_the_match or not only_in_the_match:
            pass
        return cw.greedy(position)

    monkeypatch.setattr(cw, "match", noted_match)
    verdict = check_bot(bot)
    assert verdict.status == "too slow"
    assert re.search(r"was still running.*\nat line \d+, in bot: (while|pass)", verdict.message)
    assert "cw.parse_cgp(" in verdict.message
    assert bool(in_the_match) == only_in_the_match


def test_a_bot_that_fails_with_no_play_is_shown_the_position():
    verdict = check_bot(lambda position: cw.all_plays(position.board, position.rack)[0])
    assert verdict.status == "wrong"
    assert "rack BCDGQVV" in verdict.message
