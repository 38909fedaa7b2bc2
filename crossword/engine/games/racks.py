"""What leave values are learned from: random racks, tried on the boards of self-play."""

import numpy as np

from crossword.core.rules import Rules
from crossword.engine.compiling import entry_point, kernel, new_record, unsigned
from crossword.engine.equity.choice import choose_move
from crossword.engine.equity.leaves import Terms, number_of, number_subracks, terms_for
from crossword.engine.games import referee
from crossword.engine.games.referee import Game, Player, deal, in_bag, new_game
from crossword.engine.games.self_play import take_turn
from crossword.engine.interface import Numbers, Valuation
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.calls import this_thread
from crossword.engine.plays.recording import equity_of
from crossword.engine.plays.searches import SearchTable
from crossword.engine.table.rack import Rack

RACKS_A_BOARD = 8
Job = tuple[Numbers, Numbers]


def sample_racks(rules: Rules, valuation: Valuation, seed: int, count: int) -> Numbers:
    """So many rows, each a sorted rack and then the equity of its best move.

    The boards come from self-play. The racks are drawn from the whole tile set instead, so that
    leaves which no good player would keep are seen too.
    """
    work = this_thread.workspace_for(rules)
    samples = np.zeros((count, rules.rack_size + 1), np.int64)
    job = work.codec.rack(rules.tiles.full_bag).copy(), samples
    _sample(work.words, terms_for(valuation), work.table, new_game(seed), new_record(Player), job)
    return samples


@entry_point
def _sample(
    words: Words, terms: Terms, table: SearchTable, game: Game, tester: Player, job: Job
) -> None:
    """Fill the samples. `tester` is outside the game, and tries racks on its boards."""
    rack, (pool, samples) = table.rack, job
    deal(table, game)
    for row in range(len(samples)):
        _draw_from_set(game, tester, pool, table.rules.rack_size)
        referee.pick_up_tiles(rack, tester)
        head, tiles = choose_move(words, terms, table, max(1, in_bag(game)))
        for slot in range(rack.count):
            samples[row, slot] = rack.tiles[slot]
        samples[row, rack.count] = equity_of(rack, head, tiles)
        board_is_done = row % RACKS_A_BOARD == RACKS_A_BOARD - 1
        if board_is_done and (take_turn(words, terms, table, game) or not in_bag(game)):
            deal(table, game)


@kernel
def _draw_from_set(game: Game, player: Player, tile_set: Numbers, count: int) -> None:
    """Give a player a new rack, by shuffling that many tiles to the front of the set."""
    player.held = 0
    for slot in range(count):
        other = slot + referee.random_below(game, len(tile_set) - slot)
        tile_set[slot], tile_set[other] = tile_set[other], tile_set[slot]
        referee.add_tile(player, tile_set[slot])


def tally_racks(valuation: Valuation, samples: Numbers, tally: Numbers) -> None:
    """Add each sample to the count and total of every leave that its rack could be drawn to."""
    _tally(terms_for(valuation), new_record(Rack), samples, tally)


@entry_point
def _tally(terms: Terms, rack: Rack, samples: Numbers, tally: Numbers) -> None:
    rack.count = samples.shape[1] - 1
    for row in range(len(samples)):
        for slot in range(rack.count):
            rack.tiles[slot] = samples[row, slot]
        number_subracks(terms, rack)
        for subrack in range((1 << rack.count) - 1):
            number = number_of(terms, rack, subrack)
            if number < len(tally) and (number or not subrack):
                tally[unsigned(number), 0] += 1
                tally[unsigned(number), 1] += samples[row, rack.count]
