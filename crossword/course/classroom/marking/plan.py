"""Reading one file, without running it: which exercises it answers, and how to try them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from crossword.course.checking.exercise import Exercise
from crossword.course.classroom.marking.answers import (
    absence,
    answers_to,
    is_our_solution,
    without_idle_stubs,
)
from crossword.course.classroom.marking.exercise_sets import exercises_set
from crossword.course.classroom.marking.marks import Mark, Result
from crossword.course.classroom.marking.statements import (
    Statement,
    code_in,
    needed_by,
    statements_of,
)
from crossword.course.classroom.submissions import Submission
from crossword.course.exercises import all_exercises
from crossword.course.player.parts import LAST_LESSON, parts
from crossword.errors import CrosswordError

Step = Statement | str  # one to run, or the name of an exercise to judge


@dataclass(frozen=True)
class Plan:
    """A mark with what reading alone can tell, and the steps that find the rest."""

    mark: Mark
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Assignment:
    """What the teacher has set. With no `lessons`, each file is marked on the one that it holds."""

    lessons: Collection[int]
    added: dict[str, Exercise]

    @property
    def exercises(self) -> dict[str, Exercise]:
        """The course's and the teacher's."""
        return all_exercises() | self.added

    def names(self, lesson: int, named: set[str], *, checked: bool) -> list[str]:
        """The exercises of a lesson, in the edition that has these names."""
        added = [name for name, each in self.added.items() if each.lesson == lesson]
        return exercises_set(lesson, named, checked=checked) + added


def plan_for(file: Submission, player: Submission | None, assignment: Assignment) -> Plan:
    """How to mark a file. A notebook's answers may call what is in the student's `player`."""
    try:
        if (code := code_in(file)) is None:
            return Plan(Mark(file, "not a notebook or a player"))
        statements, is_notebook = statements_of(code[0]), code[1]
    except CrosswordError as error:
        is_named_so = file.name.lower().endswith(".ipynb")
        status = "not a readable notebook" if is_named_so else "not a readable file"
        return Plan(Mark(file, status, note=str(error)))
    mark = _blank_mark(file, statements, assignment, is_notebook=is_notebook)
    if mark.status != "marked":
        return Plan(mark)
    earlier = [each for each in _statements_in(player) if not each.binds & mark.results.keys()]
    return _with_steps(mark, earlier if is_notebook else [], statements, assignment)


def _statements_in(player: Submission | None) -> list[Statement]:
    try:
        code = code_in(player) if player else None
        return [each for each in statements_of(code[0]) if not each.error] if code else []
    except CrosswordError:  # its own row says why
        return []


def _blank_mark(
    file: Submission, statements: list[Statement], assignment: Assignment, *, is_notebook: bool
) -> Mark:
    exercises = assignment.exercises
    checked = {name for each in statements for name in each.checks} & exercises.keys()
    defined = {name for each in statements for name in each.functions}
    borrows = {name for each in statements if "borrow" in each.uses for name in each.binds}
    named = checked or (defined | borrows) & exercises.keys()
    if not named:
        return Mark(file, "no exercises found")
    found = sorted({exercises[name].lesson for name in named})
    is_a_player = not (is_notebook or checked) and named <= parts().keys()
    if is_a_player:
        found = sorted({*found, *range(1, LAST_LESSON + 1)})
    elif not checked:  # a lesson may define what an earlier one sets as an exercise
        found = [max(found, key=lambda n: sum(exercises[name].lesson == n for name in named))]
    wanted = [lesson for lesson in found if lesson in assignment.lessons or not assignment.lessons]
    if not wanted:
        return _wrong_lesson(file, tuple(found), assignment)
    if is_a_player:
        names = [name for name, each in parts().items() if each.lesson in wanted]
    else:
        sets = (assignment.names(lesson, named, checked=bool(checked)) for lesson in wanted)
        names = [name for each in sets for name in each]
    return Mark(file, "marked", tuple(wanted), dict.fromkeys(names, Result("not reached")))


def _wrong_lesson(file: Submission, found: tuple[int, ...], assignment: Assignment) -> Mark:
    """No marks, out of those for the lesson that was set, if just one was."""
    lessons = sorted(assignment.lessons)
    current = {name for name, each in assignment.exercises.items()}
    names = assignment.names(lessons[0], current, checked=True) if len(lessons) == 1 else []
    note = f"the work set was lesson {' or '.join(map(str, lessons))}"
    return Mark(file, "wrong lesson", found, dict.fromkeys(names, Result("missing")), note)


def _with_steps(
    mark: Mark, earlier: list[Statement], own: list[Statement], assignment: Assignment
) -> Plan:
    statements, results = without_idle_stubs(earlier + own), dict(mark.results)
    steps: dict[tuple[int, bool, int], Step] = {}  # by place; a statement comes before its checks
    for number, name in enumerate(results):
        if not (found := answers_to(name, statements)):
            results[name] = absence(name, own, assignment.exercises.keys())
            continue
        for _, place in found:
            needed = needed_by(name, statements[: place + 1])
            steps |= {(i, False, 0): statements[i] for i in needed if not statements[i].error}
            steps[place, True, number] = name
        is_ours = any(is_our_solution(name, answer) for answer, _ in found)
        note = "written again after its check" if len(found) > 1 else ""
        results[name] = results[name]._replace(is_our_solution=is_ours, note=note)
    return Plan(replace(mark, results=results), tuple(steps[place] for place in sorted(steps)))
