"""Learning leave values by self-play.

What a rack is worth depends on the leaves that it can keep, so the learning goes in generations:
each plays with the values that the one before it learned, and is twice as long.
"""

from functools import partial
from typing import Any

from crossword import engine
from crossword.core.rules import RulesLike
from crossword.errors import whole_number
from crossword.files import FilePath
from crossword.game.bag import deal_seed
from crossword.game.game import Game
from crossword.notices import progress
from crossword.values.leaves import Leaves, from_hundredths
from crossword.workers import open_pool

DEFAULT_RACKS = 4_000_000
GENERATION_SHARES = (1, 1, 2, 4, 8, 16)
_RACKS_IN_A_JOB = 5000
_TRAINING_STREAM = 0x747261696E  # keeps its deals apart from those of a match with the same seed


def train_leaves(
    rules: RulesLike = None,
    *,
    racks: int = DEFAULT_RACKS,
    largest: int = engine.LARGEST_TERM,
    seed: int = 1,
    workers: int = 1,
    executor: Any = None,
    checkpoint: FilePath | None = None,
) -> Leaves:
    """Leave values with terms of up to `largest` tiles, learned by trying so many `racks`.

    Progress is saved in the file `checkpoint`, and the same call carries on from it. The result
    is the same with or without a break, and on any number of `workers` or any `executor`.

    >>> leaves = cw.train_leaves(racks=20_000, largest=2)
    >>> leaves.value("S") > 0 > leaves.value("V")
    True
    """
    loaded = Game(rules, seed=0).rules
    racks, seed = whole_number("racks", racks, 100, 10**11), whole_number("seed", seed)
    largest = min(whole_number("largest", largest, 1, engine.LARGEST_TERM), loaded.rack_size - 1)
    engine.require("training")
    from crossword.values.leave_fitting import Checkpoint

    state = Checkpoint(loaded, largest, (racks, seed), checkpoint)
    sizes = [racks * share // sum(GENERATION_SHARES) for share in GENERATION_SHARES]
    engine.sample_racks(loaded, state.valuation, 0, 1)  # compile once, not in each worker
    with open_pool(workers, executor, compiled=True) as pool, progress(sum(sizes), "racks") as done:
        done(sum(sizes[: state.generation]) + state.racks_done)
        for size in sizes[state.generation :]:
            stream = deal_seed(seed ^ _TRAINING_STREAM, state.generation)
            sample = partial(engine.sample_racks, loaded, state.valuation)
            jobs = (
                partial(sample, deal_seed(stream, start), min(_RACKS_IN_A_JOB, size - start))
                for start in range(state.racks_done, size, _RACKS_IN_A_JOB)
            )
            for samples in pool.run(jobs):
                state.add(samples)
                done(len(samples))
            state.finish_generation()
    return from_hundredths(loaded.tiles, dict(state.valuation.terms))
