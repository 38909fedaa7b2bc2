"""The time from a key or a click to the board's response, in a real JupyterLab.

    python -m tests.benchmarks.tools

The page itself takes the time, from the event to the first frame after the board has changed.
"""

import statistics

import crossword as cw
from tests.browser.screen import open_tool
from tests.support import ROOT

WATCH = """tool => {
    window.times = [];
    const board = tool.querySelector(".cw-board");
    let start;
    for (const type of ["keydown", "pointerup"]) {
        window.addEventListener(type, (event) => (start = event.timeStamp), true);
    }
    const stop = (from) => requestAnimationFrame(() => times.push(performance.now() - from));
    new MutationObserver(() => {
        if (start) stop(start);
        start = null;
    }).observe(board, { subtree: true, childList: true, attributes: true });
}"""
ROUNDS = 60
# The review's own work, over and over, so that it lasts through the measure.
ENDLESS_REVIEW = """from crossword.widgets.game_review import state
def busy(turn, quick, judged=state.judged):
    while True:
        judged(turn, quick=quick)
state.judged = busy
"""


def measure(screen, name, *acts):
    page = screen.page
    page.evaluate("times.length = 0")
    for number in range(ROUNDS):
        acts[number % len(acts)]()
        page.wait_for_function(f"times.length > {number}", polling=100)
        page.wait_for_timeout(100)
    times = sorted(page.evaluate("times"))
    figures = statistics.median(times), times[int(0.95 * len(times)) - 1], times[-1]
    print(f"{name:<44}" + "".join(f"{figure:8.0f}" for figure in figures), flush=True)


def keys_and_clicks(screen, name, letter):
    keyboard = screen.page.keyboard
    screen.square("A1").click()
    screen.page.wait_for_timeout(500)
    typing = (lambda key=key: keyboard.press(key) for key in (letter, "Backspace"))
    measure(screen, f"{name}: a key", *typing)
    measure(screen, f"{name}: a click", screen.square("B2").click, screen.square("N14").click)


def main():
    print(f"{'milliseconds':<44}  median     95%   worst")
    position = cw.play_game([cw.equity] * 2, seed=1).turns[12].position
    with open_tool("solver", f"cw.solver(cw.parse_cgp({cw.to_cgp(position)!r}))") as screen:
        screen.settle()
        screen.tool.evaluate(WATCH)
        keys_and_clicks(screen, "Solver, ranking at each key", "e")
    # The champion's own search, over and over, so that its turn lasts through the measure.
    endless = "def busy(position):\n    while True:\n        cw.champion(position)\n\n"
    with open_tool("play", f"{endless}cw.play_against(busy, seed=1)") as screen:
        screen.tool.evaluate(WATCH)
        keys_and_clicks(screen, "Game", "e")
        screen.button("Pass").click()
        screen.page.wait_for_timeout(3000)
        keys_and_clicks(screen, "Game, while champion thinks", "e")
        screen.says("is thinking")
    with open_tool("review", "cw.review(cw.play_game([cw.equity] * 2, seed=1))") as screen:
        screen.tool.evaluate(WATCH)
        screen.tool.locator("svg rect").nth(12).click()
        screen.page.wait_for_timeout(500)
        marks = screen.tool.locator("svg rect")
        measure(screen, "Review: a click on the chart", marks.nth(20).click, marks.nth(10).click)
    with open_tool("review", f"{ENDLESS_REVIEW}cw.reviewer()") as screen:
        screen.tool.locator("[type=file]").set_input_files(ROOT / "data/games/corner.gcg")
        screen.tool.locator("svg rect").nth(12).click()
        screen.tool.evaluate(WATCH)
        clicks = (screen.tool.locator("svg rect").nth(turn).click for turn in (20, 10))
        measure(screen, "Review, while it looks ahead: a click", *clicks)
    with open_tool("review") as screen:
        screen.tool.locator("[type=file]").set_input_files(ROOT / "data/games/corner.gcg")
        screen.button("Correct").click()
        screen.button("Add").wait_for()
        screen.tool.evaluate(WATCH)
        keys_and_clicks(screen, "Score sheet", "e")


if __name__ == "__main__":
    main()
