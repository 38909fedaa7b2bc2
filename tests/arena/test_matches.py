import functools
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import crossword as cw
from crossword.analysis.intervals import mean_and_error, student_t, wilson_interval
from crossword.arena.match_result import Outcome, Tally
from crossword.game.bag import deal_seed


def second_best(position):
    plays = cw.all_plays(position.board, position.rack)
    return plays[:2][-1] if plays else "pass"


def test_self_play_deals_each_game_anew():
    result = cw.match(cw.greedy, cw.greedy, games=3, seed=5)
    a, b, c = (cw.play_game([cw.greedy] * 2, seed=deal_seed(5, deal)).scores for deal in range(3))
    assert result.mean_scores == ((a[0] + b[1] + c[0]) / 3, (a[1] + b[0] + c[1]) / 3)


def test_two_strategies_share_each_deal_with_seats_swapped():
    result = cw.match(cw.greedy, lambda position: cw.greedy(position), games=6, seed=1)
    assert (result.games, result.win_rate, result.spread) == (6, 0.5, 0)


def test_greedy_self_play_averages_about_398():
    result = cw.match(cw.greedy, cw.greedy, games=2000, seed=1)
    assert sum(result.mean_scores) / 2 == pytest.approx(398, abs=3)
    assert result == cw.match(cw.greedy, cw.greedy, games=2000, seed=1, workers=3)


def test_the_result_is_the_same_wherever_it_is_played():
    def play(**where):
        return cw.match(cw.greedy, lambda position: second_best(position), games=9, seed=2, **where)

    expected = play()
    assert play(workers=2) == expected
    for executor in (ThreadPoolExecutor(2), ProcessPoolExecutor(1, get_context("spawn"))):
        with executor:
            assert play(executor=executor) == expected


def test_the_result_is_the_same_with_either_search(monkeypatch):
    expected = cw.match(cw.greedy, cw.greedy, games=2, seed=3)
    monkeypatch.setenv("CROSSWORD_SEARCH", "plain")
    assert cw.match(cw.greedy, cw.greedy, games=2, seed=3) == expected


def test_a_compiled_match_is_the_referees_match():
    compiled = cw.match(cw.equity, cw.greedy, games=20, seed=4)
    refereed = cw.match(lambda position: cw.equity(position), cw.greedy, games=20, seed=4)
    assert (compiled.mean_scores, compiled.wins) == (refereed.mean_scores, refereed.wins)


def test_a_wrapper_of_a_built_in_strategy_is_not_taken_for_it():
    for built_in in (cw.greedy, cw.equity):
        passer = functools.wraps(built_in)(lambda position: "pass")
        assert cw.match(passer, cw.greedy, games=2, seed=1).win_rate == 0


def test_workers_in_a_script_with_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    call = "cw.match(lambda p: 'pass', cw.greedy, games=4, seed=1, workers=2)"
    script.write_text(f"import crossword as cw\nprint({call}.win_rate)")
    assert subprocess.check_output([sys.executable, script], text=True) == "0.0\n"


@pytest.mark.parametrize(
    ("strategy", "reason"),
    [(lambda position: 1 / 0, "ZeroDivisionError"), (lambda position: "1A ZZ", "1A ZZ: ")],
)
def test_a_fault_forfeits_one_game_and_keeps_its_position(strategy, reason):
    result = cw.match(cw.greedy, strategy, games=4, seed=1)
    assert (result.games, result.win_rate, len(result.forfeits)) == (4, 1, 4)
    forfeit = result.forfeits[1]
    assert (forfeit.game, forfeit.strategy) == (1, "lambda")
    assert forfeit.reason.startswith(reason)
    assert forfeit.position == cw.Game(seed=deal_seed(1, 0)).position
    assert "4 games forfeited" in result._repr_html_()
    assert "4 forfeits" in repr(result)
    assert "<img" in result.plot()._repr_html_()


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"games": 1.5}, {"workers": 0}, {"seed": "x"}, {"executor": 3}]
)
def test_bad_options(options):
    with pytest.raises(cw.CrosswordError, match=next(iter(options))):
        cw.match(cw.greedy, cw.greedy, **{"games": 2} | options)


def test_the_error_comes_from_deals_and_not_from_games():
    tally = Tally()
    for first, second in [(100, -90), (-50, 70), (200, -170)]:
        tally.add_deal([Outcome(first, 0, 2), Outcome(second, 0, 0)])
    assert mean_and_error(tally.deal_spreads) == pytest.approx((10, 5 / 3**0.5))


def test_intervals_match_the_tables():
    assert [student_t(n) for n in (2, 6, 31)] == pytest.approx([12.706, 2.571, 2.042], abs=0.005)
    assert wilson_interval(0.5, 0.05, 50) == pytest.approx((0.4038, 0.5962), abs=0.0001)
    assert wilson_interval(1, 0, 10) == pytest.approx((0.7225, 1), abs=0.0001)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    ("strategy", "workers"), [("cw.greedy", 1), ("cw.greedy", 2), ("lambda p: time.sleep(999)", 2)]
)
def test_an_interrupt_ends_a_match_that_would_never_finish(strategy, workers):
    code = f"""
import signal, time, crossword as cw
signal.signal(signal.SIGINT, signal.default_int_handler)
cw.match(cw.greedy, cw.greedy, games=100)
print(flush=True)
try:
    cw.match({strategy}, cw.greedy, games=10**9, workers={workers})
except KeyboardInterrupt:
    print("stopped", cw.match(cw.greedy, cw.greedy, games=2).games)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as child:
        child.stdout.readline()
        time.sleep(1)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=300)[0] == "stopped 2\n"
