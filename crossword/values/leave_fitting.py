"""From a tally of racks to the terms of leave values.

A leave is worth the mean equity of the racks that hold it, less the mean of all racks. Sizes are
fitted in turn. A collection's term is whatever its mean has that its smaller terms don't explain,
pulled towards 0 when it was seen only a few times, and dropped if it could well be noise. All of
it is integer arithmetic, so every machine learns the same values.
"""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from crossword import engine, multisets
from crossword.core.alphabet import BLANK
from crossword.core.rules import Rules
from crossword.engine import POINT, Numbers
from crossword.files import FilePath
from crossword.values.checkpoints import CheckpointFile

PRIOR_RACKS = 200  # as if each term had also been seen this often to be 0
RACK_DEVIATION = 22 * POINT  # roughly, of one rack's equity
STANDARD_ERRORS = 2  # how far from 0 a term of three tiles or more must be
SMALLEST_TERM = POINT // 5  # below which such a term is not worth storing


def fit_terms(tiles: str, tally: Numbers, largest: int) -> dict[str, int]:
    """The terms of up to `largest` of these kinds of tile, in hundredths of a point."""
    kinds, (counts, totals), found = len(tiles), tally.T, {}
    terms, mean_rack = np.zeros(len(tally), np.int32), totals[0] // max(1, counts[0])
    for size in range(1, largest + 1):
        rows = multisets.every(kinds, size)
        rows = rows[counts[multisets.numbers(kinds, rows)] > 0]
        count, total = tally[numbers := multisets.numbers(kinds, rows)].T
        explained = np.full(len(rows), mean_rack)
        for smaller in range(1, size):
            for columns in combinations(range(size), smaller):
                explained += terms[multisets.numbers(kinds, rows[:, columns])]
        term = (total - count * explained) // (count + PRIOR_RACKS)
        clear = term * term >= (STANDARD_ERRORS * RACK_DEVIATION) ** 2 // count
        keep = (term != 0) if size <= 2 else clear & (abs(term) >= SMALLEST_TERM)
        terms[numbers[keep]] = term[keep]
        for row, value in zip(rows[keep].tolist(), term[keep].tolist(), strict=True):
            found["".join(map(tiles.__getitem__, row))] = value
    return found


class Checkpoint:
    """The terms that the last generation learned, and this generation's tally so far."""

    def __init__(self, rules: Rules, largest: int, run: object, path: FilePath | None) -> None:
        self._letters, self._largest = rules.alphabet.letters, largest
        self._file = CheckpointFile(path, rules.fingerprint, largest, run)
        self._tally = np.zeros((multisets.count(len(self._letters) + 1, largest), 2), np.int64)
        self._start(0, {})
        if not self._file.resume(self._take):
            self.save()  # a path that can't be written is refused before any work is done

    @property
    def racks_done(self) -> int:
        """How many racks this generation has tried: all of them hold the empty leave."""
        return int(self._tally[0, 0])

    def add(self, samples: engine.Numbers) -> None:
        """Count some racks and their equities."""
        engine.tally_racks(self.valuation, samples, self._tally)
        if self._file.is_due:
            self.save()

    def finish_generation(self) -> None:
        """Fit the terms to the tally, start the next generation's, and save."""
        terms = fit_terms(self._letters + BLANK, self._tally, self._largest)
        self._start(self.generation + 1, terms)
        self._tally[:] = 0
        self.save()

    def save(self) -> None:
        """Write the file, if there is to be one."""
        seen = np.flatnonzero(self._tally[:, 0])
        self._file.save(self.generation, self.valuation.terms, seen=seen, tally=self._tally[seen])

    def _start(self, generation: int, terms: dict[str, int]) -> None:
        # There is no tracking, because the racks come from the whole set.
        self.generation, self.valuation = generation, engine.Valuation(self._letters, terms, False)

    def _take(self, facts: list[Any], saved: Mapping[str, engine.Numbers]) -> None:
        self._tally[saved["seen"]] = saved["tally"]
        self._start(*facts)
