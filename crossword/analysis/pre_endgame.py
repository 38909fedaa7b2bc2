"""The last tiles in the bag: each move's chance of winning, from solving every draw.

The work goes in rounds, each with more nodes than the last. The move that leads gets the most,
so a hopeful guess is soon tested, and a poor move costs little.
"""

import math
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any, NamedTuple

from crossword import engine
from crossword.analysis.candidates import check_can_look_ahead, given_moves, with_equity
from crossword.analysis.draws import Draws, even_draws
from crossword.analysis.ranking import rank_moves
from crossword.analysis.trials import Judge, Trial
from crossword.core.moves import Move, MoveLike, Pass
from crossword.core.position import Position, require_position
from crossword.display.html import table
from crossword.errors import CrosswordError, plural, require_seconds
from crossword.notices import progress
from crossword.values.chance_model import odds_table
from crossword.values.chances import model_for
from crossword.values.leaves import usual_valuation

MOST_IN_THE_BAG = 7
DEFAULT_NODES = 1_000_000
HEADINGS = ("Move", "Score", "Leave", "Winning chance", "Proved")

_FIRST_NODES = 300  # for one endgame
_FIRST_MOVES = 4
_GROWTH = 4
_MOVES_ROLLED_OUT = 100
_DRAWS_ROLLED_OUT = 24
_ROWS_SHOWN = 12
_NO_LIMIT = 1 << 36


class Chance(NamedTuple):
    """A move's chance of winning, with a tie as half a win. If it is `exact`, it is proved."""

    move: Move
    win_chance: float
    exact: bool

    def row(self) -> tuple[object, ...]:
        """Its figures, under HEADINGS."""
        move, proved = self.move, "yes" if self.exact else "no"
        return str(move), move.score, move.leave, f"{self.win_chance:.1%}", proved


@dataclass(frozen=True, repr=False)
class PreEndgame(Sequence[Chance]):
    """The moves that were tried, with the best chance of winning first."""

    chances: tuple[Chance, ...]

    @property
    def best(self) -> Move:
        """The move with the best chance of winning."""
        return self.chances[0].move

    @property
    def verdict(self) -> str:
        """The result in words."""
        first, tried = self.chances[0], plural(len(self), "move")
        wins = f"{first.win_chance:.1%}, proved" if first.exact else f"about {first.win_chance:.0%}"
        return f"{first.move} wins {wins}: the best of {tried} tried"

    def rows(self) -> list[tuple[object, ...]]:
        """A row for each move, under HEADINGS."""
        return [each.row() for each in self]

    def __len__(self) -> int:
        return len(self.chances)

    def __getitem__(self, index: Any) -> Any:
        return self.chances[index]

    def __repr__(self) -> str:
        shown = (f"{c.move} {'' if c.exact else 'about '}{c.win_chance:.1%}" for c in self[:3])
        more = ", …" if self[3:] else ""
        return f"<PreEndgame of {plural(len(self), 'move')}: {', '.join(shown)}{more}>"

    def _repr_html_(self) -> str:
        return table(HEADINGS, self.rows()[:_ROWS_SHOWN], caption=self.verdict, marked=0).markup


def solve_pre_endgame(
    position: Position, moves: Iterable[MoveLike] | None = None, seconds: float | None = None
) -> PreEndgame:
    """The chance of winning after each of these `moves`, or after the most promising of all.

    The bag must have one to seven tiles. Each draw counts equally, and both players then play
    perfectly. With one tile and your own `moves`, it goes on until every draw is solved, unless
    `seconds` pass first. Otherwise it takes that long, or does a fixed amount of work. A move that
    leaves tiles in the bag gets an estimate, unless it is a pass that ends the game.

    >>> game = cw.play_game([cw.equity, cw.equity], seed=75)
    >>> [position] = [turn.position for turn in game.turns if turn.position.bag_size == 1]
    >>> cw.solve_pre_endgame(position, moves=cw.rank_moves(position)[:2])
    <PreEndgame of 2 moves: N8 IMPLORe 100.0%, C1 PLOT 37.5%>
    """
    limit = require_seconds(seconds)
    check_is_pre_endgame(require_position(position))
    own = None if moves is None else given_moves(position, moves)
    if own == []:
        raise CrosswordError("moves is empty; leave it out to try the most promising")
    engine.prepare("solving a pre-endgame")
    unlimited = seconds is not None or (own and position.bag_size == 1)
    nodes, draws = _NO_LIMIT if unlimited else DEFAULT_NODES, even_draws(position)
    others = [] if own else promising(position, draws)
    return weigh_moves(position, draws, own or [], others, nodes, limit)


def check_is_pre_endgame(position: Position) -> None:
    """Refuse a position whose bag is empty or too full, or whose tiles don't add up."""
    check_can_look_ahead(position, "solving a pre-endgame")
    if not 1 <= position.bag_size <= MOST_IN_THE_BAG:
        has = plural(position.bag_size, "tile")
        raise CrosswordError(
            f"a pre-endgame has 1 to {MOST_IN_THE_BAG} tiles in the bag, not {has}"
        )
    unseen = len(position.rules.tiles.scan_rack(position.unseen))
    if unseen != position.unseen_count:
        raise CrosswordError(
            f"the bag and the other rack should hold {position.unseen_count} tiles, "
            f"but the board and the rack leave {unseen} unseen"
        )


def promising(position: Position, draws: Draws) -> Iterable[Move]:
    """Every move. The best by equity and a pass come first, in the order of quick rollouts."""
    ranked, rules = rank_moves(position), position.rules
    passing = with_equity(position, Pass(position.rack))
    first = list(dict.fromkeys([*ranked[:_MOVES_ROLLED_OUT], passing]))
    common = sorted(draws.each, key=lambda draw: -draw.weight)[:_DRAWS_ROLLED_OUT]
    deals = [engine.Deal(seed, rules.read_rack(d.game.racks[1])) for seed, d in enumerate(common)]
    odds = odds_table(model_for(rules), len(rules.tiles.full_bag))
    results = engine.rollouts(position, first, usual_valuation(rules), odds, 2)(
        range(len(first)), deals
    )
    worth = (results[..., 0] + 10 * results[..., 1] // engine.POINT) @ [d.weight for d in common]
    ordered = sorted(zip(worth.tolist(), first, strict=True), key=lambda pair: -pair[0])
    return chain((move for _, move in ordered), ranked[_MOVES_ROLLED_OUT:])


def weigh_moves(
    position: Position,
    draws: Draws,
    own: Sequence[Move],
    others: Iterable[Move],
    nodes: int,
    seconds: float = math.inf,
) -> PreEndgame:
    """Try each of `own`, and as many of the `others` as the budget allows or until one is sure."""
    with (
        closing(Judge(position, draws, nodes, seconds)) as judge,
        progress(None, "positions") as done,
    ):
        waiting, trials = (move for move in others if move not in own), [*map(judge.trial, own)]
        for round_ in count():
            wanted, most = len(own) + _FIRST_MOVES * 2**round_, _FIRST_NODES * _GROWTH**round_
            trials += map(judge.trial, islice(waiting, wanted - len(trials)))
            unsettled = [each for each in sorted(trials, key=Trial.rank) if not each.settled]
            for place, trial in enumerate(unsettled, 1):
                if trial.move in own or trial is trials[0]:
                    judge.think(trial, most, done)
                elif judge.has_budget:
                    judge.think(trial, max(_FIRST_NODES, most // place), done)
            tried = sorted((each for each in trials if each.nodes), key=Trial.rank)
            is_sure = bool(tried) and tried[0].exact and tried[0].win_chance == 1
            is_done = is_sure and all(each.settled for each in trials[: len(own)])
            if is_done or not judge.has_budget or (not unsettled and len(trials) < wanted):
                break
    return PreEndgame(tuple(Chance(each.move, each.win_chance, each.exact) for each in tried))
