"""The commands and their options."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from crossword.analysis.simulation import DEFAULT_ITERATIONS
from crossword.cli import classroom, commands, marking, review, show, study, tournament, word_lists
from crossword.core.rules import Rules
from crossword.players.built_in import STRATEGIES
from crossword.values.board_training import DEFAULT_GAMES
from crossword.values.leave_training import DEFAULT_RACKS

Argument = tuple[str, dict[str, Any]]


def _given(name: str, metavar: str, meaning: str, **more: Any) -> Argument:
    usual = "" if more.get("default") is None else f" (default: {more['default']})"
    return name, {"metavar": metavar, "help": meaning + usual, **more}


def _count(name: str, meaning: str, default: int | None) -> Argument:
    return _given(name, "N", meaning, type=int, default=default)


def _seconds(meaning: str, default: float | None) -> Argument:
    return _given("--seconds", "S", meaning, type=float, default=default)


def _one_of(name: str, meaning: str, *choices: str) -> Argument:
    return _given(name, "|".join(choices), meaning, choices=choices, default=choices[0])


def _switch(name: str, meaning: str) -> Argument:
    return name, {"action": "store_true", "help": meaning}


def _strategy(name: str) -> Argument:
    meaning = f"{', '.join(STRATEGIES)}, or FILE.py with a function called strategy"
    return _given(name, name.upper(), meaning, nargs="?", default="greedy")


_TILES = "tiles such as aeinrs_, with _, ? or * for a blank"
_RULES_HELP = f"a TOML file, or one of {', '.join(Rules.names())}"

BOARD = _given("board", "BOARD", "a file with a grid or a CGP line, or - for standard input")
RACK = _given("rack", "RACK", f"{_TILES}; a CGP line may bring its own", nargs="?")
TURN = _count("--turn", "only this turn, counted from 1 over all the players", None)
RULES = _given("--rules", "RULES", f"{_RULES_HELP} (default: what the input declares, or scrabble)")
WORDS = _given("--words", "LIST", "another word list: a file, or a built-in or kept list's name")
LEAVES = _given("--leaves", "FILE", "leave values: from crossword train, or as KLV2 or CSV")
JSON = _switch("--json", "print JSON, for a program to read")
SEED = _count("--seed", "the same seed gives the same result", 1)
WORKERS = _count("--workers", "how many cores to use", 1)
SCORES = (
    "--scores",
    {"type": int, "nargs": 2, "metavar": ("MINE", "THEIRS"), "help": "the scores so far"},
)
ALL_CORES = _count("--workers", "how many cores to use (default: all)", None)
ASSIGNMENT = _given(
    "--assignment", "NOTEBOOK", "your own copy of a lesson, which says what counts", nargs="+"
)
EXERCISES = _given("--exercises", "FILE", "Python files with exercises of your own", nargs="+")
FORCE = _switch("--force", "replace what is already there")
UNCONFINED = _switch("--unconfined", "run the students' code with all your own rights")
USUAL = [RULES, WORDS, JSON]

# Each command, an example of its use, and its arguments.
COMMANDS: list[tuple[Callable[[Namespace], int | None], str, list[Argument]]] = [
    (
        commands.solve,
        "board.txt ajfpeys --rules wwf11",
        [
            *(BOARD, RACK, *USUAL, LEAVES),
            _count("--top", "how many to list, or 0 for all", 10),
            _one_of("--direction", "which way the plays run", "both", "across", "down"),
            _one_of("--by", "what to rank by; equity lists exchanges too", "score", "equity"),
        ],
    ),
    (
        commands.words,
        "letter_ --pattern '*ER' --hooks",
        [
            *(_given("rack", "RACK", _TILES, nargs="?"), *USUAL),
            _given("--pattern", "PATTERN", "such as 'C?T*': ? is one letter, and * any number"),
            _switch("--anagrams", "only words that use the whole rack"),
            _switch("--hooks", "also give each word's hooks, and its chance of being drawn"),
        ],
    ),
    (
        commands.score,
        'board.txt "8D HELLO"',
        [BOARD, _given("move", "MOVE", "8D WORD runs across, D8 WORD down", nargs="+"), *USUAL],
    ),
    (
        study.simulate,
        "board.txt aeinrst --scores 120 150",
        [
            *(BOARD, RACK, SCORES, *USUAL, LEAVES, SEED, WORKERS),
            _count("--iterations", f"deals for each move (default: {DEFAULT_ITERATIONS})", None),
            _seconds("a time limit, in place of a number of deals", None),
            _count("--plies", "turns to look ahead", 2),
            _count("--candidates", "moves to try", 10),
            _given("--moves", "MOVE", 'moves of your own to try too, such as "8D WORD"', nargs="+"),
        ],
    ),
    (
        study.endgame,
        "position.cgp --seconds 10",
        [
            *(BOARD, RACK, SCORES, *USUAL, LEAVES),
            _seconds("give the best that is found by then", None),
            _given("--moves", "MOVE", "try only these first moves", nargs="+"),
            _count(
                "--top", "how many moves to list (default: 5, or 10 with tiles in the bag)", None
            ),
        ],
    ),
    (
        show.show,
        "game.gcg --turn 12 --svg turn-12.svg",
        [
            _given("game", "GAME", "a GCG file or a CGP line's file, or - for standard input"),
            *(*USUAL, TURN, FORCE),
            _given("--svg", "FILE", "also save the position as a picture"),
        ],
    ),
    (
        review.review,
        "season/ --words CSW21.kwg --csv",
        [
            _given("game", "GAME", "a GCG file, a folder of them, or - for standard input"),
            _given("more", "MORE", "more files or folders", nargs="*", default=None),
            *(*USUAL, LEAVES, ALL_CORES, TURN, FORCE),
            _switch("--quick", "judge by equity alone, with no looking ahead"),
            _switch("--csv", "print each player's totals as CSV"),
            _given("--player", "NAME", "give the totals of this player alone"),
            _given("--puzzles", "FILE", "write a page of missed bingos and worst turns to solve"),
        ],
    ),
    (
        word_lists.lexicon,
        "CSW21.kwg --leaves CSW21.klv2 --keep",
        [
            _given("words", "FILE", "a word list or leaves; left out, those you keep", nargs="?"),
            *(RULES, LEAVES, JSON, FORCE),
            _switch("--keep", "copy it into your folder of word lists"),
        ],
    ),
    (
        commands.match,
        "mybot.py equity --games 200",
        [
            *(_strategy("first"), _strategy("second"), *USUAL, LEAVES, SEED, WORKERS),
            _count("--games", "how many to play", 1000),
        ],
    ),
    (
        commands.train,
        "french.txt.gz --rules french --words mots.txt --workers 2",
        [
            *(_given("file", "FILE", "where to write the values"), *USUAL, SEED, WORKERS),
            _count("--racks", "how many to try, for leave values", DEFAULT_RACKS),
            _switch("--board", "learn board values, for positional, in place of leave values"),
            _count(
                "--games", f"how many to play, for board values (default: {DEFAULT_GAMES})", None
            ),
            *(LEAVES, FORCE),
        ],
    ),
    (
        classroom.exam,
        "my_player.py --games 100",
        [
            _given(
                "player",
                "PLAYER",
                "a file with top_move and strategy",
                nargs="?",
                default="my_player.py",
            ),
            _count("--games", "also play this many against beginner, greedy and equity", 0),
            WORKERS,
        ],
    ),
    (
        classroom.lessons,
        "course --students",
        [
            _given("folder", "FOLDER", "where to write them; a file that was changed is kept"),
            _switch("--students", "leave out the solutions"),
            _switch("--solved", "write the answer key, with the finished my_player.py"),
            _switch("--nbgrader", "write a course for nbgrader, with our checks as its tests"),
            _switch("--slides", "also write each lesson as slides, which need no network"),
            *(ASSIGNMENT, EXERCISES),
        ],
    ),
    (
        classroom.carry_over,
        "01-rack-words.ipynb corrected/01-rack-words.ipynb",
        [
            _given("old", "OLD", "your notebook, which is left as it is"),
            _given("new", "NEW", "the corrected handout, which gets your answers"),
        ],
    ),
    (
        marking.mark,
        "submissions.zip --lesson 2 --out marks.csv",
        [
            _given("folder", "SUBMISSIONS", "a folder, or a zip from a course site"),
            _given("--out", "FILE", "the CSV to write", default="marks.csv"),
            _given("--lesson", "N", "give marks only for these lessons", type=int, nargs="+"),
            _given("--feedback", "FOLDER", "for the students' pages (default: beside the CSV)"),
            _given("--gradebook", "FILE", "also write a CSV with a row for each student"),
            _given("--roster", "EXPORT", "Canvas's or Moodle's export, for the gradebook to fill"),
            _given("--summary", "FILE", "the page about the class (default: beside the CSV)"),
            _given("--gradescope", "FILE", "also write one student's results.json"),
            *(ASSIGNMENT, EXERCISES),
            _seconds("the CPU time for one notebook, or 0 for no limit", None),
            _count("--seed", "makes the fresh cases (default: a new one each time)", None),
            *(ALL_CORES, FORCE, UNCONFINED),
        ],
    ),
    (
        tournament.tournament,
        "submissions.zip --minutes 60 --out ranking.csv --page ranking.html",
        [
            _given("folder", "ENTRIES", "a folder or a zip of .py files, with strategy(position)"),
            (
                "--guests",
                {"nargs": "+", "default": [], "choices": STRATEGIES, "help": "built-in players"},
            ),
            _given("--minutes", "M", "fit a qualifying round and a final in this time", type=float),
            _given("--plan", "N", "repeat such a run: the numbers it printed", type=int, nargs=3),
            _count(
                "--games",
                f"how many each pair plays (default: {tournament.GAMES}); with --minutes, the most",
                None,
            ),
            _given("--against", "NAME", "play only these: built-in names, or files", nargs="+"),
            _seconds("the CPU time for a move, or 0 for no limit", 10),
            _given(
                "--clock",
                "S",
                f"the CPU time for a game (default: {tournament.CLOCK} with --minutes, else none)",
                type=float,
            ),
            _given(
                "--allow",
                "WHAT",
                "let in code of ours: all of it, or borrowed, search, or parts by name",
                nargs="*",
            ),
            _count("--seed", "repeats an earlier run's deals (default: a new one each time)", None),
            _given("--out", "FILE", "write the ranked list as a CSV"),
            _given("--page", "FILE", "write it as a page to show in class"),
            _switch("--aliases", "keep names off the page; the CSV has the key"),
            *(*USUAL, LEAVES, ALL_CORES, FORCE, UNCONFINED),
        ],
    ),
]
