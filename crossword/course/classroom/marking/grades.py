"""A student's grade: the best result for each exercise that was set, from any of their files."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from crossword.course.classroom.assignment import Task
from crossword.course.classroom.submissions import Submission


class Result(NamedTuple):
    """How one exercise stands."""

    verdict: str
    message: str = ""  # for the student
    note: str = ""  # for the teacher, if a look is needed
    is_our_solution: bool = False
    # The case that failed, as a picked one's index or a generated one's choices, and the fault.
    failure: tuple[int | tuple[int, ...], str] | None = None


@dataclass(frozen=True)
class Mark:
    """One file: how its marking ended, and the result of each exercise."""

    file: Submission
    status: str
    lessons: tuple[int, ...] = ()
    results: dict[str, Result] = field(default_factory=dict)
    note: str = ""
    tasks: dict[str, Task] = field(default_factory=dict)  # what each of the results is worth

    @property
    def correct(self) -> int:
        """How many exercises passed, of those that count."""
        return sum(self.results[label].verdict == "correct" for label in self._counted())

    @property
    def out_of(self) -> int:
        """How many exercises count."""
        return len(self._counted())

    @property
    def lesson(self) -> str:
        """Its lessons' numbers. A spreadsheet would take 1-5 for a date."""
        return " ".join(map(str, self.lessons))

    @property
    def notes(self) -> str:
        """All that a teacher should look at."""
        notes = (f"{name}: {result.note}" for name, result in self.results.items() if result.note)
        return "; ".join(filter(None, [self.note, *notes]))

    @property
    def word_for_word(self) -> str:
        """The answers that are the package's solutions."""
        return " ".join(name for name, result in self.results.items() if result.is_our_solution)

    @property
    def remarks(self) -> str:
        """Both of those together."""
        copies = f"word for word: {self.word_for_word}" if self.word_for_word else ""
        return "; ".join(filter(None, [self.notes, copies]))

    def _counted(self) -> list[str]:
        return [label for label in self.results if self.tasks[label].out_of]


@dataclass(frozen=True)
class Grade:
    """One student's files, and what they earn of the `tasks` that the class was set."""

    student: str
    marks: list[Mark]
    tasks: dict[str, Task]

    @property
    def results(self) -> dict[str, Result]:
        """For each task, a pass in any file; or else an attempt; or else its notebook's verdict."""
        marks = sorted(self.marks, key=lambda m: (m.status == "wrong lesson", m.file.is_python))
        return {
            label: min(
                (mark.results[label] for mark in marks if label in mark.results),
                key=lambda result: (result.verdict != "correct", result.verdict in NO_ATTEMPT),
                default=Result("missing"),
            )
            for label in self.tasks
        }

    @property
    def earned(self) -> dict[str, float]:
        """The points for each task."""
        results = self.results
        return {n: t.points * (results[n].verdict == "correct") for n, t in self.tasks.items()}

    @property
    def points(self) -> float:
        """Their sum, which a bonus can take above `out_of`."""
        return round(sum(self.earned.values()), 2)

    @property
    def out_of(self) -> float:
        """The points of the tasks that are not extra."""
        return round(sum(task.out_of for task in self.tasks.values()), 2)


NO_ATTEMPT = ("not tried yet", "missing", "not reached")


def grades_of(marks: Iterable[Mark], tasks: dict[str, Task]) -> list[Grade]:
    """A grade for each student.

    Two notebooks of one lesson under one name may be two people's, unless a course site has said
    whose they are. Then each file under that name gets a grade of its own.
    """
    marks = list(marks)
    notebooks = (mark for mark in marks if mark.lessons and not mark.file.is_python)
    counts = Counter((m.file.student, m.lessons) for m in notebooks if not m.file.from_a_site)
    in_doubt = {student for (student, _), count in counts.items() if count > 1}
    by_student: dict[str, list[Mark]] = {}
    for mark in marks:
        owner = mark.file.name if mark.file.student in in_doubt else mark.file.student
        by_student.setdefault(owner, []).append(mark)
    return [Grade(student, own, tasks) for student, own in by_student.items()]
