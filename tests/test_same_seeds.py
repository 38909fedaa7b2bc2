"""A seed gives what it gave in the first release, move for move.

The sample is what `python -m tests.test_same_seeds` printed with that release's package.
Its first two simulations are newer: with so few tiles in the bag, `simulate` now solves.
`champion` is not here, since it is meant to grow stronger.
"""

import json
from functools import partial
from pathlib import Path

import pytest

import crossword as cw

SAMPLE = Path(__file__).parent / "samples" / "seeded-results.json"
RULES = ("scrabble", "wwf", "wwf11", "super", "cs212", "russian", "erudit")


def game(strategies, rules, seed):
    played = cw.play_game(strategies, rules=rules, seed=seed)
    return f"{', '.join(str(turn.move) for turn in played.turns)}: {played.scores}"


def positions(seed):
    return [turn.position for turn in cw.play_game([cw.equity] * 2, seed=seed).turns]


def match(first, second, rules):
    result = cw.match(first, second, games=200, seed=11, rules=rules)
    return f"{result.wins} {result.ties} {result.mean_scores}"


def rankings(seed):
    return [
        ", ".join(f"{move} {move.equity}" for move in cw.rank_moves(position)[:3])
        for position in positions(seed)
    ]


def simulations(seed):
    return [
        ", ".join(f"{c.move} {c.win_chance} {c.mean} {c.iterations}" for c in found)
        for seen in positions(seed)[::-3]
        for position in [cw.parse_cgp(cw.to_cgp(seen))]  # with no last move to infer from
        for found in [cw.simulate(position, iterations=70, candidates=4, plies=3)]
    ]


def endgames():
    """Only proved values, since the line and the work depend on the order of the search."""
    firsts = [next(p for p in positions(seed) if not p.bag_size) for seed in (3, 8)]
    ends = (p for seed in range(10, 60) for p in positions(seed) if not p.bag_size)
    three_of_a_tile = next(p for p in ends if any(p.rack.count(tile) > 2 for tile in p.rack))
    return [end.value for end in map(cw.solve_endgame, [*firsts, three_of_a_tile]) if end.exact]


def review(seed):
    game = cw.play_game([cw.greedy, cw.beginner], seed=seed)
    return [turn.verdict for turn in cw.review(game, quick=True)]


def training(rules):
    terms = cw.train_leaves(rules, racks=20_000, largest=3, seed=4).terms
    return f"{len(terms)} terms that add up to {sum(terms.values()):.2f}"


def first_chance(rules):
    return f"{cw.win_chance(cw.Game(rules, seed=1).position):.9f}"


RESULTS = {
    **{f"game, {r}": partial(game, [cw.equity, cw.greedy], r, 1) for r in RULES},
    **{f"match, {r}": partial(match, cw.equity, cw.greedy, r) for r in RULES},
    **{f"chance, {r}": partial(first_chance, r) for r in ("scrabble", "wwf11")},
    **{f"training, {r}": partial(training, r) for r in ("scrabble", "erudit")},
    "four players": partial(game, [cw.beginner, cw.greedy, cw.equity, cw.champion], "scrabble", 3),
    "endgames": endgames,
    "rankings": partial(rankings, 4),
    "simulations": partial(simulations, 5),
    "review": partial(review, 6),
}


@pytest.mark.parametrize("name", RESULTS)
def test_it_is_as_first_released(name):
    assert RESULTS[name]() == json.loads(SAMPLE.read_text(encoding="utf-8"))[name]


if __name__ == "__main__":
    print(json.dumps({name: run() for name, run in RESULTS.items()}, indent=1, ensure_ascii=False))
