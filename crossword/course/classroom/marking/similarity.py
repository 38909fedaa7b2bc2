"""The page of students whose answers are alike. It names them, and has no part in any mark.

copydetect reduces code to its tokens, without names or comments, and takes a fingerprint of each
short run of them. Those of the code that the course gave are dropped. Evidence is in bits, so
each one halves the chance of a coincidence, and it is of two kinds:

- The same answer, which few others gave. Any one short answer may be the same by chance, but a
  whole notebook of them is not.
- Many shared fingerprints, which few others have. This finds a long answer that was edited.
"""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import combinations
from math import comb, log, log2
from typing import NamedTuple
from warnings import catch_warnings

from copydetect import CodeFingerprint, compare_files

from crossword.course.classroom.assignment import Assignment
from crossword.course.classroom.documents import page
from crossword.course.classroom.editions.handout import handout
from crossword.course.classroom.marking.grades import Grade, Mark
from crossword.course.classroom.marking.reading import work_in
from crossword.course.classroom.notebooks import Notebook, our_lessons, source
from crossword.course.exercises import LAST_LESSON, all_exercises
from crossword.course.player.later_code import our_texts
from crossword.course.player.parts import is_placeholder, starter
from crossword.course.solutions import solution_source
from crossword.course.student_code.dependencies import needed_by
from crossword.course.student_code.statements import (
    functions_in,
    joined,
    statements_in_cell,
)
from crossword.display import palette
from crossword.errors import CrosswordError, plural

RUN = 25  # characters in a fingerprint, where a name counts as one. It is copydetect's default
LEAST_SHARE = 0.6  # of an answer's own code, for two answers to be alike
FINGERPRINTS_IN_A_BIT = 20  # if only two students have them
SPARE_BITS = 5  # that a pair needs, beyond what the number of pairs in the class would explain
MOST_CODE, MOST_STATEMENTS = 200_000, 1000  # in a file. The finished player has a fifth of each
MOST_SHOWN = 100  # pairs with their code. The rest are only listed
_STYLE = f"""
body {{ max-width: 90em }}
p {{ max-width: 46em }}
.private {{ border-left: 5px solid {palette.BAD}; background: {palette.PAPER}; padding: .4em .8em }}
table {{ border-collapse: collapse }}
th, td {{ text-align: left; padding: .2em .8em .2em 0; border-bottom: 1px solid {palette.RULE} }}
th {{ overflow-wrap: normal }}
h2 {{ margin-top: 2em; border-bottom: 2px solid }}
.sides {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(18em, 1fr)); gap: 1em }}
pre {{ margin: .3em 0; padding: .5em; background: {palette.PAPER}; overflow-x: auto;
  font-size: .85em }}
mark {{ background: {palette.HIGHLIGHT}; color: inherit }}
"""


@dataclass(frozen=True, eq=False)
class Answer:
    """One student's answer to one exercise, with its helpers."""

    student: str
    label: str
    mark: Mark
    text: str
    own: frozenset[int]  # its fingerprints, without those of what was given


class Match(NamedTuple):
    """Two answers that are alike."""

    one: Answer
    other: Answer
    share: float
    evidence: float


class Pair(NamedTuple):
    """Two students, and their alike answers."""

    students: tuple[str, str]
    matches: list[Match]

    @property
    def evidence(self) -> float:
        """How much code they share, and how rare that is."""
        return sum(each.evidence for each in self.matches)


def similarity_page(pairs: list[Pair], left_out: list[str]) -> bytes:
    """The page that shows what `alike_pairs` found."""
    parts = [
        '<p class="private"><b>For the teacher only: this page names students.</b> Alike is not '
        "proof of copying, and no mark was changed. Read the code, and ask them.</p>"
    ]
    if pairs:
        parts.append(
            f"<p>{plural(len(pairs), 'pair')}, with the strongest evidence first. Names, comments "
            f"and layout are ignored, and so is the code that the course gave. Evidence grows with "
            f"the code that they share, and with how rare it is in this class.</p>"
        )
        parts += [_table(pairs), *(_section(n, p) for n, p in enumerate(pairs[:MOST_SHOWN], 1))]
    else:
        parts.append("<p>No two students' answers are unusually alike.</p>")
    if left_out:
        parts.append("<h2>Not compared</h2>")
        parts += [f"<p>{escape(each)}</p>" for each in left_out]
    return page("Answers that are alike", "\n".join(parts), _STYLE)


def alike_pairs(
    grades: Iterable[Grade], assignments: Sequence[Assignment] = ()
) -> tuple[list[Pair], list[str]]:
    """The pairs, strongest first, and what to say of each file that could not be compared.

    This reads the files, so the submissions must still be open.
    """
    with catch_warnings(action="ignore"):  # these were given when the handout was written
        handed_out = [text for each in assignments for text in _code_in(handout(each))]
    texts, hashes = _given(tuple(handed_out))
    course_texts, course_hashes = _given(_courses_code())
    given_texts, given = texts | course_texts, hashes | course_hashes
    own_part = cache(lambda essence: frozenset(_fingerprints(essence).hashes - given))
    answers, left_out = defaultdict[str, list[Answer]](list), []
    for grade in sorted(grades, key=lambda grade: grade.student):
        for mark in grade.marks:
            try:
                for label, text, essence in _answers_in(mark, grade.tasks, given_texts):
                    answer = Answer(grade.student, label, mark, text, own_part(essence))
                    answers[label].append(answer)
            except CrosswordError as error:
                left_out.append(f"{mark.file.name}: {error}")
    best = defaultdict[tuple[str, str], dict[str, Match]](dict)
    for label, own in answers.items():
        for match in sorted(_matches(own), key=lambda match: match.evidence):
            best[match.one.student, match.other.student][label] = match
    in_class = len({each.student for own in answers.values() for each in own})
    least = log2(comb(in_class, 2) or 1) + SPARE_BITS
    pairs = [Pair(students, list(matches.values())) for students, matches in best.items()]
    pairs = [pair for pair in pairs if pair.evidence >= least]
    return sorted(pairs, key=lambda pair: (-round(pair.evidence), pair.students)), left_out


def _fingerprints(text: str) -> CodeFingerprint:
    """Of every run, and not a sample, since answers are short."""
    return CodeFingerprint("answer.py", RUN, 1, language="python", fp=io.StringIO(text))


def _code_in(notebook: Notebook) -> Iterator[str]:
    """Its code cells, and the code in its prose and its hints."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            yield source(cell)
        else:
            quoted = re.findall(r"(?s)```\w*\n(.*?)```|`([^`\n]{25,})`", source(cell))
            yield from map("".join, quoted)


@cache
def _courses_code() -> tuple[str, ...]:
    """All that a student can read. That includes our solutions, which a check shows."""
    lessons = (text for lesson in our_lessons().values() for text in _code_in(lesson))
    solutions = map(solution_source, all_exercises().values())
    return (*lessons, starter(), *our_texts(LAST_LESSON), *solutions)


@cache
def _given(code: tuple[str, ...]) -> tuple[set[str], set[int]]:
    """The text of each statement in this code, and all their fingerprints."""
    statements = {each.text: each for text in code for each in statements_in_cell(text)}
    essences = {each.essence() for each in statements.values()}
    essences |= {text for text in code if not statements_in_cell(text)}  # as a hint's may be
    return set(statements), {each for text in essences for each in _fingerprints(text).hashes}


def _answers_in(
    mark: Mark, labels: Collection[str], given: Collection[str]
) -> Iterator[tuple[str, str, str]]:
    """Each answer's label, text and essence. A helper goes with the first answer that needs it."""
    if mark.status == "wrong lesson" or not mark.results or not (work := work_in(mark.file)):
        return
    if sum(map(len, work.cells)) > MOST_CODE or len(work.statements) > MOST_STATEMENTS:
        raise CrosswordError(
            f"it has more than {MOST_CODE:,} characters of code, or {MOST_STATEMENTS:,} statements"
        )
    own = [e for e in work.statements if not (e.is_import or e.is_stub or is_placeholder(e))]
    own = [each for each in own if each.text not in given]
    names = {label: label.partition(" ")[0] for label in mark.results}
    broken = [cell for cell in work.cells if functions_in(cell) and not statements_in_cell(cell)]
    for label in (each for each in names if each in labels):
        if needed := needed_by([names[label]], own, given=names.values()):
            own = [each for each in own if each not in needed]
            yield label, joined(needed), "\n".join(each.essence() for each in needed)
        elif cells := [cell for cell in broken if names[label] in functions_in(cell)]:
            yield label, cells[-1], cells[-1]


def _matches(answers: list[Answer]) -> Iterator[Match]:
    """The alike answers to one exercise. An index of fingerprints saves trying every pair."""
    holders, same = defaultdict[int, list[int]](list), defaultdict[frozenset[int], list[int]](list)
    for number, answer in enumerate(answers):
        if answer.own:
            same[answer.own].append(number)
        for each in answer.own:
            holders[each].append(number)

    def students(numbers: Iterable[int]) -> int:
        return len({answers[n].student for n in numbers})

    in_class, evidence = students(range(len(answers))), defaultdict[tuple[int, int], float](float)
    bits = [
        (numbers, count * _rarity(students(numbers), in_class) / FINGERPRINTS_IN_A_BIT)
        for numbers, count in Counter(map(tuple, holders.values())).items()
    ]
    for group in same.values():
        if others := students(group) - 1:
            bits.append((tuple(group), log2((in_class - 1) / others)))
    for numbers, amount in bits:
        for both in combinations(numbers, 2) if amount else ():
            evidence[both] += amount
    for (first, second), amount in evidence.items():
        one, other = answers[first], answers[second]
        share = len(one.own & other.own) / min(len(one.own), len(other.own))
        if share >= LEAST_SHARE and one.mark.file.student != other.mark.file.student:
            yield Match(one, other, share, amount)


def _rarity(students: int, in_class: int) -> float:
    """From 1 for code that only two students have, to 0 for what a good part of the class has."""
    common = min(8 + in_class / 5, 50)
    return max(0, 1 - log(students - 1) / log(common)) if students > 1 else 0


def _table(pairs: list[Pair]) -> str:
    rows = ["<table><tr><th>Pair</th><th colspan=2>Students</th><th>Evidence</th><th>Answers</th>"]
    for number, pair in enumerate(pairs, 1):
        link = f'<a href="#p{number}">{number}</a>' if number <= MOST_SHOWN else number
        labels = ", ".join(each.one.label for each in pair.matches)
        cells = [link, *map(escape, pair.students), f"{pair.evidence:,.0f}", escape(labels)]
        rows.append("<tr>" + "".join(f"<td>{each}</td>" for each in cells))
    more = f"<p>The code is shown for the first {MOST_SHOWN}.</p>" * (len(pairs) > MOST_SHOWN)
    return "\n".join([*rows, "</table>", more])


def _section(number: int, pair: Pair) -> str:
    parts = [f'<h2 id="p{number}">{number}. {escape(" and ".join(pair.students))}</h2>']
    for one, other, share, _ in pair.matches:
        typed = [_fingerprints(re.sub(r"\r\n?", "\n", each.text).strip()) for each in (one, other)]
        sides = map(_side, (one, other), typed, compare_files(*typed)[2])
        parts.append(f"<h3>{escape(one.label)}: {share:.0%} alike</h3>")
        parts.append(f'<div class="sides">{"".join(sides)}</div>')
    return "\n".join(parts)


def _side(answer: Answer, typed: CodeFingerprint, spans: Sequence[Sequence[int]]) -> str:
    """An answer as it was typed, with a highlight on each line that has shared code."""
    lines, end, shared = [], 0, list(zip(*spans, strict=True))
    for line in typed.raw_code.split("\n"):
        start, end = end, end + len(line) + 1
        first = start + len(line) - len(line.lstrip())
        is_code = line.strip() and not line.lstrip().startswith("#")
        is_shared = is_code and any(a < end - 1 and first < b for a, b in shared)
        lines.append(f"<mark>{escape(line)}</mark>" if is_shared else escape(line))
    code = "\n".join(lines).expandtabs(4)
    return f"<div><small>{escape(answer.mark.file.name)}</small><pre>{code}</pre></div>"
