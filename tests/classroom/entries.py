"""Tournament entries as a class hands them in."""

from itertools import cycle, islice

from crossword.course.classroom.editions.answer_key import player_files
from crossword.course.player import later_code
from crossword.course.player.parts import FILE_NAME, VALUES_NAME, parts, starter
from crossword.course.player.program import Program
from crossword.course.solutions import solution_source
from crossword.course.student_code.statements import last_binding, spliced, statements_in

CALLS_EQUITY = (
    "import crossword as cw\n\n\ndef strategy(position):\n    return cw.equity(position)\n"
)
HANGS = "def strategy(position):\n    while True:\n        pass\n"
CRASHES = "import os\n\n\ndef strategy(position):\n    os.abort()\n"
# For the end of a player: it thinks until its clock is nearly gone.
USES_ITS_TIME = """
import os, time
quick = strategy

def strategy(position):
    end = time.process_time() + min(5, float(os.environ["CROSSWORD_SECONDS_LEFT"]) / 8)
    move = quick(position)
    while time.process_time() < end:
        pass
    return move
"""


def player_after(lesson, borrowing=()):
    """The file of a reader who has given our answer to every part, up to this lesson."""
    source = starter()
    for number in [5, *range(7, lesson + 1)]:
        if number > 5:
            given = later_code.given_at(number) - {"main"}
            source = Program(source, FILE_NAME, []).grown(number, also=given).source
        for name, part in parts(number).items():
            old = last_binding(statements_in(source), name)
            if old and name not in borrowing and (number == 5 or part.lesson == number):
                source = spliced(source, old.lines, f"\n{solution_source(part)}\n")
    return Program(source, FILE_NAME, []).grown(lesson).source


def with_values(code):
    return player_files() | {FILE_NAME: code} if VALUES_NAME in code else {FILE_NAME: code}


def mixed_class(size=60, *, all_compile=False):
    """A Moodle download, by the names of its files. The first two students have one name."""
    lessons = (8, 10, 11, 12, 13, 14) if all_compile else (5, 10, 5, 8, 11, 7, 13, 5, 9, 12, 14)
    usual = [player_files(), *(with_values(player_after(lesson)) for lesson in lessons)]
    slow = player_after(10 if all_compile else 5) + USES_ITS_TIME
    odd = [starter(), CALLS_EQUITY, HANGS, CRASHES, slow, starter(), HANGS, slow, starter()]
    entries = list(islice(cycle(usual), size - min(size // 3, len(odd))))
    entries += [with_values(code) for code in odd[: size - len(entries)]]
    return {
        f"Student {max(number, 1):02}_{100 + number}_assignsubmission_file/{name}": content
        for number, files in enumerate(entries)
        for name, content in files.items()
    }
