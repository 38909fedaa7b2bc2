"""A second opinion on a turn, from looking ahead.

A contest picks the move's strongest rival. Its winner has had some luck, so the two then meet
fresh deals, and only those count. With two tiles or fewer in the bag, the solver has the last word
on their chances.
"""

from contextlib import suppress
from dataclasses import replace

from crossword import engine
from crossword.analysis.candidates import check_can_look_ahead, check_tiles_add_up, with_equity
from crossword.analysis.comparison import PLIES, Comparison, compare
from crossword.analysis.contest import DEALS_IN_A_GUESS, Contest, first_guesses, run_contest
from crossword.analysis.draws import even_draws, seed_of
from crossword.analysis.pre_endgame import solve_moves
from crossword.analysis.race import Holdings, holdings_in
from crossword.analysis.turn_review import TurnReview, is_bingo, review_turn
from crossword.core.legality import validate_tiles
from crossword.core.moves import Move, Pass, Play
from crossword.errors import CrosswordError
from crossword.notices import silence

CANDIDATES = 12
ROLLOUTS = 3000  # at most, for the contest
PRICE = 0.0003  # of a rollout, in ten-thousandths of a win
DEALS = 1000  # for the move and its rival
LEAVES_WEIGHED = 1200
MOST_SOLVED = 2  # tiles in the bag
NODES = 100_000


def judged(waiting: TurnReview, *, quick: bool) -> TurnReview:
    """The review of a turn that is waiting for one. It can run on any thread."""
    with silence():
        review = review_turn(waiting)
        return review if quick else looked_ahead(review)


def looked_ahead(review: TurnReview) -> TurnReview:
    """A quick review, confirmed or overruled. It stays as it is where nothing can be simulated."""
    if review.skipped or review.wins:
        return review
    if review.endgame:
        return _with_the_result(review)
    with suppress(CrosswordError):  # as when a record's tiles don't add up
        check_can_look_ahead(review.position, "looking ahead")
        check_tiles_add_up(review.position)
        engine.prepare("looking ahead")
        return _simulated(review) if review.position.bag_size else review
    return review


def _with_the_result(review: TurnReview) -> TurnReview:
    """A proved loss in the endgame costs the game, half of it, or none."""
    if review.final_lead is None:
        return review
    leads = review.final_lead, review.final_lead + review.loss
    made, best = (((lead > 0) + (lead >= 0)) / 2 for lead in leads)
    return replace(review, chance_lost=best - made)


def _simulated(review: TurnReview) -> TurnReview:
    position, turn = review.position, review.turn
    move = validate_tiles(position.board, Pass() if turn.withdrawn else turn.move, position.rack)
    made, holdings = with_equity(position, move), holdings_in(position, LEAVES_WEIGHED)
    rivals = [each for each in (_rival(review, made, holdings), review.missed_bingo) if each]
    if not (rivals := [with_equity(position, each) for each in dict.fromkeys(rivals)]):
        return replace(review, loss=0)  # there was no other move
    found = compare(position, [made, *rivals], DEALS, seed_of(position) + 1, holdings)
    if review.chances:  # the solver has judged it already
        return _charged(review, found[0], [])
    better = [each for each in found if each.sign > 0]
    review = _charged(replace(review, missed_bingo=None), (better or found)[0], better)
    if better and position.bag_size <= MOST_SOLVED and review.can_prove:
        return _solved(review, made, better[0].other.move)
    return review


def _rival(review: TurnReview, made: Move, holdings: Holdings) -> Move | None:
    """The winner of a contest or, if that is the move made, the best other by equity."""
    if review.chances:
        return review.chances[1].move
    guesses = first_guesses(review.position, CANDIDATES, also=[made])
    contest = Contest(PLIES, DEALS_IN_A_GUESS, ROLLOUTS, PRICE)
    winner, *_ = run_contest(contest, review.position, guesses, holdings)
    moves = winner, *review.alternatives
    return next((move for move in moves if move not in (made, _mirror_image(made))), None)


def _mirror_image(move: Move) -> Move:
    """The same opening play, running the other way."""
    if not isinstance(move, Play) or move.board.tiles:
        return move
    return Play(move.board, (move.start.column, move.start.row), not move.down, move.tiles)


def _charged(review: TurnReview, found: Comparison, better: list[Comparison]) -> TurnReview:
    made, other = found.made, found.other
    points = round(max(0, other.gain - made.gain), 2)
    if review.chances:
        return replace(review, comparison=found, loss=points if review.chance_lost else 0)
    if not better:
        is_valid = not (review.phonies or review.turn.withdrawn)
        return replace(review, comparison=found, best=(made if is_valid else other).move, loss=0)
    bingos = (each.other.move for each in better if not is_bingo(made.move))
    return replace(
        review,
        comparison=found,
        best=other.move,
        loss=points,
        chance_lost=round(max(0, other.win_chance - made.win_chance), 4),
        missed_bingo=next((m for m in bingos if isinstance(m, Play) and is_bingo(m)), None),
    )


def _solved(review: TurnReview, made: Move, other: Move) -> TurnReview:
    """The review with the solver's chances, since rollouts play an endgame by equity alone."""
    solved = solve_moves(review.position, even_draws(review.position), [made, other], [], NODES)
    ours, theirs = (next(each for each in solved if each.move == move) for move in (made, other))
    review = replace(review, chances=(ours, theirs))
    if theirs.win_chance >= ours.win_chance:
        return replace(review, chance_lost=theirs.win_chance - ours.win_chance)
    best = other if review.phonies or review.turn.withdrawn else made
    return replace(review, best=best, loss=0, chance_lost=0, missed_bingo=None)
