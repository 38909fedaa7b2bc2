"""The review of one turn, and the quick way to it: by equity, or by what can be proved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from crossword import engine
from crossword.analysis.candidates import given_moves
from crossword.analysis.comparison import Comparison, subject
from crossword.analysis.draws import Chance, even_draws
from crossword.analysis.endgame import best_endgame_move
from crossword.analysis.pre_endgame import (
    PreEndgame,
    check_is_pre_endgame,
    promising_moves,
    solve_moves,
)
from crossword.analysis.ranking import leave_worth, rank_moves
from crossword.core.moves import Exchange, Move, MoveList, Pass, Play, tiles_used
from crossword.core.position import Position
from crossword.core.tiles import remove
from crossword.errors import CrosswordError, plural
from crossword.game.events import Turn
from crossword.game.game import is_stalled, rack_points
from crossword.values.leaves import usual_valuation

BEST_SHOWN = 5
ENDGAME_NODES = 200_000
PRE_ENDGAME_NODES = 600_000  # for the move made and the first by equity
_LEAST_SHOWN = 0.0005  # a smaller chance would be written as 0.0%


@dataclass(frozen=True, repr=False)
class TurnReview:
    """One turn against the best. If `skipped` gives a reason, there is nothing more to it.

    `loss` is in points: of equity; of mean spread, if there is a `comparison` from looking ahead;
    or, in an `endgame`, of final spread against the solver. An endgame loss that is not proved is
    an `unproved_loss`, which no total counts. `chance_lost` is in chance of winning, from 0 to 1.
    In a pre-endgame, `chances` are the solver's for the move made and the one to compare it with.
    """

    turn: Turn
    position: Position  # the turn's own, under the rules to judge it by
    skipped: str = ""
    waiting: bool = False  # it is still to be judged
    can_prove: bool = True  # false if the players had other words, so that no proof holds for them
    best: Move | None = None
    alternatives: Sequence[Move] = ()  # the top few by equity
    loss: float = 0
    chance_lost: float = 0
    missed_bingo: Play | None = None
    endgame: bool = False
    exact: bool = False  # was the endgame solved both with and without the move?
    final_lead: int | None = None  # where the move leads, if its endgame loss is proved
    unproved_loss: int = 0
    wins: bool = False  # the move wins whatever is unseen, so its equity doesn't matter
    chances: tuple[Chance, Chance] | None = None
    comparison: Comparison | None = None
    phonies: tuple[str, ...] = ()  # the words of a play that stood, which the players' list lacks
    repeated: bool = False  # the player had this very choice before, and was charged for it then

    @property
    def is_judged(self) -> bool:
        """Does `loss` say what the turn cost?"""
        return not (self.skipped or self.waiting or self.unproved_loss)

    @property
    def is_mistake(self) -> bool:
        """Did it cost points, or some chance of winning?"""
        return bool(self.loss or self.chance_lost)

    @property
    def cost(self) -> str:
        """What it lost, as in "4.2% and 9 points". What rounds to nothing is left out."""
        chance = f"{self.chance_lost:.1%}" if self.chance_lost >= _LEAST_SHOWN else ""
        points = plural(round(self.loss), "point") if self.loss > 0.5 else ""
        return " and ".join(filter(None, [chance, points])) or f"{self.loss:.1f} points"

    @property
    def question(self) -> str:
        """What to ask of someone who meets the position again, as a puzzle."""
        if self.missed_bingo and self.missed_bingo == self.best:
            return "Find the bingo."
        return "Find the best endgame move." if self.endgame else "Find the best move."

    @property
    def reason(self) -> str:
        """Why the better of the two moves compared is better, as far as the figures show."""
        found = self.comparison
        if found is None or self.phonies or (self.repeated and not self.is_mistake):
            return ""
        if self.chances and self.chances[0].win_chance != self.chances[1].win_chance:
            better = max(self.chances, key=lambda each: each.win_chance)
            name = "This" if better is self.chances[0] else subject(better.move)
            return f"{name} {better.which_draws()}." if better.draws else ""
        is_explained = self.is_mistake if found.sign > 0 else self._beats_equity
        return found.reason() if is_explained else ""

    @property
    def _beats_equity(self) -> bool:
        """Has looking ahead shown the move made to be better than one with more equity?"""
        found = self.comparison
        if found is None or found.sign >= 0:
            return False
        return (found.other.move.equity or 0) > (found.made.move.equity or 0)

    @property
    def verdict(self) -> str:
        """The review in a few sentences."""
        bingo = self.missed_bingo
        sentences = [
            "Withdrawn after a challenge." if self.turn.withdrawn else "",
            self._of_phonies() if self.phonies and not self.waiting else self._judgement(),
            self.reason,
            f"Missed the bingo {bingo} for {bingo.score}." if bingo else "",
        ]
        return " ".join(filter(None, sentences))

    def _of_phonies(self) -> str:
        lacking = (
            f"{', '.join(self.phonies)} {'are' if self.phonies[1:] else 'is'} not in the list."
        )
        best = self.best and f"The best valid move is {self.best}, for {self.best.score}."
        lost = f" It is better by {self.cost}." if self.comparison and self.is_mistake else ""
        return f"{lacking} {best or self._judgement()}{lost}"

    def _judgement(self) -> str:
        if self.skipped:
            return f"Skipped: {self.skipped}."
        if self.waiting:
            return "Not judged yet."
        if self.repeated and not self.is_mistake:
            return f"{self.best} is missed again, which is counted once."
        if self.chances:
            return self._of_chances(*self.chances)
        if self.comparison:
            return self._of_comparison(self.comparison)
        if self.wins:
            return "This wins the game, wherever the unseen tiles are."
        if self.unproved_loss:
            return f"Not proved, so not counted: {self.best} may end {self.unproved_loss} better."
        if self.loss == 0:
            return "Perfect." if self.exact else "Nothing better was found."
        if self.endgame:
            at_least = "" if self.exact else "at least "
            ends = f"Endgame error: {self.best} ends {at_least}{self.loss:.0f} better"
            if not self.chance_lost or self.final_lead is None:
                return f"{ends}."
            leads = self.final_lead + self.loss, self.final_lead
            best, made = ("wins" if n > 0 else "loses" if n else "ties" for n in leads)
            return f"{ends}, and {best} where this {made}."
        return f"Lost {self.loss:.1f} of equity against {self.best}."

    def _of_chances(self, made: Chance, other: Chance) -> str:
        wins = [f"{'' if c.exact else 'about '}{c.win_chance:.1%}" for c in (made, other)]
        if made.win_chance == other.win_chance:
            if not self.loss:
                return f"No mistake: this wins {wins[0]}, as {other.move} does."
            return f"Lost {self.cost} against {other.move}, though each wins {wins[0]}."
        judged = "Pre-endgame error" if self.chance_lost else "Well judged"
        return f"{judged}: this wins {wins[0]}, and {other.move} wins {wins[1]}."

    def _of_comparison(self, found: Comparison) -> str:
        made, other = found.made, found.other
        ours, theirs = f"{made.win_chance:.1%}", f"{other.win_chance:.1%}"
        wins = f"this wins {ours}, and {other.move} wins {theirs}"
        if self.is_mistake:
            is_shown = self.chance_lost >= _LEAST_SHOWN and ours != theirs
            return f"Lost {self.cost}" + (f": {wins}." if is_shown else f" against {other.move}.")
        if self._beats_equity:
            gains = f"this gains {made.gain - other.gain:.0f} more than {other.move}"
            return f"Well judged: {wins if made.win_chance - other.win_chance > 0.001 else gains}."
        if found.sign:
            return "Nothing better was found."
        return f"No mistake: {other.move} is as good, within the noise."

    def __repr__(self) -> str:
        return f"<{self.turn}: {self.verdict}>"


def is_bingo(move: Move) -> bool:
    """Does it place a whole rack?"""
    return isinstance(move, Play) and move.tiles_placed == move.board.rules.rack_size


def review_turn(waiting: TurnReview) -> TurnReview:
    """The quick review of a turn that is waiting for one."""
    turn, position = waiting.turn, waiting.position
    made, moves = Pass() if turn.withdrawn else turn.move, rank_moves(position)
    kept = remove(position.rack_tiles, tiles_used(made, position.rules))
    worth = made.score + leave_worth(position, usual_valuation(position.rules))(kept) / engine.POINT
    # Equity doesn't measure an exchange that ends the game, so such a one is not held up as best.
    rivals = (move for move in moves if isinstance(move, Play) or not _is_last_chance(position))
    top = list(islice(rivals, BEST_SHOWN)) or [moves[0]]
    loss = max(0, round((top[0].equity or 0) - worth, 2))
    listed = MoveList(top.__getitem__, range(len(top)), True)
    review = replace(waiting, waiting=False, best=top[0], alternatives=listed, loss=loss)
    with suppress(CrosswordError):  # as for three players, or with no engine
        if position.bag_size == 1 and review.can_prove:
            review = _with_pre_endgame(review, position, made)
        elif not position.bag_size:
            review = _with_endgame(review, position, made)
    if not (review.endgame or review.chances or review.wins):
        review = _with_the_end_in_view(review, position, made)
        if not position.bag_size and len(position.scores) == 2:  # there is no engine to solve it
            review = replace(review, loss=0, unproved_loss=round(review.loss))
    is_error = review.is_mistake or (turn.withdrawn and not review.skipped)
    if is_error and not is_bingo(made):
        better = takewhile(lambda move: (move.equity or 0) > worth, moves)
        bingo = next((move for move in better if isinstance(move, Play) and is_bingo(move)), None)
        review = replace(review, missed_bingo=bingo)
    return review


def _is_last_chance(position: Position) -> bool:
    """Would one more turn without a play end the game?"""
    return is_stalled(position.rules, position.scores, position.scoreless_turns + 1)


def _with_the_end_in_view(review: TurnReview, position: Position, made: Move) -> TurnReview:
    """The review by equity, unless the move was made for a result that equity doesn't see."""
    turn, (mine, *others) = review.turn, position.scores
    if isinstance(made, Play):
        goes_out = not position.bag_size and made.tiles_placed == len(position.rack_tiles)
        gain = made.score + position.rules.tiles.value(position.unseen_tiles)
        return _as_a_win(review) if goes_out and mine + gain > max(others) else review
    if _is_last_chance(position):
        least, most = _final_leads(position, made)
        if least > 0:
            return _as_a_win(review)
        if most >= 0 and review.loss and not turn.withdrawn:
            return _skipped(review, "it ended the game, with a result that rested on unseen tiles")
    elif isinstance(turn.move, Pass) and review.loss and not position.can_exchange:
        return _skipped(review, "a pass can be right so near the end, and this one wasn't solved")
    return review


def _skipped(review: TurnReview, reason: str) -> TurnReview:
    return replace(review, skipped=reason, best=None, alternatives=(), loss=0)


def _as_a_win(review: TurnReview) -> TurnReview:
    return replace(review, best=review.turn.move, loss=0, wins=True)


def _final_leads(position: Position, made: Pass | Exchange) -> tuple[int, int]:
    """Bounds on the mover's lead over the best of the others, if this move ends the game."""
    rules, (mine, *others) = position.rules, position.scores
    given = tiles_used(made, rules)
    values = sorted(map(rules.tiles.value, position.unseen_tiles))
    lead = mine - rules.tiles.value(remove(position.rack_tiles, given)) - max(others)
    held = rules.rack_size if position.bag_size else 1  # by each of the others, at least
    least = sum(values[:held]) - sum(values[::-1][: len(given)])
    most = sum(values[::-1][: rules.rack_size]) - sum(values[: len(given)])
    return lead + least, lead + most


def _with_pre_endgame(review: TurnReview, position: Position, move: Move) -> TurnReview:
    """The review by chances of winning. Where those are equal or unproved, equity still decides."""
    check_is_pre_endgame(position)
    engine.prepare("solving a pre-endgame")
    own, draws = given_moves(position, [move, review.alternatives[0]]), even_draws(position)
    solved = solve_moves(position, draws, own, [], PRE_ENDGAME_NODES)
    made, usual = (next(c for c in solved if c.move == move) for move in (own[0], own[-1]))
    if made.exact and made.win_chance < 1:
        others = (move for move in promising_moves(position, draws) if move not in own)
        solved = PreEndgame((*solved, *solve_moves(position, draws, [], others, ENDGAME_NODES)))
    best = max((c for c in solved if c.exact), key=lambda c: c.win_chance, default=made)
    if made.exact and best.win_chance > made.win_chance:
        lost = best.win_chance - made.win_chance
        return replace(review, best=best.move, chances=(made, best), chance_lost=lost)
    if made.win_chance > usual.win_chance:
        return replace(review, best=review.turn.move, loss=0, chances=(made, usual))
    return _as_a_win(review) if made.exact and made.win_chance == 1 else review


def _with_endgame(review: TurnReview, position: Position, made: Move) -> TurnReview:
    """The review by final spread. A loss counts only if both moves' results are proved."""
    best = best_endgame_move(position, ENDGAME_NODES)
    review = replace(review, best=best.move, loss=0, endgame=True)
    if best.move == made:
        return replace(review, exact=best.proved and review.can_prove)
    value, proved = _endgame_value(position, made)
    best_value, best_proved = best.value, best.proved
    if proved and not best_proved:  # what follows one move is less to solve than every move
        best_value, best_proved = _endgame_value(position, best.move)
    loss = max(0, best_value - value)
    if proved and best_proved and review.can_prove:
        lead = position.scores[0] - position.scores[1] + value
        return replace(review, loss=loss, exact=best.proved, final_lead=lead)
    return replace(review, unproved_loss=loss)


def _endgame_value(position: Position, move: Move) -> tuple[int, bool]:
    """The change in spread by the end after this move, valid or not, and whether it is proved."""
    rules, theirs = position.rules, position.unseen_tiles
    kept = remove(position.rack_tiles, tiles_used(move, rules))
    scoreless = 0 if isinstance(move, Play) else position.scoreless_turns + 1
    scores = position.scores[1], position.scores[0] + move.score
    if not kept or is_stalled(rules, scores, scoreless):
        counted = rack_points(rules, (kept, theirs))
        return move.score + sum(-points if seat else points for seat, points, *_ in counted), True
    board = position.board.with_tiles(move.placed) if isinstance(move, Play) else position.board
    after = Position(board, theirs, scores=scores, scoreless_turns=scoreless)
    reply = best_endgame_move(after, ENDGAME_NODES)
    return move.score - reply.value, reply.proved
