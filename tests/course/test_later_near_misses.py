"""Nearly right answers to lessons 10 to 15, and what their checks say of each."""

import sys

import pytest

from crossword.course.checking.judging import Failure, first_failure
from crossword.course.exercises import exercises_at
from crossword.course.solutions import solution_source

SCRABBLES_LEAVES = 'learned(cw.Rules.load(words=rules.lexicon), "leaves")'


def fault_after(lesson, name, old, new):
    """What the check says of our own solution, with one piece of its text replaced."""
    exercise = exercises_at(lesson)[name]
    source = solution_source(exercise)
    assert old in source
    namespace = dict(vars(sys.modules[exercise.solution.__module__]))
    exec(compile(source.replace(old, new), "<answer>", "exec"), namespace)
    outcome = first_failure(exercise, namespace[name])
    return outcome.fault if isinstance(outcome, Failure) else ""


@pytest.mark.parametrize(
    ("lesson", "name", "old", "new", "said"),
    [
        (10, "win_rate", "statistics.stdev", "np.std", "ddof=1"),
        (13, "fit_board", "rows.mean(0)", "rows.mean()", "axis=0"),
        (14, "regret", "leave_table(in_order(leave), leaves)[-1]", "leaves.get(leave, 0)", "terms"),
        (13, "strategy", "if not state.bag:", "if False:", "still call endgame_move"),
        (13, "strategy", "candidates(state, leaves", "candidates(state, {}", "its candidates"),
        (14, "strategy", 'learned(position.rules, "board")', "{}", "with_board the weights"),
        (15, "strategy", "deal_holding(position, chance", "deal_holding(position, random", "Seed"),
        (15, "strategy", 'learned(rules, "leaves")', SCRABBLES_LEAVES, "another game"),
    ],
)
def test_the_message_names_the_slip(lesson, name, old, new, said):
    assert said in fault_after(lesson, name, old, new)
