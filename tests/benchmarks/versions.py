"""How fast this checkout is beside another, such as the last release.

    python -m tests.benchmarks.versions FOLDER [--rounds N] [MEASURE ...]

Each version runs in a process of its own, with its own cache, and they take turns. A ratio is
taken within each round. Above 1, this checkout is the quicker or the smaller.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PEAK = "\nprint([x.split()[1] for x in open('/proc/self/status') if 'VmHWM' in x][0])"
GAMES = "import crossword as cw; cw.match(cw.greedy, cw.greedy, games=100, seed=1)"
LAUNCHES = {
    "import": "import crossword",
    "launch": "import crossword as cw; cw.best_play(cw.Board(), 'AEINRS?')",
    "memory": GAMES,
}
COLD_LAUNCHES = {"first-run": GAMES, "compile-all": "import scripts.compile_engine"}


def jobs():
    """Each measure's work, through public names only, so that any version can do it."""
    import crossword as cw
    from crossword.steps.sweep import ranked_fits

    def read(name):
        lines = (ROOT / "tests" / "oracle" / f"{name}.jsonl").read_text().splitlines()
        return [cw.parse_cgp(json.loads(line)["cgp"]) for line in lines]

    def build():
        chosen = [f"# {time.time()}, so that no cache has it", *words]
        cw.best_play(cw.Board(cw.Rules.load(words=cw.Lexicon(chosen))), "AT")

    seen, ends, words = read("positions"), read("endgames"), list(cw.Rules.load().lexicon)
    middle = [position for position in seen if position.bag_size > 20][:20]
    game, quick = cw.play_game([cw.greedy] * 2, seed=1), cw.make_champion(rollouts=1000)
    return {
        "greedy": lambda: cw.match(cw.greedy, cw.greedy, games=500, seed=1),
        "equity": lambda: cw.match(cw.equity, cw.equity, games=500, seed=1),
        "all_plays": lambda: [next(iter(cw.all_plays(p.board, p.rack)), 0) for p in 3 * seen],
        "every-play": lambda: [list(cw.all_plays(p.board, p.rack)) for p in seen[::20]],
        "best_play": lambda: [cw.best_play(p.board, p.rack) for p in 5 * seen],
        "equity-move": lambda: [cw.equity(p) for p in 4 * seen],
        "rank_moves": lambda: [cw.rank_moves(p)[0] for p in seen],
        "simulation": lambda: [cw.simulate(p, iterations=300, candidates=1) for p in middle],
        "champion": lambda: [quick(p) for p in middle[:5]],
        "endgames": lambda: [cw.solve_endgame(p) for p in ends],
        "training": lambda: cw.train_leaves(racks=20_000, largest=4),
        "referee": lambda: [cw.play_game([cw.greedy, cw.equity], seed=s) for s in range(20)],
        "review": lambda: cw.review(game),
        "plain": lambda: [ranked_fits(p.board, p.rack) for p in seen[::50]],
        "build": build,
    }


def serve():
    """Do each job that is named on a line of input, and print its CPU time."""
    work = jobs()
    print(*work, flush=True)
    for name in sys.stdin:
        start = time.process_time()
        work[name.strip()]()
        print(time.process_time() - start, flush=True)


class Version:
    def __init__(self, folder, cache):
        self.folder = Path(folder).resolve()
        settings = {"PYTHONPATH": str(self.folder), "CROSSWORD_QUIET": "1"}
        self.settings = os.environ | settings | {"CROSSWORD_CACHE": cache}
        self.settings |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{cache}/python"}
        self.launch(COLD_LAUNCHES["compile-all"])
        command = [sys.executable, "-P", __file__, "--serve"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.server = subprocess.Popen(command, env=self.settings, **pipes)
        self.names = self.server.stdout.readline().split()

    def launch(self, code, **more):
        """The wall time and the peak memory of a new process."""
        start, command = time.perf_counter(), [sys.executable, "-c", code + PEAK]
        peak = subprocess.check_output(command, cwd=self.folder, env=self.settings | more)
        return time.perf_counter() - start, int(peak) / 1024

    def measure(self, name):
        if name in LAUNCHES:
            return self.launch(LAUNCHES[name])[name == "memory"]
        if name in COLD_LAUNCHES:
            with tempfile.TemporaryDirectory() as empty:
                return self.launch(COLD_LAUNCHES[name], CROSSWORD_CACHE=empty)[0]
        print(name, file=self.server.stdin, flush=True)
        return float(self.server.stdout.readline())


def compare(ours, theirs, name, rounds):
    if name not in COLD_LAUNCHES:
        ours.measure(name), theirs.measure(name)  # loads what it needs
    pairs = []
    for number in range(min(rounds, 3) if name in COLD_LAUNCHES else rounds):
        taken = {each: each.measure(name) for each in [ours, theirs][:: (-1) ** number]}
        pairs.append((taken[ours], taken[theirs]))
    ratios = [other / mine for mine, other in pairs]
    mine, other = map(statistics.median, zip(*pairs, strict=True))
    spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{name:<14}{mine:9.3f}{other:9.3f}{statistics.median(ratios):7.2f} {spread}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="the other checkout")
    parser.add_argument("measures", nargs="*")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--caches", help="a folder that keeps both caches from run to run")
    options = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        caches = options.caches or scratch
        ours, theirs = Version(ROOT, f"{caches}/ours"), Version(options.folder, f"{caches}/theirs")
        print(f"{'':<14}{'ours':>9}{'theirs':>9}{'ratio':>7}")
        for name in options.measures or [*ours.names, *LAUNCHES, *COLD_LAUNCHES]:
            compare(ours, theirs, name, options.rounds)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
