"""The solvers' answers as a simulation's candidates.

Rollouts play the end of a game by equity, which is often wrong, and more of them don't help.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from crossword.analysis import pre_endgame
from crossword.analysis.candidates import is_last_scoreless_turn, passes_to_try, with_equity
from crossword.analysis.draws import MOST_DRAWS, Chance, even_draws
from crossword.analysis.endgame import endgame_values
from crossword.analysis.race import Candidate
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.engine import EndgameMove
from crossword.values.chances import model_for

MOST_SOLVED = 3  # tiles in the bag; with more, there are too many draws to try them all


def solved_endgame(
    position: Position,
    asked: Sequence[Move],
    allowed: Callable[[Move], bool],
    nodes: int | None,
    seconds: float,
    by_gain: bool,
) -> list[Candidate]:
    """With the bag empty: the moves `asked`, and the best of all if it is better and `allowed`."""
    best, found = endgame_values(position, asked, nodes, seconds)
    if best.proved:  # then no estimate can be right that is above it
        found = [each._replace(value=min(each.value, best.value)) for each in found]
    is_matched = any(
        each.move == best.move or (each.value >= best.value and each.proved >= best.proved)
        for each in found
    )
    if not is_matched and allowed(move := with_equity(position, best.move)):
        found.append(best._replace(move=move))
    candidates = [_from_value(position, each) for each in found]
    most = 0 if by_gain else _from_value(position, best).win_chance if best.proved else 1
    return [each._replace(win_chance=min(most, each.win_chance)) for each in candidates]


def _from_value(position: Position, found: EndgameMove) -> Candidate:
    """A proved value decides the game. Any other is as unsure as the model finds such a lead."""
    lead, gain = position.scores[0] - position.scores[1] + found.value, float(found.value)
    if found.proved:
        return Candidate(found.move, ((lead > 0) + (lead >= 0)) / 2, 0.0, gain, 0.0, 1, True)
    model, unseen = model_for(position.rules), position.unseen_count
    chance = round((1 + math.tanh(lead / model.deviation(unseen) / 2)) / 2, 6)
    error = round(math.sqrt(model.variance(unseen)), 6)
    return Candidate(found.move, chance, _error_of(chance, 1), gain, error, 1)


def solved_chances(
    position: Position,
    asked: Sequence[Move],
    allowed: Callable[[Move], bool],
    nodes: int | None,
    seconds: float,
) -> list[Chance]:
    """With tiles in the bag: the moves `asked`, and the best other that is proved to beat them."""
    pre_endgame.check_is_pre_endgame(position)
    draws = even_draws(position)
    passes = filter(allowed, passes_to_try(position)) if is_last_scoreless_turn(position) else ()

    def others() -> Iterator[Move]:  # ordering them is work, which is done only if they are wanted
        yield from filter(allowed, pre_endgame.promising_moves(position, draws))

    own, budget = list(dict.fromkeys([*asked, *passes])), nodes or pre_endgame.NO_LIMIT
    found = pre_endgame.solve_moves(position, draws, own, others(), budget, seconds)
    listed = [each for each in found if each.move in asked]
    better = [each for each in found if each.exact and each.win_chance > listed[0].win_chance]
    return [*better[:1], *listed]


def with_chance(candidate: Candidate, chance: Chance, position: Position) -> Candidate:
    """A candidate with the solver's chance in place of the rollouts'."""
    pool = len(position.unseen_tiles) - len(position.opponent_tiles[0])
    draws = min(MOST_DRAWS, math.comb(pool, position.bag_size))
    error = 0.0 if chance.exact else _error_of(chance.win_chance, draws)
    return candidate._replace(win_chance=chance.win_chance, win_error=error, exact=chance.exact)


def _error_of(chance: float, draws: int) -> float:
    """The error of an estimate, with each draw as one sample. One more win and one more loss are
    counted, so that it is never 0."""
    rate = (chance * draws + 1) / (draws + 2)
    return round(math.sqrt(rate * (1 - rate) / (draws + 2)), 6)
