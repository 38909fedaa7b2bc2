"""Who wins an endgame? A quick answer, for rollouts that can't wait for a proof.

Both play by equity. Then whoever lost takes moves back, last first, and tries a few others,
until one wins. That is alpha-beta with only two results, over only the best few moves.
"""

from crossword.engine.compiling import Array, kernel, large_kernel, sized, wide
from crossword.engine.equity.leaves import Terms
from crossword.engine.games import referee
from crossword.engine.games.referee import Game, Player
from crossword.engine.interface import POINT
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.searches import SearchTable
from crossword.engine.positional.describing import Survey, find_candidates
from crossword.engine.table.packed import Packed
from crossword.engine.table.placing import make_play, take_back
from crossword.engine.table.table import WORST

MAX_TURNS = 64
TURNS_RETRIED = 4
FIRST_RETRIES, SECOND_RETRIES = 8, 2  # on each player's first turn, and on their second
MARGIN = 25 * POINT  # behind the best, for a move to be tried
HOPELESS = 40  # points; so large a loss is seldom saved


class Turn:
    """The game before a turn, and the moves to try there. The first is equity's."""

    players: Array[Player] = sized(2)
    scoreless_turns: int
    moves: Array[Packed] = sized(FIRST_RETRIES + 2)


class Ending:
    """One search."""

    searches: Array[int] = sized(2)  # by player: 0 for one who only plays by equity
    survey: Survey
    turns: Array[Turn] = sized(MAX_TURNS)


@large_kernel
def search_to_the_end(
    words: Words, terms: Terms, table: SearchTable, ending: Ending, game: Game
) -> None:
    """Give the game the final spread of the line that is found. Only its sign is sought."""
    mover = game.mover
    game.players[mover].score = try_moves(words, terms, table, ending, game, wide(0))
    game.players[1 - mover].score = 0


@kernel
def try_moves(
    words: Words, terms: Terms, table: SearchTable, ending: Ending, game: Game, number: int
) -> int:
    """The mover's final lead, from the turn with this number. The board is left as it was."""
    turn, mover, best, count, index = ending.turns[number], game.mover, WORST, 1, 0
    turn.players[0], turn.players[1] = game.players[0], game.players[1]
    turn.scoreless_turns = game.scoreless_turns
    turn.moves[0].head, turn.moves[0].tiles = referee.pick_move(words, terms, table, game)
    while index < count and best <= 0:
        head, tiles = turn.moves[index].head, turn.moves[index].tiles
        referee.finish_turn(table, game, head, tiles)
        if referee.settle_if_over(table.rules, game) or number + 1 == MAX_TURNS:
            lead = game.players[mover].score - game.players[1 - mover].score
        else:
            filled = make_play(words, table.board, head, tiles)
            lead = -try_moves(words, terms, table, ending, game, number + 1)
            take_back(words, table.board, head, filled)
        best, index = max(best, lead), index + 1
        if ending.searches[mover] and number < TURNS_RETRIED and -HOPELESS < best <= 0:
            game.players[0], game.players[1] = turn.players[0], turn.players[1]
            game.mover, game.scoreless_turns = mover, turn.scoreless_turns
            referee.pick_up_tiles(table.rack, game.players[mover])
            if index == 1:
                referee.count_unseen(table, game)
                retries = FIRST_RETRIES if number < 2 else SECOND_RETRIES
                find_candidates(words, terms, table, ending.survey, retries, MARGIN)
                count = add_retries(table, turn)
    return best


@kernel
def add_retries(table: SearchTable, turn: Turn) -> int:
    """Put the candidates after the first move, and return how many moves there are."""
    count, first = 1, turn.moves[0]
    for rank in range(table.found.kept):
        move, other = turn.moves[count], table.found.best[rank]
        move.head, move.tiles = other.head, other.tiles
        count += move.head != first.head or move.tiles != first.tiles
    return count
