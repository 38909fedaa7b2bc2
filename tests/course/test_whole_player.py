"""With every part solved, the reader's file is a whole player that stands alone."""

import re
import runpy
import subprocess
import sys

import pytest

import crossword as cw
from crossword.cli import main
from crossword.course import lesson_board, reference, search_stepper
from crossword.course.checking.exercise import SCORING, SEARCH
from crossword.course.checking.watch import Watch
from tests.classroom.workers import AS_SAFELY_AS_POSSIBLE
from tests.course.readers import FIRST_FIVE_LESSONS, Notebook, other_form, solution
from tests.support import oracle, sampled

# Run as `python -c`, this takes away the package's search and scoring, and then runs the file.
WITHOUT_THE_PACKAGE = f"""
import gc, runpy, sys, types
import crossword.course, crossword.course.reference

def gone(*arguments, **options):
    raise SystemError("the player used the package")

banned = tuple("crossword." + name for name in {(*SEARCH, *SCORING, "course.reference.")})
for each in gc.get_objects():
    name = f"{{each.__module__}}.{{each.__qualname__}}." if type(each) is types.FunctionType else ""
    if name.startswith(banned) and not each.__closure__ and ".game.bag." not in name:
        each.__code__ = gone.__code__
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture(scope="module", params=[solution, pytest.param(other_form, marks=pytest.mark.slow)])
def whole(request, tmp_path_factory):
    """The file of a reader who has solved lessons 1 to 5."""
    path = tmp_path_factory.mktemp("entries") / "my_player.py"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROSSWORD_PLAYER", str(path))
        notebook = Notebook()
        for name in FIRST_FIVE_LESSONS:
            verdict = notebook.answer(name, request.param(name))
            assert verdict.note.startswith("Saved"), verdict
    return path


def from_a_terminal(path, seed):
    command = [sys.executable, "-c", WITHOUT_THE_PACKAGE, path, str(seed)]
    return subprocess.run(command, capture_output=True, text=True, cwd=path.parent)


def test_it_borrows_nothing_and_is_short(whole):
    source = whole.read_text(encoding="utf-8")
    assert "borrow" not in source
    assert sum(bool(line.strip()) for line in source.splitlines()) <= 200


def test_the_referee_accepts_its_game_from_a_terminal(whole):
    run = from_a_terminal(whole, 7)
    assert run.returncode == 0, run.stderr
    *turns, last = run.stdout.splitlines()
    game = cw.Game(seed=7)
    for line in turns:
        player, move, points = re.fullmatch(r"Player (\d): (.*?) +(\d+)", line).groups()
        game = game.play(move)
        assert (game.turns[-1].player + 1, game.turns[-1].score) == (int(player), int(points))
    assert game.over
    assert last == "Final scores with seed 7: {} to {}".format(*game.scores)


@pytest.mark.parametrize("call", ["cw.greedy(position)", "cw.score(position.board, '8H AT')"])
def test_a_player_that_used_the_package_would_be_noticed(tmp_path, call):
    path = tmp_path / "cheat.py"
    path.write_text(f"import crossword as cw\nposition = cw.Position(cw.Board(), 'AT')\n{call}")
    assert "the player used the package" in from_a_terminal(path, 7).stderr


def test_it_agrees_with_the_oracle_on_50_positions(whole):
    player = runpy.run_path(whole)
    lexicon = player["lexicon_with"](player["prefix_table"], cw.Rules.load())
    for known in [*oracle("positions")[20::14], oracle("two-blanks")[0]]:
        position = cw.parse_cgp(known["cgp"])
        plays = player["find_plays"](position.board, position.rack, lexicon)
        scores = [player["play_points"](play) for play in plays]
        answer = len(scores), sum(scores), max(scores, default=0)
        assert answer == (known["count"], known["total"], known["best"]), known["cgp"]


@pytest.mark.slow
def test_it_is_a_tournament_entry_on_two_workers(whole, capsys):
    options = ["--guests", "greedy", "--games", "2", "--seed", "1", "--workers", "2"]
    assert main(["tournament", str(whole.parent), *AS_SAFELY_AS_POSSIBLE, *options]) == 0
    said = capsys.readouterr()
    assert "my_player" in said.out
    assert said.err == ""


def test_the_stepper_follows_its_search(whole, monkeypatch):
    monkeypatch.setenv("CROSSWORD_PLAYER", str(whole))
    theirs = search_stepper(lesson_board(), "ABCHKN", row=2, player=Notebook().player)
    ours = search_stepper(lesson_board(), "ABCHKN", row=2)

    def steps(stepper, *kinds):
        return [step for step in stepper.steps if step.kind in kinds]

    assert "Your search</caption>" in theirs.page
    assert sorted(steps(theirs, "word", "place")) == sorted(steps(ours, "word", "place"))
    backwards = "reverse=True" in whole.read_text(encoding="utf-8")
    assert steps(theirs, "anchor") == steps(ours, "anchor")[:: -1 if backwards else 1]


@pytest.mark.slow
@pytest.mark.parametrize("name", sampled(FIRST_FIVE_LESSONS, 5))
def test_a_file_with_one_part_solved_plays_alone(name, player_file):
    assert Notebook().answer(name, other_form(name)).note.startswith("Saved")
    player = runpy.run_path(player_file)
    moves, scores = player["play_game"]([player["strategy"]] * 2, player["shuffled_bag"](7))
    game = cw.Game(seed=7)
    for move in moves:
        game = game.play(move)
    assert game.over
    assert list(game.scores) == list(scores)


def test_our_own_parts_use_none_of_the_search_or_scoring():
    """Or a right answer that called a borrowed part would be refused."""
    bag = reference.shuffled_bag(1)[:16]
    moves, _ = Watch(forbidden=SEARCH + SCORING).run(
        lambda: reference.play_game([reference.top_move] * 2, bag)
    )
    assert isinstance(moves[0], cw.Play)
