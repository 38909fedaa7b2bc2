"""The gradebook in `crossword mark`: what is checked before the marking, and written after."""

from argparse import Namespace
from pathlib import Path

from crossword.cli.terminal import print_columns, printable
from crossword.course.classroom.assignment import Task
from crossword.course.classroom.documents import save
from crossword.course.classroom.gradebook import sheets
from crossword.course.classroom.gradebook.matching import Match, match_files
from crossword.course.classroom.gradebook.returns import feedback_zips
from crossword.course.classroom.gradebook.rosters import read_roster
from crossword.course.classroom.marking.grades import Grade, Mark
from crossword.course.classroom.own_files import work_among
from crossword.course.classroom.sites import MOODLE
from crossword.course.classroom.submissions import Submission
from crossword.errors import CrosswordError, located
from crossword.files import as_path


class Gradebook:
    """What `--gradebook` and `--roster` ask for. With neither, it writes nothing."""

    def __init__(self, options: Namespace) -> None:
        if options.roster is not None and not options.gradebook:
            raise CrosswordError("--roster is only read: add --gradebook FILE for the filled copy")
        self._options = options
        self._roster = None if options.roster is None else read_roster(options.roster)
        self._matches: dict[str, Match] = {}
        self.paths = [as_path(options.gradebook)] if options.gradebook else []  # the last is plain
        if self.paths and self.paths[0].suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise CrosswordError(
                f"the gradebook is a CSV, so {options.gradebook} needs another name"
            )
        if self._roster and self._roster.site:
            self.paths.append(self.paths[0].parent / f"{self.paths[0].stem}-details.csv")

    def match(self, files: list[Submission]) -> None:
        """Find each file's student, and refuse a roster that is for another class."""
        if self._roster:
            with located(self._options.roster):
                self._matches = match_files(work_among(files), self._roster)

    def write(self, marks: list[Mark], tasks: dict[str, Task]) -> None:
        """Save the sheets, and print the students that need a look."""
        if not self.paths:
            return
        roster = self._roster
        entries = sheets.entries_of(marks, tasks, roster, self._matches)
        plain = save(self.paths[-1], sheets.plain_sheet(entries, tasks, roster))
        said = f"Wrote the gradebook, {plain}"
        if roster and roster.site:
            filled = sheets.filled_export(entries, roster, self._title(marks, tasks))
            said = f"Wrote {save(self.paths[0], filled)} to upload to {roster.site}, and {plain}"
        rows = [
            (
                e.grade.student,
                e.id,
                ", ".join([e.status, *["late"] * e.is_late]),
                "; ".join(e.notes),
            )
            for e in entries
            if e.status != sheets.MARKED or e.is_late or e.notes
        ]
        if rows:
            print()
            print_columns(["Student", "ID", "Status", "Notes"], rows)
        if any(entry.points is None for entry in entries):
            print(
                "Where nothing was handed in, or marking failed, the mark is left for you to give"
            )
        if any(entry.is_unmatched for entry in entries):
            print(printable(f"Work that matches nobody has its points at the end of {plain}"))
        print(printable(said))

    def _title(self, marks: list[Mark], tasks: dict[str, Task]) -> str:
        if self._options.assignment:
            return " ".join(as_path(path).stem for path in self._options.assignment)
        lessons = {
            n for m in marks if m.tasks and m.tasks.keys() <= tasks.keys() for n in m.lessons
        }
        return " ".join(["Lesson", *map(str, sorted(set(self._options.lesson or lessons)))])


def write_feedback_zips(grades: list[Grade], folder: Path) -> None:
    """Save the feedback as each site that sent files takes it back."""
    for site, data, left in feedback_zips(grades):
        path = save(folder / f"upload-to-{site.lower()}.zip", data)
        button = "Upload multiple feedback files" if site == MOODLE else "Re-Upload Submissions"
        print(printable(f'Wrote {path} for {site}\'s "{button}"'))
        if left:
            print(printable(f"{site} can't take feedback that way for {', '.join(left)}"))
