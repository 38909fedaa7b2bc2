"""Proving a move that leaves tiles in the bag, so that the mover may have to guess again.

The opponent is taken to know every tile, and the mover only what they have seen. So the mover must
choose one move for all the deals that look alike, and a line of play has an *outcome* for each
deal: 0, 1 or 2 half points. No outcome need be the best for every deal, so a search returns a
*front*: those that no other outcome matches or beats everywhere. That is Frank and Basin's best
defence model (1998).

A search also gets a *cap* for each deal: the opponent can hold the mover to that much by another
reply, so more is worth nothing. An outcome that reaches every cap ends the search, as beta does.

The searches are generators. Each yields the endgames that it needs solved, so that its caller can
count the work, stop, and carry on later.
"""

from collections.abc import Generator, Iterable, Mapping
from itertools import count, product
from typing import NamedTuple, TypeVar

from crossword.analysis.ranking import rank_moves
from crossword.core.moves import Move, Pass, Play
from crossword.game.game import Game, rack_points

WIN = 2
_FIRST_NODES, _GROWTH = 100, 8  # for one endgame

T = TypeVar("T")
Deals = Mapping[int, Game]  # by their numbers. The mover sits first
Outcome = dict[int, int]


class Question(NamedTuple):
    """An endgame, and the most nodes to spend on it."""

    game: Game
    nodes: int


Search = Generator[Question, int | None, T]  # is sent the mover's half points, if they are proved


def prove(move: Move, games: list[Game], caps: Outcome) -> Search[list[Outcome]]:
    """The front after a move, with the games numbered from 0. The `caps` fall as it goes on."""
    return _after(move, dict(enumerate(games)), caps, is_first=True)


def _after(move: Move, deals: Deals, caps: Outcome, *, is_first: bool) -> Search[list[Outcome]]:
    """The front after the mover makes this move. It lowers `caps` as far as it proves them."""
    alike: dict[str, dict[int, Game]] = {}  # by what the mover then holds
    for number, game in deals.items():
        after = game.play(move)
        if _is_open(after):
            alike.setdefault(after.rack_tiles[0], {})[number] = after
        else:
            caps[number] = yield from _least([after], caps[number])
    fronts = []
    for group in alike.values():
        has_passed = isinstance(move, Pass)
        fronts.append((yield from _replies(group, caps, has_passed, is_first)))
    joined = ({n: half for part in parts for n, half in part.items()} for parts in product(*fronts))
    return [{number: caps[number] for number in deals} | each for each in joined]


def _replies(
    deals: Deals, caps: Outcome, has_passed: bool, is_first: bool
) -> Search[list[Outcome]]:
    """The front when the opponent is to move, in deals that the mover can't tell apart."""
    guesses: dict[Move, dict[int, Game]] = {}  # the replies after which the mover must guess
    for number, game in deals.items():
        plays = [move for move in rank_moves(game.position) if isinstance(move, Play)]
        short: list[Move] = [each for each in plays if each.tiles_placed < game.position.bag_size]
        passed = game.play(Pass())
        short += [] if passed.over else [Pass()]
        solvable = (
            game.play(play) for play in plays if play.tiles_placed >= game.position.bag_size
        )
        caps[number] = yield from _least([passed] if passed.over else [], caps[number])
        caps[number] = yield from _least(solvable, caps[number])
        for reply in short if caps[number] else ():
            guesses.setdefault(reply, {})[number] = game
    front = [{number: caps[number] for number in deals}]
    for reply, where in guesses.items():
        most = {number: max(each[number] for each in front) for number in where}
        after = {number: game.play(reply) for number, game in where.items() if most[number]}
        most = {number: most[number] for number in after}
        if has_passed and isinstance(reply, Pass):
            answers = yield from _after_two_passes(after, most, is_first)
        else:
            answers = yield from _choices(after, most, [])
        pairs = product(front, answers)
        front = _best({n: min(half, b.get(n, WIN)) for n, half in a.items()} for a, b in pairs)
    return front


def _after_two_passes(deals: Deals, caps: Outcome, is_first: bool) -> Search[list[Outcome]]:
    """The position is back. To pass again is to let the game run out, as nothing new can happen.

    Any other move could have been made last time, for no less, so only the first pass tries them.
    """
    stalled = {number: min(caps[number], _if_passed_out(game)) for number, game in deals.items()}
    if stalled == caps or not is_first:
        return [stalled]
    return (yield from _choices(deals, caps, [stalled]))


def _choices(deals: Deals, caps: Outcome, passing: list[Outcome]) -> Search[list[Outcome]]:
    """The front when the mover is to move. `passing` is what a pass gives, if that is known."""
    if not deals:
        return [{}]
    position, front = next(iter(deals.values())).position, list(passing)
    plays: list[Move] = [move for move in rank_moves(position) if isinstance(move, Play)]
    for move in plays if passing else [*plays, Pass()]:
        front = _best([*front, *(yield from _after(move, deals, dict(caps), is_first=False))])
        if caps in front:
            break
    return front


def _least(games: Iterable[Game], cap: int) -> Search[int]:
    """The least of the cap and these endgames' results. The hard ones are put off."""
    for round_ in count():
        unproved = []
        for game in games if cap else ():
            question = Question(game, _FIRST_NODES * _GROWTH**round_)
            half_points = _half_points(*game.scores) if game.over else (yield question)
            if half_points is None:
                unproved.append(game)
            elif not (cap := min(cap, half_points)):
                return 0
        if not (games := unproved):
            break
    return cap


def _is_open(game: Game) -> bool:
    return not game.over and game.position.bag_size > 0


def _if_passed_out(game: Game) -> int:
    scores = list(game.scores)
    for player, points, *_ in rack_points(game.rules, game.rack_tiles):
        scores[player] += points
    return _half_points(*scores)


def _half_points(mine: int, theirs: int) -> int:
    return (mine > theirs) + (mine >= theirs)


def _best(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """The outcomes that no other matches or beats in every deal."""
    front: list[Outcome] = []
    for each in sorted(outcomes, key=lambda outcome: -sum(outcome.values())):
        if not any(all(other[n] >= half for n, half in each.items()) for other in front):
            front.append(each)
    return front
