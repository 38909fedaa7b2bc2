import json

import pytest

import crossword as cw
from crossword.cli import main
from tests.support import oracle, sample_position

SHORT = [1, 2, 9]  # of the oracle's endgames


@pytest.mark.parametrize("index", SHORT)
def test_the_top_moves_are_those_that_solving_every_move_gives(index):
    position = cw.parse_cgp(oracle("endgames")[index]["cgp"])
    moves = dict.fromkeys([*cw.rank_moves(position), cw.Pass()])
    values = {move: cw.solve_endgame(position, moves=[move]).value for move in moves}
    ending = cw.solve_endgame(position, top=4)
    assert (ending.exact, ending.unsettled) == (True, 0)
    assert [each.value for each in ending.ranked] == sorted(values.values(), reverse=True)[:4]
    for each in ending.ranked:
        assert each.exact and each.game.over and values[each.line[0]] == each.value


def test_ones_own_moves_each_get_a_line():
    position = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    ending = cw.solve_endgame(position, moves=["pass", "1F VINCAS"])
    assert [str(each.line[0]) for each in ending.ranked] == ["1F VINCAS", "pass"]
    assert ending.value == -9 > ending.ranked[1].value
    assert "Line" in ending._repr_html_()
    assert len(cw.solve_endgame(position).ranked) == 1


def test_a_ranking_that_runs_out_of_budget_says_so():
    ending = cw.solve_endgame(cw.parse_cgp(oracle("endgames")[2]["cgp"]), nodes=20, top=3)
    assert len(ending.ranked) == 3 and ending.unsettled and "not ruled out" in ending.remark


def test_each_draw_of_a_pre_endgame_ends_as_its_own_endgame_does():
    position = sample_position("one-in-the-bag")
    [found] = cw.solve_pre_endgame(position, moves=["8M VIG"])
    assert found.which_draws() == "wins if the bag holds A, E or H, and otherwise loses"
    assert sum(each.ways for each in found.draws) == 8
    for draw in found.draws:
        theirs = position.unseen.replace(draw.tiles, "", 1)
        known = cw.Position(
            position.board, position.rack, scores=position.scores, opponent_rack=theirs
        )
        after = cw.Game.from_position(known, seed=1).play("8M VIG").position
        their_lead = after.scores[0] - after.scores[1] + cw.solve_endgame(after).value
        assert (draw.result, draw.exact) == (((their_lead < 0) + (their_lead <= 0)) / 2, True)


def test_the_command_ranks_five_or_as_many_as_are_asked_for(tmp_path, capsys):
    (path := tmp_path / "end.cgp").write_text(oracle("endgames")[9]["cgp"])
    for options, count in ([], 5), (["--top", "2"], 2), (["--moves", "pass"], 1):
        assert main(["endgame", str(path), "--json", *options]) == 0
        assert len(json.loads(capsys.readouterr().out)["ranked"]) == count
    assert main(["endgame", str(path), "--top", "0"]) == 2
