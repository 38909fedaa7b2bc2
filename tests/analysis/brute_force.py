"""Small seeded positions, and their true values by trying every move under the referee.

It uses only `Game` and `all_plays`, so it shares nothing with the solvers.
"""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import crossword as cw
from crossword.game.bag import Bag
from tests.support import toy_rules


def small_rules(rng, at_zero):
    letters = rng.choice(["AB", "ABC", "ABCD"])
    values = [0, 0, 0, 1, 3] if at_zero else [0, 1, 1, 2, 5]
    tiles = {letter: (rng.randint(2, 4), rng.choice(values)) for letter in letters}
    words = ["".join(rng.choices(letters, k=rng.choice([2, 2, 3, 3, 4]))) for _ in range(9)]
    width, height = rng.randint(3, 4), rng.randint(2, 4)
    return toy_rules(
        ["".join(rng.choices("......dD", k=width)) for _ in range(height)],
        tiles | {"?": (rng.choice([0, 1, 2]), 0)},
        words[: rng.randint(2, 9)],
        rack_size=rng.choice([2, 2, 3]),
        bingo=rng.choice([0, 0, 4]),
        exchange_minimum=rng.choice([1, 1, 2, 7]),
        scoreless_limit=1 if at_zero else rng.choice([1, 2, 3, 6]),
        stalls_at_zero=not at_zero and rng.random() < 0.5,
        ending=rng.choice(["home", "tournament"]),
    )


def small_position(seed, bag_sizes):
    """A position from random play, with close scores and some scoreless turns already counted.

    In one of four, a single pass ends the game unless it is 0–0, and it is 0–0 or may become so.
    """
    rng, at_zero = random.Random(seed), seed % 4 == 0
    while True:
        rules = small_rules(rng, at_zero)
        if len(rules.tiles.full_bag) < 2 * rules.rack_size:
            continue
        game, found = cw.Game(rules, seed=rng.randrange(999)), []
        while not game.over:
            found += [game] * (game.position.bag_size in bag_sizes)
            if not (plays := cw.all_plays(game.board, game.position.rack)):
                break
            game = game.play(rng.choice(plays))
        if found:
            break
    game = rng.choice(found)
    low = [(0, 0), (-rng.randint(0, 3), -rng.randint(0, 1))]
    scores = rng.choice(low if at_zero else [*low, *[(rng.randint(5, 15), 10)] * 4])
    limit = rules.scoreless_limit if rules.stalls_at_zero or any(scores) else 100
    theirs = game.racks[1 - game.player]
    return cw.Position(
        game.board,
        game.position.rack,
        scores=scores,
        scoreless_turns=max(0, limit - rng.choice([1, 1, 2, 3, limit])),
        opponent_rack="".join(rng.sample(theirs, rng.choice([0, 0, 1, len(theirs)]))),
    )


def every_move(position):
    rack, moves = position.rack, list(map(str, cw.all_plays(position.board, position.rack)))
    if position.bag_size >= position.rules.exchange_minimum:
        sizes = range(1, position.bag_size + 1)
        moves += sorted({f"exchange {''.join(c)}" for n in sizes for c in combinations(rack, n)})
    return [*moves, "pass"]


def final_spread(game, known):
    """The first player's lead at the end, if both play perfectly. The bag must be empty."""
    if game.over:
        return game.scores[0] - game.scores[1]
    assert not game.position.bag_size
    key = game.board.rows, game.racks, game.scores, game.player, game.scoreless_turns
    if key not in known:
        spreads = [final_spread(game.play(move), known) for move in every_move(game.position)]
        known[key] = min(spreads) if game.player else max(spreads)
    return known[key]


def deals(position):
    """A game for each order of the bag, with how many ways there are to get that order."""
    unseen = Counter(position.unseen)
    pool = list((unseen - Counter(position.opponent_rack)).elements())
    start = cw.Game.from_position(position, seed=0)
    for bag, ways in Counter(permutations(pool, position.bag_size)).items():
        theirs = position.rules.read_rack("".join((unseen - Counter(bag)).elements()))
        yield start.changed(rack_tiles=(position.rack, theirs), _bag=Bag("".join(bag), 0)), ways


def true_chance(position, move, known):
    """The chance of winning, with a tie as half. None if the game goes on with tiles in the bag."""
    half_points = total = 0
    for game, ways in deals(position):
        after = game.play(move)
        if after.position.bag_size and not after.over:
            return None
        spread = final_spread(after, known)
        half_points, total = half_points + ways * ((spread > 0) + (spread >= 0)), total + ways
    return Fraction(half_points, 2 * total)


def guaranteed_chance(position, move, known):
    """The chance against an opponent who knows every tile, if the mover has to guess.

    It keeps the result, by deal, of every plan that the mover could follow.
    """
    games, ways = zip(*deals(position), strict=True)
    plans = _plans({n: game.play(move) for n, game in enumerate(games)}, known)
    return Fraction(max(sum(ways[n] * half for n, half in plan) for plan in plans), 2 * sum(ways))


def _plans(games, known):
    """A set of results, each a set of (deal, half points)."""
    alike, settled = {}, set()
    for number, game in games.items():
        if game.over or not game.position.bag_size:
            spread = final_spread(game, known)
            settled.add((number, (spread > 0) + (spread >= 0)))
        else:
            alike.setdefault(game.racks[0], {})[number] = game
    plans = {frozenset(settled)}
    for group in alike.values():
        plans = {a | b for b in _plans_of_one_view(group, known) for a in plans}
    return plans


def _plans_of_one_view(games, known):
    first = next(iter(games.values()))
    key = tuple(
        (n, g.board.rows, g.racks, g.scores, g.player, g.scoreless_turns) for n, g in games.items()
    )
    if key in known:
        return known[key]
    if first.player == 0:
        moves = every_move(first.position)
        plans = set().union(
            *(_plans({n: g.play(m) for n, g in games.items()}, known) for m in moves)
        )
    else:
        replies, plans = {}, {frozenset((number, 2) for number in games)}
        for number, game in games.items():
            for reply in every_move(game.position):
                replies.setdefault(reply, {})[number] = game.play(reply)
        for after in replies.values():
            answers = list(map(dict, _plans(after, known)))
            plans = {
                frozenset((n, min(h, b.get(n, 2))) for n, h in a) for a in plans for b in answers
            }
    known[key] = plans
    return plans
