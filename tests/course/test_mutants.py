"""Each check catches every mutant of its solution, but for those listed as still right.

`equivalent_mutants/` has a file for each lesson, with the reason why each of those is right.
"""

import math
import tomllib
from pathlib import Path

import pytest

from crossword.course.checking import judging, watch
from crossword.course.exercises import all_exercises
from tests.course.mutation import mutants
from tests.support import one_in

MOST_MUTANTS = 40  # of one solution in one run. The sample rotates with the commit


def listed(exercise):
    path = Path(__file__).with_name("equivalent_mutants") / f"lesson{exercise.lesson:02}.toml"
    return tomllib.loads(path.read_text("utf-8")).get(exercise.name, {}) if path.exists() else {}


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise",
    all_exercises().values(),
    ids=lambda each: f"lesson{each.lesson:02}-{each.name}",
)
def test_every_mutant_that_changes_behaviour_is_caught(exercise, monkeypatch):
    monkeypatch.setattr(judging, "ALL_CASES", math.inf)
    equivalent, all_mutants = listed(exercise), mutants(exercise)
    assert equivalent.keys() <= all_mutants.keys()
    chosen = one_in(math.ceil(len(all_mutants) / MOST_MUTANTS), list(all_mutants))
    survivors = []
    for label, mutant in ((label, all_mutants[label]) for label in chosen):
        # An endless mutant uses up its whole limit, so only those that should pass get a wide one.
        lines, seconds = (100_000_000, 30) if label in equivalent else (3_000_000, 2)
        monkeypatch.setattr(watch, "LINES", lines)
        monkeypatch.setattr(watch, "CPU_SECONDS", seconds)
        if not isinstance(judging.first_failure(exercise, mutant), judging.Failure):
            survivors.append(label)
    assert len(all_mutants) >= 2
    assert sorted(survivors) == sorted(equivalent.keys() & chosen), "\n".join(
        ["Survivors:", *survivors]
    )
