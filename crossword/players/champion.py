"""The strongest player here: it simulates while the bag lasts, and then solves."""

from contextlib import suppress
from dataclasses import dataclass, field

from crossword import engine
from crossword.analysis import pre_endgame
from crossword.analysis.candidates import MAX_CANDIDATES, check_can_look_ahead
from crossword.analysis.draws import MOST_DRAWS, sampled_draws
from crossword.analysis.endgame import best_endgame_move
from crossword.analysis.inference import weigh_leaves
from crossword.analysis.race import MAX_PLIES, Holdings, race_of_the_best
from crossword.analysis.traps import find_trap
from crossword.core.moves import Move
from crossword.core.position import Position, require_position
from crossword.errors import CrosswordError, whole_number
from crossword.players.equity import equity

MOST_SOLVED = 2  # tiles in the bag
LEAVES_WEIGHED = 1200  # fewer than `infer` weighs, since a race seldom deals more


@dataclass(frozen=True, repr=False)
class Champion:
    """A strategy whose budget is counted in work, so that it plays the same on any machine.

    It simulates the moves that `positional` likes best, against the leaves that `infer` expects.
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
        best = best_endgame_move(position, self.nodes)
        is_lost = position.scores[0] + best.value < position.scores[1]
        trap = find_trap(position, self.nodes) if is_lost else None
        return best.move if trap is None else trap

    def _solve(self, position: Position) -> Move:
        pre_endgame.check_is_pre_endgame(position)
        draws = sampled_draws(position, self._holdings(position), MOST_DRAWS)
        moves = pre_endgame.promising_moves(position, draws)
        return pre_endgame.solve_moves(position, draws, [], moves, self.nodes).best

    def _simulate(self, position: Position) -> Move:
        race = race_of_the_best(position, self.candidates, self.plies, self._holdings(position))
        return race.winner(self.rollouts)

    def __repr__(self) -> str:
        return f"<strategy {self.__name__}>"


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

    It shares about `rollouts` among its `candidates`, and stops early once only one is left. An
    endgame or a pre-endgame gets `nodes`. With no rollouts it plays as `equity` until the bag is
    empty, and with no nodes it does so from then on.

    >>> quick = cw.make_champion(rollouts=200, nodes=1000, name="quick")
    >>> quick(cw.Position(cw.Board(), "CHOLINE"))
    <Play 8D HELICON for 82>
    """
    return Champion(
        whole_number("rollouts", rollouts, 0, 10**7),
        whole_number("candidates", candidates, 1, MAX_CANDIDATES),
        whole_number("plies", plies, 1, MAX_PLIES),
        whole_number("nodes", nodes, 0, 10**12),
        str(name),
    )


champion = make_champion()
