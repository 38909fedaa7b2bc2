"""How long a teacher waits: marking 100 submissions, and tournaments of 20.

    python -m tests.benchmarks.classroom [PYTHON]
    python -m tests.benchmarks.classroom --entries ZIP [--size N] [--all-compile]

PYTHON is that of another install of the package, to time it in place of this one.
With --entries it only writes a mixed class, for `crossword tournament ZIP --minutes 60`.
"""

import subprocess
import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.classroom.entries import mixed_class, player_after
from tests.classroom.students import read_sheet, write_files, write_zip
from tests.classroom.whole_class import write_class, wrong_rows

ON_THE_ENGINE = "import crossword as cw\ndef strategy(position): return cw.rank_moves(position)[0]"


def main(python, folder):
    def timed(name, *arguments):
        start, command = time.perf_counter(), [python, "-m", "crossword", *map(str, arguments)]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        print(f"{name:<60}{time.perf_counter() - start:6.0f} s", flush=True)

    timed("The student edition, with slides", "lessons", "handout", "--students", "--slides")
    expected = write_class(folder / "class.zip", folder / "handout", 100)
    timed("Marking 100 submissions", "mark", "class.zip", "--workers", 2)
    assert wrong_rows(read_sheet(folder / "marks.csv"), expected) == []
    write_files(folder / "plain", {f"{number}.py": player_after(5) for number in range(20)})
    name = "20 players from lesson 5, 2 games against greedy"
    timed(name, "tournament", "plain", "--workers", 2, "--games", 2, "--against", "greedy")
    write_files(folder / "engine", {f"{number}.py": ON_THE_ENGINE for number in range(20)})
    name = "20 entrants on the engine, 2 games for each pair"
    timed(name, "tournament", "engine", "--workers", 2, "--games", 2, "--allow")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("python", nargs="?", default=sys.executable)
    parser.add_argument("--entries", metavar="ZIP")
    parser.add_argument("--size", type=int, default=60)
    parser.add_argument("--all-compile", action="store_true")
    options = parser.parse_args()
    if options.entries:
        write_zip(options.entries, mixed_class(options.size, all_compile=options.all_compile))
    else:
        with TemporaryDirectory() as scratch:
            main(options.python, Path(scratch))
