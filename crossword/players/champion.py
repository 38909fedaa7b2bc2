"""The strongest player here: it simulates while the bag lasts, and then solves."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from crossword import engine
from crossword.analysis import pre_endgame
from crossword.analysis.candidates import MAX_CANDIDATES, check_can_look_ahead
from crossword.analysis.contest import (
    DEALS_IN_A_GUESS,
    Contest,
    Worths,
    chance_after,
    first_guesses,
    run_contest,
)
from crossword.analysis.draws import MOST_DRAWS, sampled_draws
from crossword.analysis.endgame import best_endgame_move
from crossword.analysis.inference import weigh_leaves
from crossword.analysis.race import MAX_PLIES, Holdings
from crossword.analysis.traps import find_trap
from crossword.core.moves import Move
from crossword.core.position import Position, require_position
from crossword.errors import CrosswordError, whole_number
from crossword.players.equity import equity

MOST_SOLVED = 2  # tiles in the bag
LEAVES_WEIGHED = 1200  # fewer than `infer` weighs, since a move seldom gets more deals
LATE_WIDTH = 4  # times the candidates, with three racks or fewer in the bag
FINAL_PLIES = 6
DEALS_A_TILE = 25  # in the bag. The heat counts as that many, since a long game hides much
PRICE_OF_THE_BUDGET = 12  # in ten-thousandths of a win

# A game that is as good as decided gets a small part of the nodes, which is only for the spread.
DECIDED_CHANCE = 30  # in ten-thousandths
DECIDED_LEAD = 60  # at the end of an endgame
DECIDED_SHARE = 8
MOVES_TRIED_IN_PRACTICE = 24


@dataclass(frozen=True, repr=False)
class Champion:
    """A strategy whose budget is counted in work, so that it plays the same on any machine.

    It simulates the moves with the most equity, against the leaves that `infer` expects.
    From two tiles in the bag on, it solves. If its best endgame line loses, it looks for a trap.

    >>> cw.champion(cw.Position(cw.Board(), "EIRSUUV"))
    <Exchange UU>
    """

    rollouts: int
    candidates: int
    plies: int
    nodes: int
    __name__: str = field(default="champion", compare=False)

    def __call__(self, position: Position) -> Move:
        """The move that it makes. It never looks at `position.opponent_rack`."""
        if len(require_position(position).scores) > 2 or not position.rack:
            return equity(position)
        position.check_tiles()
        if not position.unseen:
            return equity(position)
        if position.bag_size == 0:
            return self._finish(position) if self.nodes else equity(position)
        if not self.rollouts:
            return equity(position)
        position = _without_their_rack(position)
        check_can_look_ahead(position, "simulation")
        engine.prepare("simulation")
        if self.nodes and position.bag_size <= MOST_SOLVED:
            with suppress(CrosswordError):  # if the tiles don't add up, it can still simulate
                return self._solve(position)
        return self._simulate(position)

    def _holdings(self, position: Position) -> Holdings:
        return weigh_leaves(position, min(LEAVES_WEIGHED, self.rollouts)).leave_for

    def _finish(self, position: Position) -> Move:
        lead, nodes = position.scores[0] - position.scores[1], 1 + self.nodes // DECIDED_SHARE
        best = best_endgame_move(position, nodes)
        if abs(lead + best.value) < DECIDED_LEAD:
            nodes = self.nodes
            best = best if best.proved else best_endgame_move(position, nodes)
        trap = find_trap(position, nodes) if lead + best.value < 0 else None
        return best.move if trap is None else trap

    def _solve(self, position: Position) -> Move:
        """The best move if the opponent is as likely to play perfectly as by equity."""
        pre_endgame.check_is_pre_endgame(position)
        draws = sampled_draws(position, self._holdings(position), MOST_DRAWS)
        moves = pre_endgame.promising_moves(position, draws)
        nodes = self.nodes if _is_open(position) else 1 + self.nodes // DECIDED_SHARE
        solved = pre_endgame.solve_moves(position, draws, [], moves, nodes).chances
        perfect = {each.move: each.win_chance for each in solved[:MOVES_TRIED_IN_PRACTICE]}
        in_practice = pre_endgame.chances_in_practice(position, draws, [*perfect])
        return max(perfect, key=lambda move: perfect[move] + in_practice[move])

    def _simulate(self, position: Position) -> Move:
        """A heat of short rollouts among many moves, and then the final."""
        is_late = position.bag_size <= 3 * position.rules.rack_size
        count = self.candidates * (LATE_WIDTH if is_late and _is_open(position) else 1)
        price, most_deals = PRICE_OF_THE_BUDGET / self.rollouts, DEALS_A_TILE * position.bag_size
        heat = Contest(self.plies, DEALS_IN_A_GUESS, self.rollouts, price / 4, most_deals)
        holdings = self._holdings(position)
        worths = run_contest(heat, position, first_guesses(position, count), holdings)
        return self._final(position, dict(islice(worths.items(), max(2, count // 4))), holdings)

    def _final(self, position: Position, worths: Worths, holdings: Holdings) -> Move:
        """Long, careful rollouts on other deals. Each costs about four of the heat's."""
        price, trust = PRICE_OF_THE_BUDGET / self.rollouts, DEALS_A_TILE * position.bag_size
        plies = max(self.plies, FINAL_PLIES)
        final = Contest(plies, trust, self.rollouts, price, careful=True, seed=1)
        return next(iter(run_contest(final, position, worths, holdings)))

    def __repr__(self) -> str:
        return f"<strategy {self.__name__}>"


def _is_open(position: Position) -> bool:
    chance = chance_after(position, equity(position))
    return min(chance, engine.CERTAIN - chance) > DECIDED_CHANCE


def _without_their_rack(position: Position) -> Position:
    facts = {name: getattr(position, name) for name in ("scores", "scoreless_turns", "bag_size")}
    return Position(position.board, position.rack, **facts).after_seeing(position.last_turn)


def make_champion(
    *,
    rollouts: int = 16_000,
    candidates: int = 30,
    plies: int = 2,
    nodes: int = 400_000,
    name: str = "champion",
) -> Champion:
    """A champion with another budget for each move.

    Its `candidates` meet in a heat of `plies` turns, and the best quarter in a final of at least
    six. Each gets about `rollouts` at most, and with more it also goes on for smaller gains. An
    endgame or a pre-endgame gets `nodes`. With no rollouts it plays as `equity` until the bag is
    empty, and with no nodes it does so from then on.

    >>> quick = cw.make_champion(rollouts=200, nodes=1000, name="quick")
    >>> quick(cw.Position(cw.Board(), "CHOLINE")).score
    82
    """
    return Champion(
        whole_number("rollouts", rollouts, 0, 10**7),
        whole_number("candidates", candidates, 1, MAX_CANDIDATES),
        whole_number("plies", plies, 1, MAX_PLIES),
        whole_number("nodes", nodes, 0, 10**12),
        str(name),
    )


champion = make_champion()
