"""How fast the package is, beside MAGPIE if you have a built copy.

    python -m tests.benchmarks.speed [--magpie FOLDER] [--rounds N] [MEASURE ...]

Each round runs every contender once, so that a noisy machine slows them all alike. A ratio is
taken within each round, and the median is reported with the range.
"""

import argparse
import os
import random
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import crossword as cw
from crossword import engine
from crossword.steps.sweep import ranked_fits
from tests.benchmarks.magpie import Magpie
from tests.support import oracle

GAMES = 2000
FIRST_ANSWER = "import crossword as cw; cw.best_play(cw.Board(), 'AEINRS?')"
COMPILE = "from crossword.arena.warm_up import compile_on_two_cores; compile_on_two_cores()"
SELF_PLAY = "import crossword as cw; cw.match(cw.greedy, cw.greedy, games={}, seed=1)"
BUILD = """
import sys, time, crossword as cw
cw.best_play(cw.Board(cw.Rules.load(words=cw.Lexicon(["at"]))), "AT")
start = time.process_time()
cw.best_play(cw.Board(cw.Rules.load(words={!r})), "AEINRS?")
print(time.process_time() - start)
"""
PEAK = "\nprint([x.split()[1] for x in open('/proc/self/status') if 'VmHWM' in x][0])"


def seconds(work, clock=time.process_time):
    start = clock()
    work()
    return clock() - start


def python(code, **environment):
    """Run code in a new process, and return the wall time, the peak MB and what it printed."""
    start, environment = time.perf_counter(), os.environ | environment
    *printed, peak = subprocess.check_output(
        [sys.executable, "-c", code + PEAK], env=environment
    ).split()
    return time.perf_counter() - start, int(peak) / 1024, printed


def report(name, values, unit):
    middle = statistics.median(values)
    print(
        f"{name:<44}{middle:>10,.2f} {unit:<9}({min(values):,.2f} to {max(values):,.2f})",
        flush=True,
    )


def ratios(tops, bottoms):
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def search_each(search, answers):
    """CPU seconds a position. The boards are fresh, so nothing is remembered from another round."""
    positions = [cw.parse_cgp(answer["cgp"]) for answer in answers]
    start = time.process_time()
    for position in positions:
        plays = search(position.board, position.rack)
        if len(plays):
            plays[0]
    return (time.process_time() - start) / len(positions)


def magpie_search_each(magpie, answers, times=8):
    """The same for MAGPIE, which keeps only the best of them. Setting up a board is left out."""
    loads = [f"cgp {answer['cgp']}" for answer in answers] * times
    searches = [line for load in loads for line in (load, "generate")]
    settings = "-r1", "all", "-r2", "all", "-s1", "score", "-s2", "score", "-numplays", 1
    taken, printed = magpie.commands_seconds(searches, loads, *settings, "-wmp", "false")
    assert len(re.findall(r"^\s*1:", printed, re.MULTILINE)) == len(loads), printed[-999:]
    return taken / len(loads)


def self_play(strategy, seed, games=GAMES, workers=1):
    return partial(cw.match, strategy, strategy, games=games, seed=seed, workers=workers)


def plain(options):
    """The plain search, and importing the package."""
    ranked_fits(cw.Board(), "A")
    for label, name in ("700 positions", "positions"), ("18 with two blanks", "two-blanks"):
        times = [1e3 * search_each(ranked_fits, oracle(name)) for _ in range(options.rounds)]
        report(f"Plain search, {label}", times, "ms")
    code = "import time; t = time.perf_counter(); import crossword; print(time.perf_counter() - t)"
    report("import crossword", [float(python(code)[2][0]) for _ in range(options.rounds)], "s")


def compiled(options):
    """Self-play and the search for all plays."""
    strategies = [cw.greedy, cw.equity, cw.positional]
    games = {strategy: [] for strategy in strategies}
    searches, theirs, their_searches = [], [], []
    search_each(cw.all_plays, oracle("positions"))
    for seed in range(options.rounds):
        for strategy in strategies:
            games[strategy].append(seconds(self_play(strategy, seed)) / GAMES)
        searches.append(
            statistics.mean(search_each(cw.all_plays, oracle("positions")) for _ in range(8))
        )
        if options.magpie:
            theirs.append(options.magpie.autoplay_seconds(GAMES, seed) / GAMES)
            their_searches.append(magpie_search_each(options.magpie, oracle("positions")))
    for strategy, times in games.items():
        report(f"Self-play, {strategy.__name__}", [1 / each for each in times], "games/s")
        if theirs:
            report("  against MAGPIE", ratios(theirs, times), "×")
    report("all_plays, with its length and first play", [1e6 * each for each in searches], "µs")
    if theirs:
        report("  against MAGPIE", ratios(their_searches, searches), "×")
        report("MAGPIE's autoplay", [1 / each for each in theirs], "games/s")


def simulation(options):
    """Two-ply iterations of the best candidate, on 30 positions from the middle of a game."""
    lines = [a["cgp"] for a in oracle("positions") if cw.parse_cgp(a["cgp"]).bag_size > 20][:30]
    positions, each = [cw.parse_cgp(line) for line in lines], 1000
    cw.simulate(positions[0], iterations=2)

    def commands(count):
        # The opponent's rack is left out, so that both programs deal it.
        loads = (
            f"cgp {cw.to_cgp(cw.Position(p.board, p.rack, scores=p.scores))}" for p in positions
        )
        budget = f"-iterations {count} -minplayiterations {count} -scondition none -sr rr"
        return [line for load in loads for line in (load, f"gsimulate -plies 2 {budget}")]

    ours, theirs = [], []
    for _ in range(options.rounds):
        ours.append(
            seconds(lambda: [cw.simulate(p, iterations=each, candidates=1) for p in positions])
        )
        if options.magpie:
            taken, printed = options.magpie.commands_seconds(
                commands(each + 2), commands(2), "-numplays", 1
            )
            assert len(re.findall(rf"Iters: +{each + 2}\b", printed)) == len(positions), printed[
                -999:
            ]
            theirs.append(taken)
    report("Two-ply simulation", [each * len(positions) / taken for taken in ours], "its/s")
    if theirs:
        report("  against MAGPIE", ratios(theirs, ours), "×")


def endgames(options):
    """The 50 oracle endgames, once."""
    answers = oracle("endgames")
    positions = [cw.parse_cgp(answer["cgp"]) for answer in answers]
    cw.solve_endgame(positions[0])
    start = time.process_time()
    endings = [cw.solve_endgame(position) for position in positions]
    report("The 50 endgames", [time.process_time() - start], "s")
    assert [(e.exact, e.value) for e in endings] == [(True, answer["value"]) for answer in answers]
    if options.magpie:
        loads = [f"cgp {answer['cgp']}" for answer in answers]
        solving = [line for load in loads for line in (load, "endgame -eplies 25")]
        taken, printed = options.magpie.commands_seconds(solving, loads, "-ttfraction", 0.01)
        assert printed.count("status: finished") == len(answers), printed[-999:]
        report("  MAGPIE", [taken], "s")


def interrupts(options):
    """How long a long run takes to stop."""
    position = cw.Game(seed=1).position
    runs = {
        "match, one worker": self_play(cw.greedy, 1, 10**9),
        "match, two threads": self_play(cw.greedy, 1, 10**9, workers=2),
        "match, two processes": self_play(lambda seen: cw.greedy(seen), 1, 10**9, workers=2),
        "simulate": partial(cw.simulate, position, iterations=100_000, plies=8),
    }
    for name, run in runs.items():
        threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        start = time.perf_counter()
        with suppress(KeyboardInterrupt):
            run()
        report(f"Ctrl-C to stop: {name}", [time.perf_counter() - start - 2], "s")


def workers(options):
    """Two workers against one, by the wall clock."""
    times = [
        [
            seconds(self_play(cw.greedy, seed, 2 * GAMES, count), time.perf_counter)
            for count in (1, 2)
        ]
        for seed in range(options.rounds)
    ]
    report("Two workers against one", [one / two for one, two in times], "×")


def launch(options):
    """Start-up times and memory, in new processes."""
    report(
        "Launch to first answer, warm",
        [python(FIRST_ANSWER)[0] for _ in range(options.rounds)],
        "s",
    )
    with tempfile.TemporaryDirectory() as empty:
        wall, peak, _ = python(SELF_PLAY.format(100), CROSSWORD_CACHE=empty)
    report("First ever run: compile, build, play", [wall], "s")
    report("  its peak memory", [peak], "MB")
    for games in (GAMES, 10 * GAMES):
        report(f"Peak memory, {games:,} games", [python(SELF_PLAY.format(games))[1]], "MB")


def compiling(options):
    """The whole engine and ENABLE's graph, into an empty cache, by the clock."""
    times = []
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory() as empty:
            times.append(python(COMPILE, CROSSWORD_CACHE=empty)[0])
    report("Compiling the whole engine", times, "s")


def lists(options):
    """Building ENABLE, and a list ten times as long that is made by changing its letters."""
    chance, words = random.Random(1), sorted(cw.Rules.load().lexicon.words)
    longer = set(words)
    while len(longer) < 10 * len(words):
        word = chance.choice(words)
        cut = chance.randrange(len(word))
        longer.add(word[:cut] + chance.choice(chance.choice(words)) + word[cut + 1 :])
    for chosen in (words, longer):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "words.txt")
            path.write_text(f"# {folder}, so that no cache has it\n" + "\n".join(chosen))
            _, peak, printed = python(BUILD.format(str(path)))
        report(f"Building {len(chosen):,} words", [float(printed[0])], "s")
        report("  its peak memory", [peak], "MB")


_IN_ORDER = plain, compiled, simulation, endgames, workers, interrupts, launch, compiling, lists
MEASURES = {measure.__name__: measure for measure in _IN_ORDER}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--magpie", type=Magpie, help="the folder of a built MAGPIE")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    os.environ["CROSSWORD_QUIET"] = "1"
    engine.prepare("the benchmark")
    self_play(cw.equity, 0, 2)(), self_play(cw.positional, 0, 2)()
    for name in options.measures or MEASURES:
        MEASURES[name](options)
