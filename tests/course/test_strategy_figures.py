"""The live figures of lessons 11, 12 and 14, without a browser."""

import pytest

import crossword as cw
from crossword.course import lesson_game, stored_run
from crossword.course.exercises.lesson12 import alpha_beta, minimax
from crossword.course.finished.player import after
from crossword.course.live_figures import slack_slider
from crossword.course.live_figures.alpha_beta_stepper import AlphaBetaStepper
from crossword.course.live_figures.reply_map import ReplyMap
from crossword.course.live_figures.slack_slider import SlackSlider
from tests.course.readers import Notebook, other_form, solution

FEW = ["O1 JO", "O1 JOES", "I2 JOB", "K13 UN", "2I JEU", "3N RE", "D3 EF"]
CATS, SCAT, EXCHANGE = ("AS", "8H CATS", 6), ("ST", "8G SCAT", 10), ("QV", "exchange Q", 0)


@pytest.fixture(autouse=True)
def a_new_player(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSWORD_PLAYER", str(tmp_path / "my_player.py"))


def text_of(tool):
    def words(view):
        return view if isinstance(view, str) else "".join(map(words, view.children))

    tool.wait()
    return words(tool.view())


def reply_map(reply_to=lambda name, number: SCAT):
    found = {"8H CAT": [CATS, SCAT, CATS, EXCHANGE], "8H COT": [EXCHANGE]}
    return ReplyMap(cw.Board(), found, reply_to, Notebook(11).player)


def test_the_map_opens_on_the_busiest_square_and_accounts_for_any_other():
    tool = reply_map()
    assert "K8: covered in 2 of 4 deals (50%), for 6 points on average" in text_of(tool)
    tool.act("press", "ArrowLeft", False, False)
    assert "J8 has a tile on it" in text_of(tool)
    tool.act("pick", 7, 6)
    assert "The best is 8G SCAT for 10, from the rack ST" in text_of(tool)
    tool.act("count_only", "1")
    assert "G8: no reply lands here, in 1 deal." in text_of(tool)
    tool.act("pick", 0, 0)
    tool.act("press", "ArrowUp", False, False)
    assert "A1: no reply" in text_of(tool)


def test_more_deals_go_on_from_the_last_and_change_only_the_chosen_map():
    asked = []
    tool = reply_map(lambda *deal: asked.append(deal) or SCAT)
    tool.act("deal_more")
    assert "In the last they hold ST: 8G SCAT for 10" in text_of(tool)
    assert asked == [("8H CAT", 4 + n) for n in range(len(asked))]
    assert tool.state.shares("8H CAT")[7, 6] == (1 + len(asked)) / (4 + len(asked))
    assert len(tool.state.found["8H COT"]) == 1


@pytest.mark.parametrize(
    ("reply_to", "said"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: ("A", "what", 1), "is not a move"),
        (lambda *_: [None for _ in iter(int, 1) if not reply_map], "did not finish"),
    ],
)
def test_a_failed_deal_is_reported_and_loses_nothing(reply_to, said, monkeypatch):
    monkeypatch.setattr("crossword.course.live_figures.reply_map._LIMIT", 0.1)
    tool = reply_map(reply_to)
    tool.act("deal_more")
    assert said in text_of(tool)
    assert len(tool.state.found["8H CAT"]) == 4


def test_the_map_says_which_parts_are_the_readers():
    notebook = Notebook(11)
    assert notebook.answer("deal", solution("deal")).status == "correct"
    tool = ReplyMap(cw.Board(), {"8H CAT": [CATS]}, lambda *_: CATS, notebook.player)
    assert "run your deal, and the package's after, grid_moves and equities." in text_of(tool)


def stepper(search=None, **options):
    return AlphaBetaStepper(lesson_game("order").turns[26].position, FEW, search, **options)


def stories(tool):
    return {order: [step.story for step in steps] for order, steps in tool.state.searches.items()}


def test_every_right_form_of_alpha_beta_tells_the_same_story():
    notebook = Notebook(12)
    notebook.run("import math\n" + other_form("alpha_beta"))
    theirs = stepper(notebook.value("alpha_beta"))
    assert stories(theirs) == stories(stepper(alpha_beta)) == stories(stepper())
    assert "Your alpha_beta" in text_of(theirs)
    assert "The package's alpha_beta" in text_of(stepper())


def test_the_order_changes_the_work_and_not_the_value():
    tool = stepper()
    tool.act("next_cut_off")
    assert "elsewhere you can get −13, so you won't come this way. Skip 3 moves." in text_of(tool)
    tool.act("go_to", 99)
    for order, nodes in {"top scores": 18, "low scores": 16, "best moves": 13}.items():
        tool.act("reorder", f"{order} first")
        assert f"returns +3, after visiting {nodes} of 27 nodes" in text_of(tool)


def test_a_different_search_gives_a_different_tree():
    def first_only(state, moves_of):
        return state.lead if state.over else -first_only(after(state, moves_of(state)[0]), moves_of)

    assert "visits 27 of 27" in stepper(minimax).still()
    told = stories(stepper(first_only))["top scores first"]
    assert "The search skips 2 moves here, though alpha has not reached beta." in told
    assert told[-1].endswith("returns −5, after visiting 4 of 27 nodes. But the true value is +3.")


def test_only_a_wrong_cut_or_a_wrong_result_is_marked_as_wrong():
    def first_only(state, moves_of):
        return state.lead if state.over else -first_only(after(state, moves_of(state)[0]), moves_of)

    assert not any(step.is_wrong for step in stepper().state.steps)
    wrong = stepper(first_only)
    assert [step.is_wrong for step in wrong.state.steps] == [False] * 4 + [True] * 3
    wrong.act("go_to", 99)
    assert "cw-verdict cw-bad" in wrong.page


def stepper_after(cell):
    notebook = Notebook(12)
    notebook.run(f"import math\n{cell}")
    notebook.run("alpha_beta = borrow_if_unsolved(alpha_beta)")
    borrowed = notebook.value("alpha_beta")
    tool = stepper(borrowed)
    assert notebook.value("alpha_beta") is borrowed
    return tool


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("...", "The package&#x27;s alpha_beta. The search returns +3, after visiting 18 of"),
        (
            "return state.lead if state.over else "
            "-alpha_beta(after(state, moves_of(state)[0]), moves_of)",
            "Your alpha_beta. The search returns −5, after visiting 4 of",
        ),
        ("return -math.inf", "But the true value is +3"),
        ("return str(state)", "Your alpha_beta gave nothing to draw (ValueError"),
        ("raise SystemExit", "Your alpha_beta gave nothing to draw (SystemExit"),
        ("while True: print('again')", "Your alpha_beta did not finish"),
    ],
)
def test_it_follows_an_alpha_beta_that_failed_its_check(body, said, capsys):
    cell = f"def alpha_beta(state, moves_of, alpha=-math.inf, beta=math.inf):\n    {body}"
    assert said in stepper_after(cell).still()
    assert "again\nagain" not in capsys.readouterr().out


def test_a_search_that_raises_is_reported_and_ours_is_shown():
    tool = stepper(lambda state, moves_of: state.nothing)
    assert "Your alpha_beta gave nothing to draw (AttributeError" in text_of(tool)
    assert stories(tool) == stories(stepper())
    with pytest.raises(cw.CrosswordError, match="the orders are top scores first"):
        stepper(order="any")


def slider(player):
    position = lesson_game("tell").turns[17].position
    return SlackSlider(position, stored_run("14-regrets", dict), {}, player)


def test_suspicion_fades_as_the_slack_grows():
    state = slider(Notebook(14).player).state
    blank = [state.inferred("?", frame) for frame in range(state.last + 1)]
    assert state.by_counting("?") == pytest.approx(3 / 21)
    assert blank[3] > 0.5
    assert blank[3:] == sorted(blank[3:], reverse=True)
    assert blank[-1] == pytest.approx(3 / 21, abs=0.04)


def test_a_reader_who_counts_exactly_gets_the_exact_posterior():
    notebook = Notebook(14)
    exact = """
        import math
        from collections import Counter
        from itertools import combinations

        def likely_leaves(position, leaves, chance, slack=4):
            play = position.last_turn
            size = position.rules.rack_size - play.tiles_placed if isinstance(play, cw.Play) else 0
            if not 0 < size <= 3:
                return {"": 1}
            before = deal(position, chance)._replace(grid=grid_of(play.board))
            ways = Counter(map(in_order, combinations(position.unseen_tiles, size)))
            lost = {leave: regret(before, play, leave, leaves) for leave in ways}
            return {k: n * (math.exp(-lost[k] / slack) + 0.01) for k, n in ways.items()}
    """
    ours = slider(notebook.player)
    assert notebook.answer("likely_leaves", exact).status == "correct"
    theirs = slider(notebook.player)
    assert "Weighed by your likely_leaves" in text_of(theirs)
    assert "Weighed by the package's likely_leaves" in text_of(ours)
    assert all(theirs.state.posteriors[3].values())  # a sample misses some leaves
    assert not all(ours.state.posteriors[3].values())
    assert theirs.still() != ours.still()


def failing(body):
    notebook = Notebook(14)
    cell = f"def likely_leaves(position, leaves, chance, slack=4):\n    {body}"
    assert notebook.answer("likely_leaves", cell).status != "correct"
    return slider(notebook.player)


def test_wrong_weights_are_drawn_and_named():
    tool = failing("return {k: regret(None, None, k, leaves) for k in ['?QU', 'NOP']}")
    assert tool.state.inferred("N", 3) == 1
    assert "your likely_leaves (which has not passed its check)" in text_of(tool)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "(ZeroDivisionError"),
        ("return {'': 1}", "can't have kept nothing"),
        ("return {'NOP': -1}", "NOP has a weight of -1"),
        ("return {}", "no leave has any weight"),
        ("while True: pass", "did not finish"),
        ("return equities()", "it searches without calling regret"),
    ],
)
def test_a_weighing_that_fails_or_would_take_minutes_gives_way_to_ours(body, said, monkeypatch):
    monkeypatch.setattr(slack_slider, "can_compile", lambda: False)
    tool = failing(body)
    assert said in text_of(tool) and "This is ours" in tool.still()
    assert tool.state.inferred("?", 3) > 0.5
