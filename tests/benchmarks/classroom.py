"""How long a teacher waits: marking 100 submissions, and tournaments of 20.

    python -m tests.benchmarks.classroom [PYTHON]

PYTHON is that of another install of the package, to time it in place of this one.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from crossword.course.player.parts import starter
from tests.classroom.students import read_sheet, write_files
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
    for kind, code, games in ("engine", ON_THE_ENGINE, 50), ("plain", starter(), 2):
        write_files(folder / kind, {f"{number}.py": code for number in range(20)})
        options = "tournament", kind, "--workers", 2, "--games"
        timed(
            f"20 {kind} entrants, {games} games against greedy",
            *options,
            games,
            "--against",
            "greedy",
        )
    timed(
        "20 engine entrants, 2 games for each pair",
        "tournament",
        "engine",
        "--workers",
        2,
        "--games",
        2,
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(sys.argv[1] if len(sys.argv) > 1 else sys.executable, Path(scratch))
