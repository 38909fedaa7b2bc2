"""Find, score and choose plays in Scrabble, Words With Friends and their relatives."""

from crossword.analysis.endgame import solve_endgame
from crossword.analysis.inference import infer
from crossword.analysis.pre_endgame import solve_pre_endgame
from crossword.analysis.ranking import rank_moves
from crossword.analysis.simulation import simulate
from crossword.arena.matches import match
from crossword.arena.tournament import round_robin
from crossword.core.board import Board
from crossword.core.legality import validate
from crossword.core.lexicon import Lexicon
from crossword.core.moves import Exchange, Pass, Play
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.core.scoring import score
from crossword.errors import CrosswordError, CrosswordWarning, IllegalPlay
from crossword.formats.cgp import parse_cgp, to_cgp
from crossword.formats.gcg_reader import read_game
from crossword.formats.gcg_writer import write_game
from crossword.formats.grid import parse_board, read_board
from crossword.formats.svg import to_svg
from crossword.game.game import Game
from crossword.game.referee import play_game
from crossword.players.champion import champion, make_champion
from crossword.players.equity import equity, make_equity, make_positional, positional
from crossword.players.greedy import beginner, greedy
from crossword.players.levels import casual, novice, regular
from crossword.search import all_plays, best_play, rack_words
from crossword.values.board_training import train_board_values
from crossword.values.board_values import BoardValues
from crossword.values.chances import win_chance
from crossword.values.leave_training import train_leaves
from crossword.values.leaves import Leaves
from crossword.widgets import play_against, replay, review, reviewer, solver

__version__ = "0.1.0"

__all__ = [
    "Board",
    "BoardValues",
    "CrosswordError",
    "CrosswordWarning",
    "Exchange",
    "Game",
    "IllegalPlay",
    "Leaves",
    "Lexicon",
    "Pass",
    "Play",
    "Position",
    "Rules",
    "all_plays",
    "beginner",
    "best_play",
    "casual",
    "champion",
    "equity",
    "greedy",
    "infer",
    "make_champion",
    "make_equity",
    "make_positional",
    "match",
    "novice",
    "parse_board",
    "parse_cgp",
    "play_against",
    "play_game",
    "positional",
    "rack_words",
    "rank_moves",
    "read_board",
    "read_game",
    "regular",
    "replay",
    "review",
    "reviewer",
    "round_robin",
    "score",
    "simulate",
    "solve_endgame",
    "solve_pre_endgame",
    "solver",
    "to_cgp",
    "to_svg",
    "train_board_values",
    "train_leaves",
    "validate",
    "win_chance",
    "write_game",
]
