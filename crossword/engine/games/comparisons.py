"""What board values are learned from: at each turn of self-play, the best few moves rolled out."""

from collections.abc import Iterable

import numpy as np

from crossword.core.rules import Rules
from crossword.core.tiles import MAX_RACK, MAX_TILES
from crossword.engine.compiling import entry_point, kernel, new_record
from crossword.engine.equity.leaves import Terms, terms_for
from crossword.engine.equity.ranking import EQUITY, HEAD, TILES
from crossword.engine.games import referee
from crossword.engine.games.referee import Game, in_bag, new_game
from crossword.engine.games.rollouts import COLUMNS, Rollout, roll_out_candidates
from crossword.engine.interface import POINT, Comparisons, Numbers, Odds, Valuation
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.calls import this_thread
from crossword.engine.plays.searches import SearchTable
from crossword.engine.positional.describing import Survey, describe, find_candidates, survey_board
from crossword.engine.table.codec import NO_TILE
from crossword.engine.table.packed import BLANK
from crossword.engine.table.table import Table

TURN, IN_BAG, GAINED, LOST, FIRST_RESULT = range(3, 8)  # the columns after a move's own
DEALS, PLIES = 3, 2
WANTED, MARGIN = 8, 12 * POINT  # more than `judging` tries, so that the moves differ more
LATE_WANTED, LATE_MARGIN = 14, 25 * POINT  # with less than a rack in the bag
_MOST_MOVES = 1000  # in one game; any later turns are left out
_MOST_FEATURES = 1 << 20
_NOTHING_HELD = np.full((DEALS, MAX_RACK + 1), NO_TILE, np.int8)
_NOTHING_HELD.flags.writeable = False
_NO_ODDS = Odds(np.zeros((MAX_TILES + 1, 3), np.int16), 1)  # only the leads are used

Notes = tuple[Numbers, Numbers]  # a row for each move, and all their features in a row


def compare_moves(rules: Rules, valuation: Valuation, seeds: Iterable[int]) -> list[Comparisons]:
    """Play a game for each seed, by equity."""
    work, games = this_thread.workspace_for(rules), []
    scratch = new_record(Rollout), new_record(Survey)
    rows = np.zeros((_MOST_MOVES, FIRST_RESULT + DEALS), np.int64)
    features = np.zeros(_MOST_FEATURES, np.int16)
    for seed in seeds:
        records = work.words, terms_for(valuation), work.table, new_game(seed), *scratch
        games.append(
            as_comparisons(rows[: _compare(*records, _NO_ODDS, (rows, features))], features)
        )
    return games


def as_comparisons(rows: Numbers, features: Numbers) -> Comparisons:
    """The notes of one game, with names."""
    counts, surprises = rows[:, GAINED : LOST + 1].copy(), rows[:, FIRST_RESULT:].copy()
    turns, bags = rows[:, TURN].copy(), rows[:, IN_BAG].copy()
    return Comparisons(turns, bags, surprises, counts, features[: counts.sum()].copy())


@entry_point
def _compare(
    words: Words,
    terms: Terms,
    table: SearchTable,
    game: Game,
    rollout: Rollout,
    survey: Survey,
    odds: Odds,
    notes: Notes,
) -> int:
    (rows, features), turn, count, used = notes, 0, 0, 0
    referee.deal(table, game)
    while count + LATE_WANTED <= len(rows) and 2 * used < len(features):
        referee.pick_up_tiles(table.rack, game.players[game.mover])
        referee.count_unseen(table, game)
        survey.in_bag, late = in_bag(game), in_bag(game) < table.rules.rack_size
        wanted, margin = (LATE_WANTED, LATE_MARGIN) if late else (WANTED, MARGIN)
        find_candidates(words, terms, table, survey, wanted, margin)
        head, tiles = table.found.best[0].head, table.found.best[0].tiles
        if table.found.kept > 1:
            moves, deals = rows[count : count + table.found.kept], DEALS if in_bag(game) else 1
            used = _note_candidates(words, table, survey, (moves, features), turn, used)
            _start_here(table, game, rollout)
            seeds = np.empty(deals, np.int64)
            results = np.empty((len(moves), deals, COLUMNS), np.int64)
            for deal in range(deals):
                seeds[deal] = game.random_state + 1 + turn * DEALS + deal
            job = moves, seeds, _NOTHING_HELD, results
            roll_out_candidates(words, terms, table, rollout, odds, job)
            _note_surprises(game, results, moves)
            count += len(moves)
            referee.pick_up_tiles(table.rack, game.players[game.mover])
        if referee.make_move(words, table, game, head, tiles):
            break
        turn += 1
    return count


@kernel
def _note_candidates(
    words: Words, table: Table, survey: Survey, notes: Notes, turn: int, used: int
) -> int:
    """Write down each candidate with its features, and return how many features are now noted."""
    moves, features = notes
    survey_board(words, table.board, survey)
    for rank in range(len(moves)):
        move, row = table.found.best[rank], moves[rank]
        describe(words, table, survey, move.head, move.tiles)
        row[HEAD], row[TILES], row[EQUITY], row[TURN] = move.head, move.tiles, move.equity, turn
        row[IN_BAG], row[GAINED], row[LOST] = survey.in_bag, survey.gained.count, survey.lost.count
        for listed in (survey.gained, survey.lost):
            for index in range(listed.count):
                features[used], used = listed.each[index], used + 1
    return used


@kernel
def _note_surprises(game: Game, results: Numbers, moves: Numbers) -> None:
    """How much better each rollout ended than the move's equity said. An endgame has only one."""
    lead = POINT * (game.players[game.mover].score - game.players[1 - game.mover].score)
    for rank in range(len(moves)):
        for deal in range(DEALS):
            ended = results[rank, deal % results.shape[1], 1]
            moves[rank, FIRST_RESULT + deal] = ended - lead - moves[rank, EQUITY]


@kernel
def _start_here(table: Table, game: Game, rollout: Rollout) -> None:
    """Set a rollout to start from what the mover can see of a game."""
    start, other = rollout.start, game.players[1 - game.mover]
    start.players[0], start.players[1].score = game.players[game.mover], other.score
    start.scoreless_turns, start.bag_back = game.scoreless_turns, 0
    rollout.their_count, rollout.plies = other.held, PLIES
    for tile in range(BLANK + 1):
        for _ in range(table.unseen[tile]):
            start.bag[start.bag_back], start.bag_back = tile, start.bag_back + 1
