"""Going over a game: each move beside the best ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, cast

from crossword import engine
from crossword.analysis.candidates import given_moves
from crossword.analysis.draws import even_draws
from crossword.analysis.endgame import best_endgame_move
from crossword.analysis.pre_endgame import (
    Chance,
    PreEndgame,
    check_is_pre_endgame,
    promising_moves,
    solve_moves,
)
from crossword.analysis.ranking import leave_worth, rank_moves
from crossword.core.alphabet import RackTiles
from crossword.core.moves import Exchange, Move, MoveList, Pass, Play, tiles_used
from crossword.core.position import Position
from crossword.core.scoring import words_made
from crossword.core.tiles import remove
from crossword.errors import CrosswordError, NeedsEngine, plural
from crossword.game.events import Turn
from crossword.game.game import Game, is_stalled, rack_points, require_game
from crossword.notices import progress
from crossword.values.chances import model_for
from crossword.values.leaves import usual_valuation

BEST_SHOWN = 5
ENDGAME_NODES = 200_000
PRE_ENDGAME_NODES = 600_000  # for the move made and the first by equity
SUMMARY_HEADINGS = ("Player", "Reviewed", "Equity lost", "Bingos missed", "Lost in the endgame")


@dataclass(frozen=True, repr=False)
class TurnReview:
    """One turn against the best. If `skipped` gives a reason, there is nothing more to it.

    `loss` is in points: of equity or, in an `endgame`, of final spread against the solver.
    With one tile in the bag, `chances` are those of the move made and of the one to compare it
    with, if they differ.
    """

    turn: Turn
    skipped: str = ""
    best: Move | None = None
    alternatives: Sequence[Move] = ()  # the top few by equity
    loss: float = 0
    missed_bingo: Play | None = None
    endgame: bool = False
    exact: bool = False  # was the endgame solved both with and without the move?
    chances: tuple[Chance, Chance] | None = None
    phonies: tuple[str, ...] = ()  # the words of a play that stood, which the word list lacks
    repeated: bool = False  # the player had this very choice before, and was charged for it then

    @property
    def chance_lost(self) -> float:
        """The chance of winning that the move gave up, where a pre-endgame was solved."""
        made, other = self.chances or (None, None)
        return max(0, other.win_chance - made.win_chance) if made and other else 0

    @property
    def verdict(self) -> str:
        """The review in a sentence or two."""
        if self.phonies:
            lacking = (
                f"{', '.join(self.phonies)} {'are' if self.phonies[1:] else 'is'} not in the list."
            )
            best = self.best and f" The best valid move is {self.best}, for {self.best.score}."
            return lacking + (best or f" Skipped: {self.skipped}.")
        if self.skipped:
            return f"Skipped: {self.skipped}."
        if self.repeated and not self.loss:
            return f"{self.best} is missed again, which is counted once."
        if self.chances:
            made, other = (f"{'' if c.exact else 'about '}{c.win_chance:.1%}" for c in self.chances)
            judged = "Pre-endgame error" if self.chance_lost else "Well judged"
            return f"{judged}: this wins {made}, and {self.chances[1].move} wins {other}."
        if self.loss == 0:
            return "Perfect." if self.exact else "Nothing better was found."
        if self.endgame:
            about = "" if self.exact else "about "
            said = f"Endgame error: {self.best} ends {about}{self.loss:.0f} better."
        else:
            said = f"Lost {self.loss:.1f} of equity against {self.best}."
        bingo = self.missed_bingo
        return said + (f" Missed the bingo {bingo} for {bingo.score}." if bingo else "")

    def __repr__(self) -> str:
        return f"<{self.turn}: {self.verdict}>"


@dataclass(frozen=True, repr=False)
class Review(Sequence[TurnReview]):
    """A `TurnReview` for each turn of a game.

    `chances` is the first player's chance of winning at the start and after each event.
    `unknown_words` are those played that the word list lacks. `left_out` says what could not be
    done without the compiled engine: the chances, which are then empty, or solving the endgame.
    """

    game: Game
    turns: tuple[TurnReview, ...]
    chances: tuple[float, ...]
    unknown_words: tuple[str, ...]
    left_out: str = ""

    @property
    def remark(self) -> str:
        """What to say, once, of words that the list lacks and of what was left out."""
        count, name = len(self.unknown_words), self.game.rules.lexicon.name
        words = ", ".join(self.unknown_words[:8]) + (", …" if count > 8 else "")
        lacking = f"This game has {plural(count, 'word')} that the {name} list lacks ({words})"
        of_words = f"{lacking}, so its players may have had other options." if count else ""
        return f"{of_words} {self.left_out}".strip()

    def summary(self) -> list[tuple[object, ...]]:
        """A row for each player, under SUMMARY_HEADINGS."""
        rows: list[tuple[object, ...]] = []
        for seat, name in enumerate(self.game.names):
            theirs = [each for each in self.turns if each.turn.player == seat]
            done = [each for each in theirs if not each.skipped]
            early, late = (sum(e.loss for e in done if e.endgame == end) for end in (False, True))
            missed = sum(each.missed_bingo is not None for each in done)
            reviewed = f"{len(done)} of {len(theirs)}"
            rows.append((name, reviewed, f"{early:.1f}", missed, round(late)))
        return rows

    def __len__(self) -> int:
        return len(self.turns)

    def __getitem__(self, index: Any) -> Any:
        return self.turns[index]

    def __repr__(self) -> str:
        lost = ", ".join(f"{name} lost {equity}" for name, _, equity, *_ in self.summary())
        return f"<Review of {plural(len(self), 'turn')}: {lost}>"


def review_game(game: Game) -> Review:
    """Judge each turn whose rack is known."""
    rules = require_game(game).rules
    reviews, charged = [], dict[object, float]()
    len(rules.lexicon)  # with no word list, refuse before any work
    with progress(len(game.turns), "turns") as done:
        for turn in game.turns:
            reason = _reason_to_skip(turn)
            review = (
                TurnReview(turn, reason) if reason else _charged_once(_review_turn(turn), charged)
            )
            reviews.append(replace(review, phonies=_phonies(turn)))
            done(1)
    unknown = dict.fromkeys(word for review in reviews for word in review.phonies)
    chances: tuple[float, ...] = ()
    with suppress(NeedsEngine):
        chances = tuple(_chances(game))
    return Review(game, tuple(reviews), chances, tuple(unknown), _left_out(reviews, chances))


def _phonies(turn: Turn) -> tuple[str, ...]:
    rules, stood = turn.position.rules, isinstance(turn.move, Play) and not turn.withdrawn
    made = (tiles.upper() for _, tiles in words_made(cast(Play, turn.move))) if stood else ()
    return tuple(rules.alphabet.show(word) for word in made if not rules.lexicon.is_word(word))


def _charged_once(review: TurnReview, charged: dict[object, float]) -> TurnReview:
    """The review without any loss already charged: after two passes, the same choice is back."""
    choice = review.turn.player, review.turn.position.board.rows, review.turn.position.rack
    before = charged.get(choice, 0)
    charged[choice] = max(before, review.loss)
    if not (before and review.loss):
        return review
    loss = round(charged[choice] - before, 2)
    return replace(review, loss=loss, missed_bingo=None, chances=None, repeated=True)


def _left_out(reviews: list[TurnReview], chances: tuple[float, ...]) -> str:
    judged = (each.turn.position for each in reviews if not (each.skipped or each.endgame))
    unsolved = any(len(position.scores) == 2 and not position.bag_size for position in judged)
    gaps = ["judging the endgame by more than equity"] if unsolved else []
    gaps += [] if chances else ["finding the chance of winning under these rules"]
    try:
        if gaps:
            engine.require(" or ".join(gaps))
    except NeedsEngine as refusal:
        return refusal.sentence
    return ""


def _reason_to_skip(turn: Turn) -> str:
    position, move = turn.position, turn.move
    rack, rules = position.rack_tiles, position.rules
    if not rack:
        return "the rack is unknown"
    off_board = len(rules.tiles.full_bag) - len(position.board.tiles) - position.bag_size
    if len(rack) < min(rules.rack_size, off_board - rules.rack_size * len(position.opponent_racks)):
        return "only part of the rack is known"
    if isinstance(move, Exchange) and move.hidden:
        return "the tiles exchanged are unknown"
    if remove(tiles_used(move, rules), rack):
        return "the recorded rack lacks a tile that was used"
    if surplus := position.surplus():
        return f"there are more {surplus} than the set has"
    return ""


def _review_turn(turn: Turn) -> TurnReview:
    position, rules, moves = turn.position, turn.position.rules, rank_moves(turn.position)
    kept = remove(position.rack_tiles, "" if turn.withdrawn else tiles_used(turn.move, rules))
    score = 0 if turn.withdrawn else turn.move.score
    worth = score + leave_worth(position, usual_valuation(rules))(kept) / engine.POINT
    loss = max(0, round((moves[0].equity or 0) - worth, 2))
    top = list(moves[:BEST_SHOWN])
    review = TurnReview(turn, "", moves[0], MoveList(top.__getitem__, range(len(top)), True), loss)
    with suppress(CrosswordError):  # if it is no endgame, or there is no engine, equity stands
        if position.bag_size == 1:
            review = _with_pre_endgame(review)
        else:
            review = _with_endgame(review, score, kept)
    if review.loss and not is_bingo(turn.move):
        better = (move for move in moves[:50] if (move.equity or 0) > worth)
        bingo = next((move for move in better if isinstance(move, Play) and is_bingo(move)), None)
        review = replace(review, missed_bingo=bingo)
    return review


def is_bingo(move: Move) -> bool:
    """Does it place a whole rack?"""
    return isinstance(move, Play) and move.tiles_placed == move.board.rules.rack_size


def _with_pre_endgame(review: TurnReview) -> TurnReview:
    """The review by chances of winning. Where those are equal, equity still decides."""
    turn, position = review.turn, review.turn.position
    check_is_pre_endgame(position)
    engine.prepare("solving a pre-endgame")
    own = given_moves(position, [Pass() if turn.withdrawn else turn.move, review.alternatives[0]])
    draws = even_draws(position)
    solved = solve_moves(position, draws, own, [], PRE_ENDGAME_NODES)
    made, usual = (next(c for c in solved if c.move == move) for move in (own[0], own[-1]))
    if made.win_chance < 1:
        others = (move for move in promising_moves(position, draws) if move not in own)
        solved = PreEndgame((*solved, *solve_moves(position, draws, [], others, ENDGAME_NODES)))
    best = max((c for c in solved if c.exact), key=lambda c: c.win_chance, default=made)
    if best.win_chance > made.win_chance:
        return replace(review, best=best.move, chances=(made, best))
    if made.win_chance > usual.win_chance:
        return replace(review, best=turn.move, loss=0, chances=(made, usual))
    return review


def _with_endgame(review: TurnReview, score: int, kept: RackTiles) -> TurnReview:
    turn, position = review.turn, review.turn.position
    best, rules = best_endgame_move(position, ENDGAME_NODES), position.rules
    theirs = position.unseen_tiles
    played = isinstance(turn.move, Play) and not turn.withdrawn
    scoreless, exact = 0 if played else position.scoreless_turns + 1, best.proved
    if best.move == turn.move and not turn.withdrawn:
        value = best.value
    elif not kept or is_stalled(rules, position.scores, scoreless):
        counted = rack_points(rules, (kept, theirs))
        value = score + sum(-points if player else points for player, points, *_ in counted)
    else:
        board = position.board.place(turn.move) if played else position.board
        after = Position(board, theirs, scores=position.scores[::-1], scoreless_turns=scoreless)
        reply = best_endgame_move(after, ENDGAME_NODES)
        value, exact = score - reply.value, exact and reply.proved
    loss = max(0, best.value - value)
    return replace(review, best=best.move, loss=loss, endgame=True, exact=exact)


def _chances(game: Game) -> Iterator[float]:
    for index, scores in enumerate([game.opening_scores, *(e.scores for e in game.events)]):
        coming = next((e for e in game.events[index:] if isinstance(e, Turn)), None)
        if coming is None and game.over:
            top = max(game.scores)
            yield (game.scores[0] == top) / game.scores.count(top)
        else:
            mover, unseen = (coming or game).player, (coming or game).position.unseen_count
            yield model_for(game.rules).chances(scores[mover:] + scores[:mover], unseen)[-mover]
