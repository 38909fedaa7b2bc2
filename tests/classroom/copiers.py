"""A class in which we know who copied. `python -m tests.classroom.copiers` scores the search."""

import ast
import re
from itertools import combinations
from random import Random

from crossword.course.classroom.assignment import our_assignment
from crossword.course.classroom.marking.grades import Grade, Mark, Result
from crossword.course.classroom.marking.similarity import alike_pairs
from crossword.course.classroom.submissions import Submission
from tests.classroom.students import notebook
from tests.course.readers import other_form, solution
from tests.support import ROOT

STYLES = {}
for block in (ROOT / "tests/samples/styles.txt").read_text("utf-8").split("\n=== ")[1:]:
    STYLES.setdefault(block.split("\n")[0], []).append(block.partition("\n")[2].strip())


def honest(label, chance):
    """An answer of one's own. Of any options, the earlier are the likelier."""

    def one_of(options):
        return chance.choices(options, [1 / (n + 1) for n in range(len(options))])[0]

    if label not in STYLES:
        return None
    text = solution(label) if chance.random() < 0.1 else one_of(STYLES[label])
    while "«" in text:
        text = re.sub(r"«([^«»]*)»", lambda found: one_of(found[1].split("¦")), text)
    return text


def disguised(text):
    """The same code with other variables, comments, docstrings, quotes and layout."""
    if text is None:
        return None
    nodes = list(ast.walk(tree := ast.parse(text)))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in own:
            node.id = f"my_{node.id}"
        elif isinstance(node, ast.arg):
            node.arg = f"my_{node.arg}"
        elif isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.Expr(ast.Constant("All my own work.")))
    return re.sub(r"(?m)^( +)(for|return) ", r"\1# the next step\n\1\2 ", ast.unparse(tree))


def graded(student, files, lesson):
    """A grade as the marker would give it, but with nothing run."""
    tasks = our_assignment(lesson).tasks
    results, marks = dict.fromkeys(tasks, Result("correct")), []
    for name, text in files.items():
        file = Submission(f"{student}/{name}", text.encode, student=student)
        marks.append(Mark(file, "marked", (lesson,), results, tasks=tasks))
    return Grade(student, marks, tasks)


def class_of(size, lesson, seed):
    """The grades, and by kind of copying, the pairs who share work."""
    chance, labels = Random(seed), list(our_assignment(lesson).tasks)
    work = {f"s{n:03}": {each: honest(each, chance) for each in labels} for n in range(size)}
    names = iter(work)
    ring = [next(names) for _ in range(4)]
    own, whole, one = ([next(names), next(names)] for _ in range(3))
    work[own[0]] = {each: other_form(each) for each in labels}
    for first, *rest in (ring, own, whole):
        work |= {name: {k: disguised(v) for k, v in work[first].items()} for name in rest}
    longest = max(labels, key=lambda each: len(work[one[0]][each] or ""))
    work[one[1]][longest] = disguised(work[one[0]][longest])
    groups = {"unusual work": own, "ordinary work": whole, "a ring of 4": ring, "one answer": one}
    files = {name: notebook(*filter(None, answers.values())) for name, answers in work.items()}
    grades = [graded(name, {"work.ipynb": text}, lesson) for name, text in files.items()]
    return grades, {kind: set(combinations(group, 2)) for kind, group in groups.items()}


def main():
    for size, seeds in (12, 5), (60, 5), (500, 1):
        for lesson in 1, 4, 12:
            hits, alarms = {}, 0
            for seed in range(seeds):
                grades, copies = class_of(size, lesson, seed)
                found = {pair.students for pair in alike_pairs(grades)[0]}
                alarms += len(found.difference(*copies.values()))
                for kind, pairs in copies.items():
                    hits.setdefault(kind, []).extend(pair in found for pair in pairs)
            said = ", ".join(f"{kind} {sum(each)}/{len(each)}" for kind, each in hits.items())
            print(f"{seeds} x {size} students, lesson {lesson}: {said}; false alarms {alarms}")


if __name__ == "__main__":
    main()
