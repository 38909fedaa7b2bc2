"""What is known so far of each move in a pre-endgame, and the solver that finds out more."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from crossword import engine
from crossword.analysis import guessing
from crossword.analysis.candidates import is_last_scoreless_turn
from crossword.analysis.draws import DrawResult, Draws, chance_of_last_move, in_every_order
from crossword.analysis.endgame import endgame_state
from crossword.analysis.ranking import played_on, rank_moves
from crossword.core.moves import Move, Pass, Play
from crossword.core.position import Position
from crossword.game.game import Game

FIRST_NODES = 300  # for one endgame
MOST_PROVED = 2  # tiles in the bag, for a move that leaves some there
_REPLIES = 3
_NODES_A_QUESTION = 50  # what setting up one endgame of a proof counts as


@dataclass
class _Endgame:
    """A game with an empty bag, and the half points that the player who is choosing gets."""

    game: Game
    forced: bool  # does the move lead here whatever the opponent does?
    proved: int | None = None

    @cached_property
    def guessed(self) -> int:
        """How it ends if both play by equity."""
        mine, theirs = played_on(self.game, lambda game: game.over).scores
        return (mine >= theirs) + (mine > theirs)

    @property
    def half_points(self) -> int:
        """What is proved, or else the guess."""
        return self.guessed if self.proved is None else self.proved


def _endgames_after(game: Game) -> list[_Endgame]:
    """The game itself if its bag is empty, or else one endgame for each of the best replies.

    With tiles in the bag the opponent has to guess too, so the worst of those endgames counts.
    """
    if _has_no_draws(game):
        return [_Endgame(game, forced=True)]
    replies = list(rank_moves(game.position)[:_REPLIES])
    replies += [Pass()] if is_last_scoreless_turn(game.position) else []
    return [_Endgame(played_on(game.play(reply), _has_no_draws), forced=False) for reply in replies]


def _has_no_draws(game: Game) -> bool:
    return game.over or not game.position.bag_size


class Trial:
    """What is known so far of one move."""

    def __init__(self, move: Move, draws: Draws) -> None:
        self.move, self.draws = move, draws
        self.nodes = 0  # what each of its endgames was last given

    @cached_property
    def endgames(self) -> list[list[_Endgame]]:
        """Where the move leads, by draw."""
        return [_endgames_after(draw.game.play(self.move)) for draw in self.draws.each]

    def unproved(self) -> Iterator[_Endgame]:
        """The endgames still to solve. Once a draw is lost, its other replies don't count."""
        for of_a_draw in self.endgames:
            for endgame in of_a_draw:
                if endgame.proved is None and not any(each.proved == 0 for each in of_a_draw):
                    yield endgame

    @property
    def settled(self) -> bool:
        """Is there nothing more to solve?"""
        return self.nodes > 0 and not any(self.unproved())

    @property
    def exact(self) -> bool:
        """Is `win_chance` proved?"""
        return self.settled and self.draws.complete and all(e[0].forced for e in self.endgames)

    @property
    def win_chance(self) -> float:
        """The share of the draws that it wins, with a tie as half."""
        worst = (min(each.half_points for each in of_a_draw) for of_a_draw in self.endgames)
        weights = [draw.weight for draw in self.draws.each]
        return sum(map(mul, worst, weights)) / (2 * sum(weights))

    def results(self) -> tuple[DrawResult, ...]:
        """How each draw ends."""
        found = []
        for draw, endgames in zip(self.draws.each, self.endgames, strict=True):
            tiles = draw.game.rules.alphabet.show(draw.bag)
            exact = endgames[0].forced and endgames[0].proved is not None
            result = min(each.half_points for each in endgames) / 2
            found.append(DrawResult(tiles, draw.weight, result, exact))
        return tuple(found)

    @property
    def is_sure(self) -> bool:
        """Is it proved to win with every draw?"""
        return self.exact and self.win_chance == 1

    def rank(self) -> tuple[float, bool]:
        """Best first, and of equals the one that is proved. One that is untried comes last."""
        return (-self.win_chance, not self.exact) if self.nodes else (math.inf, True)


class _LastMove(Trial):
    """A pass or an exchange that ends the game. Its chance is counted, with nothing to solve."""

    def __init__(self, move: Move, position: Position) -> None:
        super().__init__(move, Draws((), complete=True))
        self.nodes, self._chance = FIRST_NODES, chance_of_last_move(position, move)

    @property
    def win_chance(self) -> float:
        """The share of all the draws that it wins, with a tie as half."""
        return self._chance


class _Guess(Trial):
    """A move that leaves tiles in the bag. It is estimated as any other, and then proved."""

    def __init__(self, move: Move, draws: Draws) -> None:
        super().__init__(move, draws)
        self._ordered = in_every_order(draws)
        self._caps = dict.fromkeys(range(len(self._ordered)), guessing.WIN)
        self._search = guessing.prove(move, [each.game for each in self._ordered], self._caps)
        self._question: guessing.Question | None = None
        self._outcome: guessing.Outcome | None = None
        self.is_given_up = False

    @property
    def settled(self) -> bool:
        """Is there nothing more to do?"""
        return self.exact or (self.is_given_up and super().settled)

    @property
    def exact(self) -> bool:
        """Is the proof done?"""
        return self._outcome is not None

    @property
    def win_chance(self) -> float:
        """What is proved, or else the estimate, within the bounds that are proved so far."""
        results = self.results()
        return sum(each.ways * each.result for each in results) / sum(e.ways for e in results)

    def results(self) -> tuple[DrawResult, ...]:
        """How each draw ends, with the tiles in the order that they come out."""
        guessed = () if self.exact else super().results()
        most = {"".join(sorted(each.tiles)): each.result for each in guessed}
        found = []
        for number, draw in enumerate(self._ordered):
            tiles = draw.game.rules.alphabet.show(draw.bag)
            result = min(
                (self._outcome or self._caps)[number] / 2, most.get("".join(sorted(tiles)), 1)
            )
            found.append(DrawResult(tiles, draw.weight, result, self.exact))
        return tuple(found)

    def go_on(
        self, answer: Callable[[guessing.Question], int | None], may: Callable[[], bool]
    ) -> None:
        """Carry the proof on while it `may`."""
        try:
            self._question = self._question or next(self._search)
            while may():
                self._question = self._search.send(answer(self._question))
        except StopIteration as end:
            weights = [each.weight for each in self._ordered]
            self._outcome = max(end.value, key=lambda o: sum(weights[n] * o[n] for n in o))


class SharedSolver:
    """The solver and the budget that all the trials of one position share. Close it after use."""

    def __init__(
        self,
        position: Position,
        draws: Draws,
        nodes: int,
        seconds: float,
        done: Callable[[int], object],
        *,
        proof_nodes: int,
    ) -> None:
        """Moves that leave tiles in the bag share `proof_nodes`, and past those are estimates."""
        can_prove = draws.complete and position.bag_size <= MOST_PROVED
        self._proof_nodes = proof_nodes if can_prove and not position.can_exchange else 0
        self._questions = 0
        self._position, self._draws, self._done = position, draws, done
        self._solver = engine.endgame_solver(endgame_state(draws.each[0].game), nodes)
        self.nodes, self.deadline = nodes, time.monotonic() + seconds

    @property
    def spent(self) -> int:
        """How many of the nodes are used."""
        return self._solver.nodes + _NODES_A_QUESTION * self._questions

    @property
    def has_budget(self) -> bool:
        """Are there both nodes and time left?"""
        return self.spent < self.nodes and time.monotonic() < self.deadline

    def trial(self, move: Move) -> Trial:
        """A new trial."""
        if not isinstance(move, Play) and is_last_scoreless_turn(self._position):
            return _LastMove(move, self._position)
        placed = move.tiles_placed if isinstance(move, Play) else 0
        is_a_guess = self._proof_nodes > 0 and placed < self._position.bag_size
        return (_Guess if is_a_guess else Trial)(move, self._draws)

    def work_on(self, trial: Trial, nodes: int) -> None:
        """Give each unproved endgame this many nodes, if that is at least twice its last share."""
        if nodes < 2 * trial.nodes:
            return
        trial.nodes = nodes
        for endgame in trial.unproved():
            game = endgame.game
            if game.over:
                endgame.proved = endgame.guessed
            elif self.has_budget:
                endgame.proved = self._half_points(game, nodes)
        if isinstance(trial, _Guess) and not trial.exact:
            start, share = self.spent, min(self._proof_nodes, nodes * len(self._draws.each))
            trial.go_on(self._answer, lambda: self.has_budget and self.spent - start < share)
            self._proof_nodes -= self.spent - start
            trial.is_given_up = self._proof_nodes <= 0

    def _answer(self, question: guessing.Question) -> int | None:
        self._questions += 1
        return self._half_points(question.game, min(question.nodes, self._proof_nodes))

    def _half_points(self, game: Game, nodes: int) -> int | None:
        """How an endgame ends for the player who is choosing, if that can be proved."""
        behind = game.scores[1 - game.player] - game.scores[game.player]
        state, most = endgame_state(game), min(nodes, self.nodes - self.spent)
        result = self._solver.compare(state, behind, most, self.deadline, self._done)
        return None if result is None else 1 - result if game.player else 1 + result

    def close(self) -> None:
        """Stop the solver."""
        self._solver.close()
