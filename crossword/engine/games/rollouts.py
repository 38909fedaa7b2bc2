"""Playing a few turns on from a candidate move, many times over.

A *careful* rollout differs in two ways. The players draw from opposite ends of the bag, so each
gets much the same tiles whatever the candidate was. And an endgame that comes soon is searched
(`endings.py`). We don't know how well the opponent plays one, so they search only when the
deal's seed is odd.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from crossword.core.alphabet import NO_TILES
from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import Array, entry_point, inlined, kernel, new_record, sized
from crossword.engine.equity.leaves import Terms, terms_for
from crossword.engine.equity.ranking import EQUITY, HEAD, TILES, rated
from crossword.engine.games import referee
from crossword.engine.games.endings import Ending, search_to_the_end
from crossword.engine.games.referee import Game, finish_turn, in_bag, settle_if_over, signed
from crossword.engine.interface import CERTAIN, POINT, Deal, Numbers, Odds, Replies, Valuation
from crossword.engine.lexicon.words import ALL_LETTERS, Words
from crossword.engine.plays.calls import this_thread
from crossword.engine.plays.searches import SearchTable
from crossword.engine.table.packed import (
    NO_PLAY,
    SCORE_SHIFT,
    TILE_BITS,
    TILE_MASK,
    WHERE,
    Packed,
    score_of,
)
from crossword.engine.table.placing import load_board, make_play, take_back
from crossword.engine.table.rack import kept_by

MAX_PLIES = 256
LATEST_SEARCHED = 2  # turns on; how a later endgame is played says little about the candidate
COLUMNS = 4  # of a result: the chance, the lead, and the reply's head and tiles
Job = tuple[Numbers, Numbers, Numbers, Numbers]  # moves, seeds, the tiles held, and results


class Rollout:
    """One look ahead. The player who is choosing is player 0."""

    start: Game  # with every unseen tile in the bag
    their_count: int  # how many of those the opponent holds
    plies: int
    careful: int
    game: Game
    ending: Ending
    reply: Packed  # the opponent's first move
    last_leave: Array[int] = sized(2)  # the value of what each player last kept
    to_undo: Array[int] = sized(MAX_PLIES, 2)  # each play's head, and the places that it filled


def rollout_function(
    position: Position,
    moves: Sequence[Move],
    valuation: Valuation,
    odds: Odds,
    plies: int,
    careful: bool,
) -> Callable[[Sequence[int], Sequence[Deal]], Numbers]:
    """A function for any thread, of the indexes of some moves and of some deals."""
    rules, codec = position.rules, this_thread.workspace_for(position.rules).codec
    board, candidates = codec.board(position.board), rated(position, valuation, moves)

    def run(chosen: Sequence[int], deals: Sequence[Deal]) -> Numbers:
        work, results = (
            this_thread.workspace_for(rules),
            np.empty((len(chosen), len(deals), COLUMNS), np.int64),
        )
        seeds = np.array([signed(deal.seed) for deal in deals], np.int64)
        held = codec.racks([deal.held for deal in deals])
        records = (
            work.words,
            terms_for(valuation),
            work.table,
            new_rollout(position, plies, careful),
        )
        _roll_out(*records, odds, board, (candidates[chosen], seeds, held, results))
        return results

    return run


def new_rollout(position: Position, plies: int, careful: bool) -> Rollout:
    """A record that starts from what the mover can see."""
    codec, rollout = this_thread.workspace_for(position.rules).codec, new_record(Rollout)
    rack, unseen, start = position.rack_tiles, position.unseen_tiles, rollout.start
    rollout.plies, rollout.careful = plies, careful
    rollout.their_count = min(position.rules.rack_size, max(1, len(unseen) - position.bag_size))
    start.players[0].score, start.players[1].score = position.scores
    start.players[0].tiles[: len(rack)], start.players[0].held = codec.rack(rack), len(rack)
    start.bag[: len(unseen)], start.bag_back = codec.rack(unseen), len(unseen)
    start.scoreless_turns = position.scoreless_turns
    return rollout


def replies_in(board: Board, results: Numbers) -> Replies:
    """The opponent's replies in one move's results. `board` has that move on it."""
    heads, tiles = results[:, 2], results[:, 3]
    placed = ((tiles[:, None] >> TILE_BITS * np.arange(MAX_RACK)) & TILE_MASK > 0).sum(axis=1)
    # Replies with the same start and length cover the same squares, so one of each is unpacked.
    shapes = (heads & WHERE) * (MAX_RACK + 1) + placed
    _, firsts, times = np.unique(shapes, return_index=True, return_counts=True)
    codec, covered = this_thread.workspace_for(board.rules).codec, Counter[Square]()
    for first, count in zip(firsts, times.tolist(), strict=True):
        if placed[first]:
            play = codec.play(board, NO_TILES, int(heads[first]), int(tiles[first]))
            covered.update(dict.fromkeys(play.placed, count))
    return Replies(np.maximum(0, -(heads >> SCORE_SHIFT)), placed, covered)


@entry_point
def _roll_out(
    words: Words,
    terms: Terms,
    table: SearchTable,
    rollout: Rollout,
    odds: Odds,
    board: Numbers,
    job: Job,
) -> None:
    load_board(words, table.board, board, ALL_LETTERS)
    roll_out_candidates(words, terms, table, rollout, odds, job)


@inlined
def roll_out_candidates(
    words: Words, terms: Terms, table: SearchTable, rollout: Rollout, odds: Odds, job: Job
) -> None:
    """Fill `results[candidate, deal]`. Each seed gives every candidate the same deal."""
    moves, seeds, held, results = job
    for candidate in range(len(moves)):
        head, tiles = moves[candidate, HEAD], moves[candidate, TILES]
        filled = make_play(words, table.board, head, tiles)
        for deal in range(len(seeds)):
            deal_unseen(rollout, seeds[deal], held[deal])
            referee.pick_up_tiles(table.rack, rollout.game.players[0])
            finish_turn(table, rollout.game, head, tiles)
            leave = moves[candidate, EQUITY] - POINT * score_of(head)
            lead, over = roll_out(words, terms, table, rollout, leave)
            results[candidate, deal, 0] = chance_of(odds, rollout.game, lead, over)
            results[candidate, deal, 1] = lead
            results[candidate, deal, 2] = rollout.reply.head
            results[candidate, deal, 3] = rollout.reply.tiles
        take_back(words, table.board, head, filled)


@kernel
def deal_unseen(rollout: Rollout, seed: int, held: Numbers) -> None:
    """Go back to the start, and share the unseen tiles between the other rack and the bag.

    The other rack gets the tiles `held`, which are sorted as the bag is, and the rest by chance.
    """
    game, start = rollout.game, rollout.start
    game.random_state, game.mover, game.scoreless_turns = seed, 0, start.scoreless_turns
    game.players[0], game.players[1] = start.players[0], start.players[1]
    rollout.ending.searches[0], rollout.ending.searches[1] = 1, seed & 1
    game.bag_front, game.bag_back, opponent = 0, 0, game.players[1]
    for index in range(start.bag_back):
        if start.bag[index] == held[opponent.held]:
            referee.add_tile(opponent, start.bag[index])
        else:
            other = referee.random_below(game, game.bag_back + 1)
            game.bag[game.bag_back] = game.bag[other]
            game.bag[other], game.bag_back = start.bag[index], game.bag_back + 1
    referee.draw(game, opponent, rollout.their_count - opponent.held)


@inlined
def roll_out(
    words: Words, terms: Terms, table: SearchTable, rollout: Rollout, leave: int
) -> tuple[int, bool]:
    """Play on after player 0's move. Gives their lead, leaves included, and whether the game ended.

    Once the bag is empty the game is played to its end, which is quick and beats any estimate.
    """
    game, plies, made = rollout.game, rollout.plies, 0
    rollout.last_leave[0], rollout.last_leave[1] = leave, 0
    rollout.reply.head, rollout.reply.tiles = NO_PLAY, 0
    over = settle_if_over(table.rules, game)
    while not over and made < MAX_PLIES and (plies > 0 or not in_bag(game)):
        if rollout.careful and not in_bag(game) and rollout.plies - plies <= LATEST_SEARCHED:
            search_to_the_end(words, terms, table, rollout.ending, game)
            over = True
            break
        if rollout.careful:
            turn_bag_round(game)
        head, tiles = referee.pick_move(words, terms, table, game)
        if plies == rollout.plies:
            rollout.reply.head, rollout.reply.tiles = head, tiles
        rollout.last_leave[game.mover] = table.rack.leave_value[kept_by(table.rack, head, tiles)]
        finish_turn(table, game, head, tiles)
        plies, over = plies - 1, settle_if_over(table.rules, game)
        if tiles and not over and (plies > 0 or not in_bag(game)):  # only if someone will reply
            rollout.to_undo[made, 0] = head
            rollout.to_undo[made, 1], made = make_play(words, table.board, head, tiles), made + 1
    for index in range(made - 1, -1, -1):
        take_back(words, table.board, rollout.to_undo[index, 0], rollout.to_undo[index, 1])
    lead = (game.players[0].score - game.players[1].score) * POINT
    return lead + (0 if over else rollout.last_leave[0] - rollout.last_leave[1]), over


@kernel
def turn_bag_round(game: Game) -> None:
    """Make the back of the bag its front."""
    for index in range(in_bag(game) // 2):
        front, back = game.bag_front + index, game.bag_back - 1 - index
        game.bag[front], game.bag[back] = game.bag[back], game.bag[front]


@kernel
def chance_of(odds: Odds, game: Game, lead: int, over: bool) -> int:
    """Player 0's chance, on a straight line between the two nearest entries of the odds."""
    if over:
        return ((lead > 0) + (lead >= 0)) * CERTAIN // 2
    chances = odds.chances[in_bag(game) + game.players[1 - game.mover].held]
    width = odds.step * POINT
    reach = len(chances) // 2 * width  # beyond it, the chance rounds to nothing or to CERTAIN
    along = reach - lead if game.mover else reach + lead
    column, rest = divmod(max(0, min(2 * reach - 1, along)), width)
    chance: int = chances[column] + (chances[column + 1] - chances[column]) * rest // width
    return CERTAIN - chance if game.mover else chance
