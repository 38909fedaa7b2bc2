"""The page that sums up a class, for a projector. It names no student.

A student's process names its failing case by numbers, and the case is made and drawn again here.
All that the page takes from that process is the text of a wrong answer.
"""

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape

from crossword.core.rules import Rules
from crossword.course.checking.attempt import called
from crossword.course.checking.cases import Case, Choices, made
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Exercise
from crossword.course.checking.judging import picture_of
from crossword.course.checking.tests_first import LineUp
from crossword.course.classroom.documents import page
from crossword.course.classroom.marking.grades import NO_ATTEMPT, Grade, Mark, Result
from crossword.course.exercises import all_exercises
from crossword.display import palette
from crossword.display.html import markup
from crossword.errors import plural

MOST_SHOWN = 3  # cases for an exercise, and wrong answers for a case
_MOST_MADE = 30  # for an exercise, since a later lesson's case takes a while to make
_LONGEST_ANSWER = 300
# Why an answer failed, if not on a case: by what its message has, or else by its verdict.
_BY_MESSAGE = {
    "its cell has a syntax error": "A syntax error",
    "It never ran": "An error in its cell",
    "crashed Python": "It crashed Python",
    "it is not compiled": "Right, but not compiled",
    "Numba can't compile it": "Right, but Numba can't compile it",
    "It is right as plain Python": "Right as plain Python, but not once compiled",
    "The fault is in the tests themselves": "The tests themselves have a fault",
}
_BY_VERDICT = {
    "too slow": "Too slow, or it never finished",
    "not yours yet": "It leaves the work to the package",
    "not tried yet": "Not tried",
    "missing": "No answer found",
    "not reached": "Marking did not reach it",
}
_ANOTHER_CASE = "Failed on some other case"
_STYLE = f"""
body {{ font-size: clamp(16px, 1.8vw, 36px); max-width: 52em; margin-top: .6em; line-height: 1.3 }}
h1, h2, p {{ margin: .4em 0 }}
a {{ color: inherit }}
section {{ margin-top: 3em }}
h2 {{ border-bottom: 3px solid }}
h2 small {{ float: right; font-weight: normal; margin-top: .15em }}
.rates {{ width: 100%; border-collapse: collapse; overflow-wrap: normal }}
.rates :is(th, td) {{ padding: .15em .4em; text-align: right }}
.rates tr > :first-child {{ text-align: left; overflow-wrap: anywhere }}
.rates tr + tr {{ border-top: 1px solid {palette.RULE} }}
.bar {{ width: 40% }}
.bar div {{ height: .9em; background: {palette.RULE} }}
.bar div div {{ background: {palette.GOOD} }}
article {{ display: flex; flex-wrap: wrap; gap: .5em 1.2em; break-inside: avoid;
  background: {palette.PAPER}; margin: .7em 0; padding: .6em .8em }}
.picture {{ font-size: 14px; max-width: 100%; overflow-x: auto }}
@media (min-width: 1000px) {{ .picture {{ zoom: 1.3 }} }}
@media (min-width: 1600px) {{ .picture {{ zoom: 1.9 }} }}
.words {{ flex: 1 1 17em }}
pre {{ margin: .3em 0; white-space: pre-wrap; font-size: .9em }}
.right, .wrong {{ border-left: .3em solid {palette.BAD}; padding-left: .5em; margin: .5em 0 }}
.right {{ border-color: {palette.GOOD} }}
"""


@dataclass
class _Failed:
    """One case, how many students failed on it, and how."""

    case: Case
    students: int = 0
    answers: Counter[str] = field(default_factory=Counter)


def summary_page(grades: Iterable[Grade], added: Mapping[str, Exercise]) -> bytes:
    """Each exercise's pass rate, and its commonest failures. `added` has the teacher's own."""
    exercises = all_exercises() | dict(added)
    with_work = [each for each in grades if any(map(_was_run, each.marks))]
    results: dict[str, list[tuple[str, Result]]] = {}
    for grade in with_work:
        for label, result in grade.results.items():
            results.setdefault(label, []).append((grade.student, result))
    if not results:
        return page("How the class did", "<p>No work was marked.</p>")
    extras = {label for label, task in with_work[0].tasks.items() if task.is_extra}
    rows, sections = [], []
    for number, (label, own) in enumerate(results.items(), 1):
        failed = [(name, result) for name, result in own if result.verdict != "correct"]
        passed, title = len(own) - len(failed), escape(label) + " (extra)" * (label in extras)
        untried = sum(result.verdict in NO_ATTEMPT for _, result in failed)
        if wrong := len(failed) - untried:
            heading = f"<h2>{title} <small>{passed} of {len(own)} passed</small></h2>"
            body = _failures(exercises[label], failed)
            sections.append((wrong, f'<section id="e{number}">{heading}{body}</section>'))
            title = f'<a href="#e{number}">{title}</a>'
        rate = f"{100 * passed // len(own)}%"  # rounded down, so that 100% is everyone
        bar = f'<td class="bar"><div><div style="width:{rate}"></div></div></td>'
        counts = "".join(f"<td>{each}</td>" for each in (f"<b>{rate}</b>", passed, wrong, untried))
        rows.append(f'<tr><th scope="row">{title}</th>{bar}{counts}</tr>')
    names = "".join(f"<th>{each}</th>" for each in ("Passed", "Failed", "No answer"))
    parts = [
        f"<p>{plural(len(with_work), 'student')} handed in work.</p>",
        f'<table class="rates"><tr><th>Exercise</th><th colspan="2">Pass rate</th>{names}</tr>',
        *rows,
        "</table>",
        *(section for _, section in sorted(sections, key=lambda each: -each[0])),
    ]
    return page("How the class did", "\n".join(parts), _STYLE)


def _was_run(mark: Mark) -> bool:
    return bool(mark.results) and mark.status != "wrong lesson"


def _failures(exercise: Exercise, failed: list[tuple[str, Result]]) -> str:
    """The commonest cases, and then a count of every other way to fail."""
    sources = Counter(result.failure[0] for _, result in failed if result.failure)
    found = {source: _case(exercise, source) for source, _ in sources.most_common(_MOST_MADE)}
    cases: dict[tuple[str, str], _Failed] = {}  # by how they look: many choices make one case
    others = Counter[str]()
    for student, result in failed:
        if result.failure and (drawn := found.get(result.failure[0])):
            each = cases.setdefault(drawn[1:], _Failed(drawn[0]))
            each.students += 1
            each.answers[_wrong_answer(exercise, result.failure[1], student)] += 1
        else:
            others.update(_reasons(exercise, result))
    ranked = sorted(cases.items(), key=lambda item: (-item[1].students, len("".join(item[0]))))
    others[_ANOTHER_CASE] += sum(each.students for _, each in ranked[MOST_SHOWN:])
    shown = [_article(exercise, *looks, each) for looks, each in ranked[:MOST_SHOWN]]
    lines = [
        f"<li><b>{plural(count, 'student')}:</b> {escape(reason)}</li>"
        for reason, count in (+others).most_common()
    ]
    return "".join(shown) + (f"<ul>{''.join(lines)}</ul>" if lines else "")


def _case(exercise: Exercise, source: int | Choices) -> tuple[Case, str, str] | None:
    """A case, its call as text, and its picture as markup."""
    with suppress(Exception):  # the numbers may name no case, and a teacher's code may raise
        if isinstance(source, int):
            case = list(exercise.cases())[source]
        else:
            _, case = made(exercise.generate, source)  # type: ignore[arg-type]
        call = f"{exercise.name}({', '.join(map(describe, case))})"
        picture = picture_of(exercise, case)
        return case, call, _rack_in(exercise, case) if picture is None else markup(picture)
    return None


def _rack_in(exercise: Exercise, case: Case) -> str:
    """The argument called `rack` as tiles, if it is made of them."""
    names = inspect.signature(exercise.solution).parameters
    rack = dict(zip(names, case, strict=False)).get("rack")
    if not (isinstance(rack, str) and re.fullmatch(r"[A-Z?]{1,15}", rack)):
        return ""
    return f"<div style='zoom:1.4'>{markup(Rules.load().tiles.draw(rack))}</div>"


def _wrong_answer(exercise: Exercise, fault: str, student: str) -> str:
    """What an answer did, without what it printed, its lines of code or its errors' own words."""
    text = re.split(r"\n(?:It printed:|at line \d)", fault)[0]
    if error := re.match(r"raised \w+|was still", text):
        text = "was too slow" if error[0] == "was still" else error[0]
    if not exercise.judge:  # the right answer is shown already
        text = re.sub(r"\nbut should return .*", "", text)
    text = text if len(text) <= _LONGEST_ANSWER else f"{text[:_LONGEST_ANSWER]}…"
    return "" if _words(student) & _words(text) else text


def _words(text: str) -> set[str]:
    """Those that could be a name or an ID."""
    return set(re.findall(r"[^\W\d_]{2,}|\d{4,}", text.casefold()))


def _reasons(exercise: Exercise, result: Result) -> list[str]:
    """Why an answer failed, in our own words. Tests can miss several of our bugs."""
    if missed := set(re.findall(r"(?m)^✗\s(\d\d?)\sslipped by", result.message)):
        bugs = [b for case in exercise.cases() if isinstance(case[0], LineUp) for b in case[0].bugs]
        return [f"Missed a bug. {b.fault}" for n, b in enumerate(bugs, 1) if str(n) in missed]
    said = (reason for words, reason in _BY_MESSAGE.items() if words in result.message)
    return [_BY_VERDICT.get(result.verdict) or next(said, _ANOTHER_CASE)]


def _article(exercise: Exercise, call: str, picture: str, failed: _Failed) -> str:
    lines = [f"<b>{plural(failed.students, 'student')} failed on</b><pre>{escape(call)}</pre>"]
    # What such a judge is given is no answer, but a record of a run. Its words say what is right.
    if not (exercise.judge and exercise.run):
        with suppress(Exception):
            right = escape(describe(called(exercise.solution, failed.case, exercise.run)))
            heading = "One right answer" if exercise.judge else "The right answer"
            lines.append(f'<div class="right"><b>✓ {heading}</b><pre>{right}</pre></div>')
    answers = [(text, count) for text, count in failed.answers.most_common() if text][:MOST_SHOWN]
    for text, count in answers:
        heading = f"<b>✗ {plural(count, 'answer')}</b>"
        lines.append(f'<div class="wrong">{heading}<pre>{escape(text)}</pre></div>')
    if rest := failed.students - sum(count for _, count in answers):
        lines.append(f"<p>{plural(rest, 'other answer')}</p>")
    drawn = f'<div class="picture">{picture}</div>' if picture else ""
    return f'<article>{drawn}<div class="words">{"".join(lines)}</div></article>'
