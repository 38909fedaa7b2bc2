"""What marking finds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crossword.course.classroom.submissions import Submission


class Result(NamedTuple):
    """How one exercise stands."""

    verdict: str
    message: str = ""  # for the student
    note: str = ""  # for the teacher, if a look is needed
    is_our_solution: bool = False


@dataclass(frozen=True)
class Mark:
    """One file: how its marking ended, and the result of each exercise."""

    file: Submission
    status: str
    lessons: tuple[int, ...] = ()
    results: dict[str, Result] = field(default_factory=dict)
    note: str = ""

    @property
    def correct(self) -> int:
        """How many exercises passed."""
        return sum(result.verdict == "correct" for result in self.results.values())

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
