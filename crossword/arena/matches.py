"""Seeded matches between two strategies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol, runtime_checkable

from crossword import engine
from crossword.arena.match_result import Forfeit, MatchResult, Outcome, Tally
from crossword.core.rules import Rules, RulesLike
from crossword.errors import CrosswordError, NeedsEngine, whole_number
from crossword.game.bag import deal_seed
from crossword.game.game import Game, seed_or_random
from crossword.game.referee import Strategy, strategy_names
from crossword.notices import progress
from crossword.players.greedy import greedy
from crossword.search import best_play
from crossword.workers import open_pool

Valuations = list[engine.Valuation | None]

_COMPILED_GAMES_IN_A_JOB = 200
_MOST_GAMES_IN_A_JOB = 20


@runtime_checkable
class PlaysInTheEngine(Protocol):
    """A strategy whose whole games the engine can play, with no Python between the moves."""

    def engine_valuation(self, rules: Rules) -> engine.Valuation: ...


@dataclass(frozen=True)
class Pairing:
    """Some of the games of one match: all that a worker needs to play them."""

    strategies: Sequence[Strategy]
    names: tuple[str, str]
    rules: Rules
    seed: int
    games: range
    compiled: bool


def match(
    first: Strategy,
    second: Strategy,
    *,
    games: int = 1000,
    seed: int | None = None,
    rules: RulesLike = None,
    workers: int = 1,
    executor: Any = None,
) -> MatchResult:
    """Play games in pairs, with the same deal and the seats swapped.

    A strategy that plays itself gets a new deal each game. One that raises an exception or moves
    illegally forfeits that game. The result is the same on any number of `workers`, and on any
    `executor`: one from `concurrent.futures`, or a Dask client.

    >>> result = cw.match(cw.equity, cw.greedy, games=100, seed=1)
    >>> result.win_rate, result.spread
    (0.63, 29.33)
    """
    names = strategy_names([first, second])
    pairing = new_pairing((first, second), names, rules, seed_or_random(seed), games)
    return play_matches([pairing], workers, executor)[0]


def new_pairing(
    strategies: Sequence[Strategy], names: Sequence[str], rules: RulesLike, seed: int, games: int
) -> Pairing:
    """A whole match, checked so that a mistake in it shows now and not as a forfeit."""
    loaded, games = Rules.load(rules), whole_number("games", games, 1, 10**12)
    board = Game(loaded, seed=0).board
    valuations = _valuations(strategies, loaded)
    compiled = len(valuations) == 2 and engine.should_search(loaded, games)
    if compiled:  # compile once here, rather than in every worker
        engine.play_games(loaded, valuations, [0])
    else:
        best_play(board, "")  # loads the word list
    return Pairing(strategies, (names[0], names[1]), loaded, seed, range(games), compiled)


def _valuations(strategies: Sequence[Strategy], rules: Rules) -> Valuations:
    """How the engine would play each of the strategies that it can. None is `greedy`."""
    return [
        each.engine_valuation(rules) if isinstance(each, PlaysInTheEngine) else None
        for each in strategies
        if each is greedy or isinstance(each, PlaysInTheEngine)
    ]


def play_matches(pairings: Sequence[Pairing], workers: int, executor: Any) -> list[MatchResult]:
    """Play several matches on one pool of workers."""
    tallies = [Tally() for _ in pairings]
    total = sum(len(pairing.games) for pairing in pairings)
    compiled = all(pairing.compiled for pairing in pairings)
    with open_pool(workers, executor, compiled=compiled) as pool, progress(total, "games") as done:
        jobs = (partial(_play_job, i, job) for i, p in enumerate(pairings) for job in _split(p))
        for index, tally in pool.run(jobs):
            tallies[index].merge(tally)
            done(tally.outcomes.total())
    return [MatchResult(p.names, p.seed, tally) for p, tally in zip(pairings, tallies, strict=True)]


def _split(pairing: Pairing) -> Iterator[Pairing]:
    """Jobs of whole pairs, small enough to share out evenly and to move the progress bar."""
    most = _COMPILED_GAMES_IN_A_JOB if pairing.compiled else _MOST_GAMES_IN_A_JOB
    size = min(most, 2 * (len(pairing.games) // (32 if pairing.compiled else 400) + 1))
    for start in range(0, len(pairing.games), size):
        yield replace(pairing, games=pairing.games[start : start + size])


def _play_job(index: int, pairing: Pairing) -> tuple[int, Tally]:
    tally, in_a_deal = Tally(), 1 if pairing.strategies[0] is pairing.strategies[1] else 2
    seeds = [deal_seed(pairing.seed, number // in_a_deal) for number in pairing.games]
    if pairing.compiled:
        outcomes = _in_engine(pairing, seeds)
    else:
        outcomes = [*map(partial(refereed, pairing, tally), pairing.games, seeds)]
    for start in range(0, len(outcomes), in_a_deal):
        tally.add_deal(outcomes[start : start + in_a_deal])
    return index, tally


def _outcome(number: int, scores: Sequence[int]) -> Outcome:
    """A game from the side of the first strategy, which starts the even-numbered games."""
    mine, theirs = scores[number % 2], scores[1 - number % 2]
    return Outcome(mine, theirs, (mine >= theirs) + (mine > theirs))


def _in_engine(pairing: Pairing, seeds: list[int]) -> list[Outcome]:
    """Play a job's games in the engine. Every second one has the seats swapped."""
    sides, scores = _valuations(pairing.strategies, pairing.rules), [(0, 0)] * len(seeds)
    scores[::2] = engine.play_games(pairing.rules, sides, seeds[::2]).tolist()
    scores[1::2] = engine.play_games(pairing.rules, sides[::-1], seeds[1::2]).tolist()
    return [*map(_outcome, pairing.games, scores)]


def refereed(pairing: Pairing, tally: Tally, number: int, seed: int) -> Outcome:
    """Play one game in Python. After a forfeit, the scores stand as they were."""
    game = Game(pairing.rules, seed=seed)
    while not game.over:
        side = (game.player + number) % 2
        try:
            game = game.play(pairing.strategies[side](game.position))
        except NeedsEngine:  # no fault of the strategy's, and every game would be lost to it
            raise
        except (Exception, SystemExit) as error:
            cause = "" if isinstance(error, CrosswordError) else f"{type(error).__name__}: "
            forfeit = Forfeit(number, pairing.names[side], f"{cause}{error}", game.position)
            tally.forfeits.append(forfeit)
            return _outcome(number, game.scores)._replace(half_points=2 * side)
    return _outcome(number, game.scores)
