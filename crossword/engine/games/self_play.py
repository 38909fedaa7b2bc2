"""Self-play: whole games for a match, and the leads on the way."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from crossword.core.rules import Rules
from crossword.engine.compiling import entry_point, inlined, new_record
from crossword.engine.equity.leaves import Terms, terms_for
from crossword.engine.games import referee
from crossword.engine.games.referee import Game, deal, in_bag, signed
from crossword.engine.interface import Numbers, Valuation
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.calls import this_thread
from crossword.engine.plays.searches import SearchTable
from crossword.engine.positional.describing import Survey
from crossword.engine.positional.judging import Weights, choose_positionally, weights_for

UNSEEN, LEAD, RESULT = range(3)  # the columns of a game's history
_GAMES_IN_A_CALL = 16  # an interrupt waits for the call to end
_TURNS_NOTED = 256
_NO_HISTORY = np.zeros((0, 3), np.int64)


def play_games(rules: Rules, players: Sequence[Valuation | None], seeds: Sequence[int]) -> Numbers:
    """A row with the final scores of each game."""
    work, (first, second) = this_thread.workspace_for(rules), players
    start = work.words, (terms_for(first), terms_for(second)), work.table, new_record(Game)
    weights = weights_for(first), weights_for(second)
    play = partial(_play, *start, _NO_HISTORY)
    if weights[0].in_use or weights[1].in_use:
        play = partial(_play_positionally, *start, weights, new_record(Survey))
    states, scores = np.array([*map(signed, seeds)], np.int64), np.empty((len(seeds), 2), np.int64)
    for done in range(0, len(seeds), _GAMES_IN_A_CALL):
        play(states[done : done + _GAMES_IN_A_CALL], scores[done:])
    return scores


def leads_and_results(rules: Rules, valuation: Valuation, seeds: Iterable[int]) -> Numbers:
    """A row for each turn: the tiles unseen, the mover's lead, and their half points in the end."""
    work, terms, games = this_thread.workspace_for(rules), terms_for(valuation), []
    start, scores = (
        (work.words, (terms, terms), work.table, new_record(Game)),
        np.empty((1, 2), np.int64),
    )
    for seed in seeds:
        history = np.full((_TURNS_NOTED, 3), -1, np.int64)
        _play(*start, history, np.array([signed(seed)], np.int64), scores)
        first, second = scores[0].tolist()
        history[0::2, RESULT] = (first > second) + (first >= second)
        history[1::2, RESULT] = (second > first) + (second >= first)
        games.append(history[history[:, UNSEEN] >= 0])
    return np.concatenate(games)


@inlined
def take_turn(words: Words, terms: Terms, table: SearchTable, game: Game) -> bool:
    """Choose the mover's move and make it. Is the game then over?"""
    head, tiles = referee.pick_move(words, terms, table, game)
    return referee.make_move(words, table, game, head, tiles)


@entry_point
def _play(
    words: Words,
    terms: tuple[Terms, Terms],
    table: SearchTable,
    game: Game,
    history: Numbers,
    seeds: Numbers,
    scores: Numbers,
) -> None:
    for number in range(len(seeds)):
        game.random_state, turn, over = seeds[number], 0, False
        deal(table, game)
        while not over:
            mover, other = game.players[game.mover], game.players[1 - game.mover]
            if turn < len(history):
                history[turn, UNSEEN] = in_bag(game) + other.held
                history[turn, LEAD] = mover.score - other.score
            turn, over = turn + 1, take_turn(words, terms[game.mover], table, game)
        scores[number, 0], scores[number, 1] = game.players[0].score, game.players[1].score


@entry_point
def _play_positionally(
    words: Words,
    terms: tuple[Terms, Terms],
    table: SearchTable,
    game: Game,
    weights: tuple[Weights, Weights],
    survey: Survey,
    seeds: Numbers,
    scores: Numbers,
) -> None:
    """`_play` with board values. It is separate, so that other matches need not compile them."""
    for number in range(len(seeds)):
        game.random_state, over = seeds[number], False
        deal(table, game)
        while not over:
            seat = game.mover
            if weights[seat].in_use:
                referee.pick_up_tiles(table.rack, game.players[seat])
                referee.count_unseen(table, game)
                survey.lead = game.players[seat].score - game.players[1 - seat].score
                survey.in_bag = in_bag(game)
                head, tiles = choose_positionally(words, terms[seat], weights[seat], table, survey)
                over = referee.make_move(words, table, game, head, tiles)
            else:
                over = take_turn(words, terms[seat], table, game)
        scores[number, 0], scores[number, 1] = game.players[0].score, game.players[1].score
