import crossword as cw
from crossword.arena.tournament import fit_ratings


def test_a_round_robin_goes_on_past_a_strategy_that_raises():
    def broken(position):
        raise RuntimeError("<oops>")

    standings = cw.round_robin([cw.greedy, broken, cw.equity], games=200, seed=1)
    assert list(standings.ratings) == ["equity", "greedy", "broken"]
    alone = cw.match(cw.greedy, cw.equity, games=200, seed=1)
    assert standings.matches["greedy", "equity"] == alone
    assert standings.win_rate("equity", "greedy") == 1 - alone.win_rate
    assert len(standings.forfeits) == 400
    assert "&lt;oops&gt;" in standings._repr_html_()
    assert "<img" in standings.plot()._repr_html_()


def test_ratings_follow_elos_scale():
    ratings = fit_ratings({("a", "b"): 640_065}, {("a", "b"): 1_000_000})
    assert ratings == {"a": 1550, "b": 1450}
