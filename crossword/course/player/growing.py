"""Making room in the reader's file for a later lesson, and putting back what the file needs."""

from collections.abc import Iterable
from itertools import count, takewhile

from crossword.course.checking.exercise import DOORS, FIRST_LATER_LESSON
from crossword.course.player import later_code
from crossword.course.player.parts import (
    BORROW_IMPORT,
    brought_by,
    first_version,
    is_placeholder,
    needs,
    parts,
    placeholder,
    starter,
)
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    read_by,
    spliced,
    statements_in,
)

_ENDING = {"strategy", "main", "__name__"}


def new_lessons(statements: list[Statement], lesson: int) -> range:
    """The later lessons, up to this one, that a file has no code for yet."""
    return range(max(later_code.lesson_reached(statements) + 1, FIRST_LATER_LESSON), lesson + 1)


def names_to_change(source: str, lesson: int) -> dict[str, str]:
    """A new name for each of the reader's helpers that has a name which new lessons need."""
    statements = statements_in(source)
    if not (lessons := new_lessons(statements, lesson)):
        return {}
    known = {*later_code.code_at(lessons.start - 1), *_ENDING}
    wanted = bound_by(e for n in lessons for e in later_code.added_in(n, with_drafts=n == lesson))
    lines = [one for each in statements for one in each.one_import_each()]
    for name, ours in later_code.imports().items():
        wanted |= {name for each in lines if name in each.binds and each.text != ours.text}
    used = bound_by(statements) | read_by(statements)
    return {
        name: next(new for number in count(2) if (new := f"{name}_{number}") not in used)
        for name in sorted((wanted - known) & bound_by(statements))
    }


def grown(source: str, lesson: int, renamed: dict[str, str]) -> str:
    """The file with a section for each new lesson: its given code, and its parts borrowed."""
    lessons = new_lessons(statements_in(source), lesson)
    for each in reversed(statements_in(source)):
        source = spliced(source, each.lines, each.renamed(renamed).text)
    for number in lessons:
        section = []
        for new in later_code.added_in(number, with_drafts=number == lesson):
            old = next((e for e in statements_in(source) if e.binds & new.binds), None)
            if old is None:
                section += [] if "main" in new.binds else [new]
            elif old.text in later_code.our_texts(number) or old.text in starter():
                source = spliced(source, old.lines, new.text)  # it was ours, and is out of date
        texts = [later_code.heading(number), *(each.text for each in section)]
        source = _before_the_ending(source, "\n\n\n".join(texts))
    return source


def with_all_it_needs(source: str, lesson: int, also: Iterable[str] = ()) -> str:
    """The file with whatever it calls and lacks, and these names too: borrowed, or as given."""
    source, early, later = source.rstrip("\n") + "\n", list(parts()), later_code.code_at(lesson)
    while True:
        statements = statements_in(source)
        missing = {*also, *names_needed(statements)} - bound_by(statements)
        if name := next((each for each in early if each in missing), None):
            end = line_after(statements, set(early[: early.index(name)]))
            source = spliced(source, range(end, end), f"\n\n{placeholder(name)}")
        elif name := next((each for each in [*later, *DOORS] if each in missing), None):
            text = later[name].text if name in later else placeholder(name)
            source = _before_the_ending(source, text, users_of=name)
        else:
            known = later_code.imports() if later else {}
            return with_imports(source, [known[each] for each in known if each in missing])


def names_needed(statements: list[Statement]) -> set[str]:
    """The names that this code reads, and those that the parts which it borrows do."""
    borrowed = (first_version(name) for name in bound_by(filter(is_placeholder, statements)))
    return read_by(statements).union(*(needs(e) - brought_by(e) for e in borrowed if e))


def _before_the_ending(source: str, text: str, users_of: str = "") -> str:
    """The source with this text above `strategy` and `main`, and above any line that needs it."""
    statements = statements_in(source)
    ending = takewhile(_is_in_the_ending, reversed(statements))
    users = (each for each in statements if users_of in each.names.reads_now)
    if (start := min((each.lines.start for each in [*ending, *users]), default=None)) is None:
        return f"{source.rstrip()}\n\n\n{text}\n"
    return spliced(source, range(start, start), f"{text}\n\n")


def _is_in_the_ending(statement: Statement) -> bool:
    return not _ENDING.isdisjoint(statement.binds or statement.names.reads_now)


def with_imports(source: str, code: list[Statement]) -> str:
    """The source with the imports among this code, and with `borrow` only if it borrows."""
    statements = statements_in(source)
    if any(map(is_placeholder, statements)):
        code = [*code, *statements_in(BORROW_IMPORT)]
    elif "borrow" not in read_by(statements):
        source = source.replace(f"\n{BORROW_IMPORT}\n", "\n", 1)
    for new in (each for each in code if each.is_import):
        statements = statements_in(source)
        if new.text not in {one.text for each in statements for one in each.one_import_each()}:
            end = _end_of_heading(statements, with_imports="__future__" not in new.text)
            source = spliced(source, range(end, end), new.text)
    return source


def line_after(statements: list[Statement], names: set[str]) -> int:
    """The line after the last that sets one of these names."""
    ends = (each.lines.stop for each in statements if each.binds & names)
    return max([*ends, _end_of_heading(statements)])


def _end_of_heading(statements: list[Statement], *, with_imports: bool = True) -> int:
    """The line after the docstring and the imports at the top of the file."""
    end = 0
    for each in statements:
        if not (each.binds == {"__doc__"} or (with_imports and each.is_import)):
            break
        end = each.lines.stop
    return end
