"""The site's size, its cold start and a move of `equity` in it, in Chromium.

python -m tests.benchmarks.site FOLDER...

With several folders the rounds are taken in turn, so that a busy machine slows all alike.
"""

import statistics
import sys
import time
from pathlib import Path

from tests.browser import lab
from tests.browser import site as sites

ROUNDS = 5
TIMED_MOVES = """import statistics, time
seconds = []
def timed(position):
    start = time.perf_counter()
    move = cw.equity(position)
    seconds.append(time.perf_counter() - start)
    return move
for seed in range(10):
    cw.play_game([timed, timed], seed=seed)
mean, median = statistics.mean(seconds), statistics.median(seconds)
print(f"{len(seconds)} moves: mean {mean:.3f} s, median {median:.3f}, worst {max(seconds):.2f}")"""


def first_result(page):
    """Seconds from the click on the link until the first cell that shows anything has run."""
    page.goto(f"{page.top}01-rack-words.html")
    start = time.perf_counter()
    page.get_by_role("link", name="Run in your browser").click()
    sites.wait_for_python(page, "01-rack-words")
    outputs = next(filter(None, (sites.run_cells(page, c["source"]) for c in sites.cells(page))))
    assert "traceback" not in outputs[0]
    return time.perf_counter() - start


def report(site, starts):
    print(f"{site}\nSize: {sum(path.stat().st_size for path in site.rglob('*')) / 1e6:.0f} MB")
    middle = statistics.median(starts)
    print(f"Link to first result: {middle:.1f} s ({min(starts):.1f} to {max(starts):.1f})")
    with sites.visiting(site) as page:
        first_result(page)
        lab.type_over(page, "show_rack(", TIMED_MOVES)
        print("equity,", sites.run_cells(page, "import statistics")[0]["text"].strip())


def main(folders):
    starts = {site: [] for site in folders}
    for _ in range(ROUNDS):
        for site in starts:
            with sites.visiting(site) as page:
                starts[site].append(first_result(page))
    for site, seconds in starts.items():
        report(site, seconds)


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
