"""Going over a game: each move beside the best ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, Self, cast

from crossword import engine
from crossword.analysis.look_ahead import judged
from crossword.analysis.turn_review import TurnReview
from crossword.core.board import Board
from crossword.core.legality import check_connected, phonies
from crossword.core.moves import Exchange, Play, tiles_used
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.core.tiles import remove
from crossword.errors import (
    CrosswordError,
    IllegalPlay,
    NeedsEngine,
    plural,
    quoted,
)
from crossword.game.events import Turn
from crossword.game.game import Game, is_stalled, require_game
from crossword.notices import progress
from crossword.values.chances import model_for
from crossword.workers import all_cores, open_pool

QUICK = "This is the quick review, by equity alone."
CHOOSING_IN_PYTHON = "with read_game(…, rules=cw.Rules.load(words=…))"
_ALREADY_OVER = "the game was already over"
_WORDS_SHOWN = 4
_MISCOUNTS_ALLOWED = 2  # in a record of any length


@dataclass(frozen=True, repr=False)
class Review(Sequence[TurnReview]):
    """A `TurnReview` for each turn of a game.

    `chances` is the first player's chance of winning at the start and after each event.
    `rules` are those that it was judged by, and `unknown_words` those played that their list lacks.
    `left_out` says what could not be done without the compiled engine: looking ahead, solving the
    endgame, or the chances, which are then empty.
    """

    game: Game
    rules: Rules
    separately: tuple[TurnReview, ...]  # each turn, as if it were the only one
    chances: tuple[float, ...]
    unknown_words: tuple[str, ...]
    quick: bool
    left_out: str = ""

    @cached_property
    def turns(self) -> tuple[TurnReview, ...]:
        """The review of each turn. A chance that is missed again is charged once."""
        charged: dict[object, tuple[float, float]] = {}
        return tuple(_charged_once(each, charged) for each in self.separately)

    @property
    def waiting(self) -> list[int]:
        """The indexes of the turns that are still to be judged, in the order to start them.

        The first that is solved can take longer than all the rest, so it starts second.
        """
        turns = list(enumerate(self.separately))
        solved = (i for i, each in turns if each.position.bag_size <= 1 and not each.skipped)
        order = dict.fromkeys([0, *islice(solved, 1), *range(len(turns))])
        return [index for index in order if turns and self.separately[index].waiting]

    def with_turn(self, index: int, turn: TurnReview) -> Self:
        """The review with one more turn judged."""
        before, after = self.separately[:index], self.separately[index + 1 :]
        return replace(self, separately=(*before, turn, *after))

    @property
    def word_list(self) -> str:
        """The name of the list that the moves were judged by."""
        return self.rules.lexicon.name

    @property
    def list_is_assumed(self) -> bool:
        """Does that list only stand in for the players' own? Then no play is called a phony."""
        return self.game.assumed_rules is not None

    @property
    def missing_list(self) -> str:
        """The name of the list that the record names and the user lacks, if there is one."""
        own = self.game.rules
        return "" if own.has_words or own.words is None else own.words.name

    @property
    def remark(self) -> str:
        """What to say, once, of the word list and of what was left out."""
        return self.remark_on_choosing(CHOOSING_IN_PYTHON)

    def remark_on_choosing(self, how: str) -> str:
        """The `remark`, with `how` to choose a list where it is shown."""
        count, said = len(self.unknown_words), []
        if self.list_is_assumed:
            missing = self.missing_list and f"{quoted(self.missing_list)}, which you don't have"
            said.append(
                f"The record names {missing or 'no word list'}. So moves are judged by "
                f"{self.word_list}, and no play is called a phony."
            )
            said += ["No endgame loss is counted."] if count or missing else []
            said.append(f"Choose the players' list {how}.")
        if count:
            words = ", ".join(self.unknown_words[:_WORDS_SHOWN]) + ", …" * (count > _WORDS_SHOWN)
            lacking = f"{plural(count, 'word')} that the {self.word_list} list lacks"
            said.append(f"This game has {lacking} ({words}).")
        said += [QUICK] if self.quick else []
        return " ".join([*said, self.left_out]).strip()

    @property
    def headings(self) -> tuple[str, ...]:
        """Those of the `summary`."""
        lost = ("Equity lost",) if self.quick else ("Chances lost, added up", "Points lost")
        return "Player", "Reviewed", *lost, "Bingos missed", "Lost in the endgame"

    def summary(self) -> list[tuple[object, ...]]:
        """A row for each player. The points lost in the endgame are counted apart."""
        rows: list[tuple[object, ...]] = []
        for seat, name in enumerate(self.game.names):
            theirs = [each for each in self.turns if each.turn.player == seat]
            done = [each for each in theirs if each.is_judged]
            early, late = (sum(e.loss for e in done if e.endgame == end) for end in (False, True))
            missed = sum(each.missed_bingo is not None for each in theirs)
            reviewed = f"{len(done)} of {len(theirs)}"
            chance = [] if self.quick else [f"{sum(each.chance_lost for each in done):.1%}"]
            rows.append((name, reviewed, *chance, f"{early:.1f}", missed, round(late)))
        return rows

    def __len__(self) -> int:
        return len(self.turns)

    def __getitem__(self, index: Any) -> Any:
        return self.turns[index]

    def __repr__(self) -> str:
        lost = ", ".join(f"{name} lost {amount}" for name, _, amount, *_ in self.summary())
        return f"<Review of {plural(len(self), 'turn')}: {lost}>"


def review_game(game: Game, *, quick: bool = False, workers: int | None = None) -> Review:
    """Judge each turn whose rack is known."""
    return finish_review(begin_review(game, quick=quick), workers)


def finish_review(review: Review, workers: int | None = None) -> Review:
    """The review once no turn is waiting."""
    with progress(len(review), "turns") as done:
        for further in turn_by_turn(review, workers):
            review = further
            done(1)
    return review


def begin_review(game: Game, *, quick: bool = False) -> Review:
    """A review whose turns are still waiting, but for those that can't be judged.

    It is a quick one if that is asked for, and where there is no looking ahead.
    """
    rules, assumed = rules_to_judge_by(require_game(game)), game.assumed_rules
    len(rules.lexicon)  # with no word list, refuse before any work
    _check_scores(game)
    lacking = [_words_lacking(turn, rules) if turn.stands else () for turn in game.turns]
    unknown = tuple(dict.fromkeys(word for words in lacking for word in words))
    can_prove = assumed is None or (game.rules.has_words and not unknown)
    turns = []
    for turn, sizes, words in zip(game.turns, game.rack_sizes(), lacking, strict=False):
        position, reason = _under(rules, turn.position), _reason_to_skip(turn, sizes, rules)
        review = TurnReview(turn, position, reason, not reason, can_prove)
        turns.append(replace(review, phonies=words) if assumed is None else review)
    chances: tuple[float, ...] = ()
    with suppress(NeedsEngine):
        chances = tuple(_chances(game, rules, turns))
    left_out, can_look = _left_out(turns, chances, quick), engine.is_usable()
    if not (quick or left_out) and len(game.names) > 2:
        left_out, can_look = "Looking ahead is for two players.", False
    if can_look and not quick:
        engine.prepare("a review")  # here, so that a wait for the compiler is explained
    return Review(game, rules, tuple(turns), chances, unknown, quick or not can_look, left_out)


def turn_by_turn(review: Review, workers: int | None) -> Iterator[Review]:
    """The review after each of its turns, in order. Looking ahead takes every core by default."""
    jobs = {i: partial(judged, review[i], quick=review.quick) for i in review.waiting}
    workers = (1 if review.quick else all_cores()) if workers is None else workers
    with open_pool(workers, None, compiled=True) as pool:
        results = {index: pool.start(job) for index, job in jobs.items()}
        for index in range(len(review)):
            review = review.with_turn(index, results[index]()) if index in results else review
            yield review


def rules_to_judge_by(game: Game) -> Rules:
    """The game's rules, with their usual word list if the players' own is not at hand."""
    assumed = game.assumed_rules
    return assumed if assumed is not None and assumed.has_words else game.rules


def _check_scores(game: Game) -> None:
    """Refuse a record whose points show that it was played with another board or other tiles."""
    plays = [turn for turn in game.turns if isinstance(turn.move, Play)]
    wrong = sum(turn.score != turn.move.score for turn in plays)
    if wrong > max(_MISCOUNTS_ALLOWED, len(plays) / 2):
        raise CrosswordError(
            f"{wrong} of the {len(plays)} plays are recorded with other points than the "
            f"{game.rules.name} rules give; say which rules the game was played by"
        )


def _under(rules: Rules, position: Position) -> Position:
    """The position under the same rules with another word list."""
    if rules == position.rules:
        return position
    last = position.last_turn
    if isinstance(last, Play):
        last = replace(last, board=Board(rules, rows=last.board.rows))
    return Position(
        Board(rules, rows=position.board.rows),
        position.rack_tiles,
        scores=position.scores,
        scoreless_turns=position.scoreless_turns,
        opponent_rack=position.opponent_rack,
        bag_size=position.bag_size,
    ).after_seeing(last)


def _words_lacking(turn: Turn, rules: Rules) -> tuple[str, ...]:
    return phonies(cast(Play, turn.move), rules)


def _charged_once(review: TurnReview, charged: dict[object, tuple[float, float]]) -> TurnReview:
    """The review without any loss already charged: after two passes, the same choice is back."""
    choice = review.turn.player, review.position.board.rows, review.position.rack
    points, chance = charged.get(choice, (0, 0))
    charged[choice] = max(points, review.loss), max(chance, review.chance_lost)
    if not ((points or chance) and review.is_mistake):
        return review
    loss, lost = round(max(0, review.loss - points), 2), max(0, review.chance_lost - chance)
    return replace(review, loss=loss, chance_lost=lost, missed_bingo=None, repeated=True)


def _left_out(turns: list[TurnReview], chances: tuple[float, ...], quick: bool) -> str:
    positions = (each.position for each in turns if each.waiting)
    has_endgame = any(len(each.scores) == 2 and not each.bag_size for each in positions)
    gaps = [] if quick else ["looking ahead"]
    gaps += ["judging the endgame by more than equity"] if has_endgame else []
    gaps += [] if chances else ["finding the chance of winning under these rules"]
    try:
        if gaps:
            engine.require(" or ".join(gaps))
    except NeedsEngine as refusal:
        return refusal.sentence
    return ""


def _reason_to_skip(turn: Turn, sizes: tuple[int, ...], rules: Rules) -> str:
    position, move, rack = turn.position, turn.move, turn.position.rack_tiles
    is_after_the_end = 0 in sizes and not position.bag_size
    if is_after_the_end or is_stalled(rules, position.scores, position.scoreless_turns):
        return _ALREADY_OVER
    if turn.lost_challenge:
        return "the turn was lost to a challenge of a valid play"
    if turn.lost_challenge is None:
        return "the record doesn't say whether this was a pass or a lost challenge"
    if not turn.rack:
        return "the rack is unknown"
    if not rack or (position.bag_size and len(rack) < rules.rack_size):
        return "only part of the rack is known"
    if isinstance(move, Exchange) and move.hidden:
        return "the tiles exchanged are unknown"
    if remove(tiles_used(move, rules), rack):
        return "the recorded rack lacks a tile that was used"
    if surplus := position.surplus():
        return f"there are more {surplus} than the set has"
    if turn.withdrawn and not _words_lacking(turn, rules):
        return f"the {rules.lexicon.name} list has its words, so the players had another"
    if isinstance(move, Play) and turn.stands:
        try:
            check_connected(move)
        except IllegalPlay as error:
            return str(error)
    return ""


def _chances(game: Game, rules: Rules, reviews: list[TurnReview]) -> Iterator[float]:
    too_late = {id(each.turn) for each in reviews if game.over and each.skipped == _ALREADY_OVER}
    for index, scores in enumerate([game.opening_scores, *(e.scores for e in game.events)]):
        turns = (e for e in game.events[index:] if isinstance(e, Turn) and id(e) not in too_late)
        if (coming := next(turns, None)) is None and game.over:
            top = max(game.scores)
            yield (game.scores[0] == top) / game.scores.count(top)
        else:
            mover, unseen = (coming or game).player, (coming or game).position.unseen_count
            yield model_for(rules).chances(scores[mover:] + scores[:mover], unseen)[-mover]
