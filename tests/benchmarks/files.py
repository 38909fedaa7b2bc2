"""Players' files at their real sizes, and whether MAGPIE loads ours.

python -m tests.benchmarks.files [--magpie FOLDER] [MEASURE ...]
"""

import argparse
import os
import re
import tempfile
from pathlib import Path

import crossword as cw
from crossword.game.challenges import challenged, with_any_words
from crossword.game.score_sheet import Sheet, read_sheet, sheet_of
from tests.benchmarks.magpie import SYNC, Magpie
from tests.benchmarks.speed import python, report

TIMED = "import time, crossword as cw; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
REVIEW = "from crossword.cli import main; assert main(['review', {!r}, '--workers', '2']) == 0"


def graphs(options):
    """ENABLE as MAGPIE converts it, and MAGPIE's leaves, each in a new process and cache."""
    if options.magpie:
        words, leaves = (
            options.magpie.folder / f"data/lexica/TWL_ENABLE.{x}" for x in ("kwg", "klv2")
        )
        ours = {word for word in cw.Rules.load().lexicon if len(word) <= 15}
        assert set(cw.Rules.load(words=words).lexicon) == ours
        code = TIMED.format(f"len(cw.Rules.load(words={str(words)!r}).lexicon)")
        report(f"A KWG of {len(ours):,} words", [float(python(code)[2][0]) for _ in range(5)], "s")
        with tempfile.TemporaryDirectory() as empty:
            for when in ("at first", "from the cache"):
                code = TIMED.format(f"cw.Leaves.load({str(leaves)!r})")
                report(f"A KLV2, {when}", [float(python(code, CROSSWORD_CACHE=empty)[2][0])], "s")


def records(options):
    """Games stopped at each turn must give MAGPIE the same board, scores and rack."""
    if options.magpie:
        players = [cw.equity, cw.beginner], [cw.greedy, cw.equity], [cw.equity, lambda _: "pass"]
        with tempfile.TemporaryDirectory() as folder:
            checked = 0
            for seed, strategies in enumerate(players):
                games = [cw.Game(seed=seed)]
                while not (game := games[-1]).over:
                    games.append(game.play(strategies[game.player](game.position)))
                for game in games:
                    check_loads(options.magpie, game, Path(folder, "game.gcg"))
                checked += len(games)
            for game in challenged_games():
                check_loads(options.magpie, game, Path(folder, "game.gcg"))
                checked += 1
        print(f"MAGPIE loads all {checked} records, and their CGP lines")


def challenged_games():
    """Each result of a challenge, at the table, and on a score sheet that has no racks."""
    start = cw.Game(seed=1)
    games = [challenged(with_any_words(start, "8H GUITHE"), "double")]
    games += [challenged(start.play("8H TEUGH"), rule) for rule in ("double", "five")]
    for game in games:
        game = game.play(cw.equity(game.position))
        lines = sheet_of(game).lines
        lines = tuple(line._replace(rack=line.rack * (line.move == "pass")) for line in lines)
        yield game
        yield read_sheet(Sheet(game.names, lines), game.rules).game


def check_loads(magpie, game, path):
    cw.write_game(game, path)
    loads = [f"load {path}\ngoto end"] + (
        [] if game.over or not game.position.rack else [f"cgp {cw.to_cgp(game.position)}"]
    )
    for load in loads:
        printed = magpie.run(*SYNC, "-wmp", "false", commands=f"{load}\nshgame\n")[1]
        assert "(error" not in printed, printed
        shown = printed[printed.rindex("ＡＢＣＤＥ") :]
        assert cw.parse_board(shown) == game.board, shown
        scores = re.findall(r"Player \d.* (-?\d+) *$", shown, re.MULTILINE)[:2]
        assert tuple(map(int, scores)) == (
            game.position.scores if "cgp" in load[:3] else game.scores
        )


def seasons(options):
    """Reviewing games of equity against greedy on two workers, by the clock."""
    for count in options.games:
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(count):
                game = cw.play_game([cw.equity, cw.greedy], seed=seed % options.games[0])
                cw.write_game(game, Path(folder, f"{seed}.gcg"))
            wall, peak, _ = python(REVIEW.format(folder))
        report(f"Reviewing {count:,} games", [wall], "s")
        report("  its peak memory", [peak], "MB")


MEASURES = {measure.__name__: measure for measure in (graphs, records, seasons)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--magpie", type=Magpie, help="the folder of a built MAGPIE")
    parser.add_argument("--games", type=int, nargs="+", default=[100, 1000])
    options = parser.parse_args()
    os.environ["CROSSWORD_QUIET"] = "1"
    for name in options.measures or MEASURES:
        MEASURES[name](options)
