"""Which exercises a lesson sets: the course's, in a copy of any age, and a teacher's own."""

import runpy
import traceback

from crossword.course.added import ADDED
from crossword.course.checking.exercise import Exercise
from crossword.course.exercises import all_exercises
from crossword.errors import CrosswordError
from crossword.files import FilePath, as_path, read_bytes

_FIRST_EDITION = {
    0: "opening_points every_bingo blank_hoarder",
    1: "can_spell prefixes_of lay_out top_words fill_pattern",
    2: "row_anchors letters_that_fit room_on_left finish_words",
    3: "touching_squares transpose one_tile_squares count_openings",
    4: "unfold main_word_points cross_words_made best_net_score",
    5: "draw_chance home_ending thrifty games_needed",
    6: "runs_beside shrink_rack mirror_test one_move_fewer",
    7: "in_graph dawg_nodes gaddag_paths words_through",
    8: "letters_in most_points search_by_bounds span_words",
    9: "value_changes split_tiles letter_premiums_only share_tiles",
    10: "best_by_equity measured_worth add_terms tiles_to_keep",
    11: "opponent_holds bingo_risk best_gamble survivors",
    12: "out_plays best_line stuck_tiles look_ahead",
    13: "fluke_chance paired_margin expected_win_rate make_bot",
}


def exercises_set(lesson: int, named: set[str], *, checked: bool) -> list[str]:
    """The exercises of this lesson, in the edition that has these names.

    Unless the names are `checked` they are only defined, and the first edition defines some
    functions that are now exercises.
    """
    first = _FIRST_EDITION.get(lesson, "").split()
    now = [name for name, e in all_exercises().items() if e.lesson == lesson]
    is_newer = bool(named & set(now) - set(first)) and (checked or not named >= set(first))
    return first if named & set(first) - set(now) and not is_newer else now


def load_exercises(path: FilePath) -> dict[str, Exercise]:
    """The exercises in a teacher's file. This runs it."""
    read_bytes(path)  # for the usual refusals
    before = dict(ADDED)
    try:
        runpy.run_path(str(as_path(path)))
    except (Exception, SystemExit) as error:
        raise CrosswordError(f"{path}: {_failure(error, path)}") from None
    if not (added := {name: each for name, each in ADDED.items() if each is not before.get(name)}):
        raise CrosswordError(f"{path}: it has no function with @exercise(...) above it")
    return added


def try_solution(exercise: Exercise, path: FilePath) -> None:
    """Refuse a teacher's solution that raises on its own cases, or every student would fail."""
    case = None
    try:
        for case in [*exercise.cases(), *(each for _, each in exercise.seeded_cases)]:
            (exercise.key or repr)(exercise.solution(*case))
    except Exception as error:
        on = "making a case" if case is None else f"on the case {case!r}"
        raise CrosswordError(f"{path}: {exercise.name}, {on}: {_failure(error, path)}") from None


def _failure(error: BaseException, path: FilePath) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(as_path(path))]
    cause = "" if isinstance(error, CrosswordError) else f"{type(error).__name__}: "
    return f"line {lines[-1]}: {cause}{error}" if lines else f"{cause}{error}"
