"""The two stages, and the ranking, with simulated games on a simulated clock."""

import math
import random
from collections import Counter
from contextlib import nullcontext

import pytest

from crossword import CrosswordError
from crossword.course.classroom.tournament import schedule
from crossword.course.classroom.tournament.games import Record
from crossword.course.classroom.tournament.hall import MOST_ALIVE, OutOfTime
from crossword.course.classroom.tournament.luck import luck_of
from crossword.course.classroom.tournament.ranking import results_of
from crossword.course.classroom.tournament.schedule import Plan, Schedule, require_time

HOUR, ANY = 3600, Plan(1000, 8, 1000)


@pytest.fixture(autouse=True)
def quick_lots(monkeypatch):
    monkeypatch.setattr(schedule, "game_seed", lambda *key: random.Random(str(key)).random())


def game(pair, number, skills, seed=0):
    lead = skills.get(pair[0], 0) - skills.get(pair[1], 0)
    spread = round(random.Random(f"{seed}{pair}{number}").gauss(lead, 100))
    record = Record(pair, (400 + spread, 400))
    return Record(pair[::-1], record.scores[::-1]) if number % 2 else record


class PretendHall:
    """`cost(name, number, now)` is one player's seconds for a game. It does one job at a time."""

    seed, fixed = 1, ("greedy",)

    def __init__(self, cost, *, size=60, seconds=HOUR, workers=1, load=14, hang=()):
        self.players = {f"p{n}": n for n in range(size)}  # each with its skill, in points
        self.cost, self.deadline, self.workers, self.load = cost, seconds, workers, load
        self.time, self.alive, self.most_alive, self.hang = 0, set(), 0, hang
        self.played, self.barred = Counter(), set()

    def spend(self, seconds):
        self.time = min(self.deadline, self.time + seconds)
        if self.time >= self.deadline:
            raise OutOfTime

    def now(self):
        return self.time

    def is_in(self, name):
        return name not in self.barred

    def is_ready(self, name):
        return name in self.alive

    def keeps_failing(self, name):
        return name in self.hang and self.played[name] >= 2

    def wake(self, name):
        if name not in self.alive and not self.keeps_failing(name):
            self.alive.add(name)
            self.most_alive = max(self.most_alive, len(self.alive))
            self.spend(60 if name in self.hang else self.load)

    admit = wake

    def rest(self, name):
        self.alive.discard(name)

    def at_most(self, *_):
        return nullcontext()

    def each(self, job, items):
        for item in items:
            job(item)

    def qualify(self, name, number):
        self.played[name] += 1
        if name in self.hang:
            self.spend(10 * (number < 3))
            return game((name, "greedy"), number, {})._replace(scores=(0, 0), forfeiter=name)
        self.spend(self.cost(name, number, self.time))
        return game((name, "greedy"), number, self.players)

    def meet(self, pairs, numbers):
        for number in numbers:
            self.spend(sum(self.cost(name, number, self.time) for pair in pairs for name in pair))
        return [game(pair, number, self.players) for pair in pairs for number in numbers]


def varied(mean):
    """Most games are quick, and a close one is slow, as the finished player's are."""
    return lambda name, number, _: min(20, random.Random(f"{name}{number}").expovariate(1 / mean))


COSTS = {
    "lesson 5": lambda *_: 0.7,
    "finished": varied(3),
    "a few use their clocks": lambda name, *rest: 20 if name[-1] == "7" else varied(3)(name, *rest),
    "one is quick only at first": lambda name, number, _: 20 if name == "p3" and number > 1 else 1,
    "the machine gets busy": lambda name, number, now: (
        varied(2)(name, number, now) * (3 if now > 900 else 1)
    ),
}


def assert_fair(played, names):
    counts = Counter(name for record in played.first_stage for name in record.names)
    starts = Counter(record.names[0] for record in played.first_stage)
    assert {(counts[name], 2 * starts[name]) for name in names} == {(played.plan.qualifying,) * 2}
    pairs = Counter(record.names for record in played.final)
    assert len(pairs) == played.plan.finalists * (played.plan.finalists - 1)
    assert set(pairs.values()) <= {played.plan.final / 2}


@pytest.mark.parametrize("kind", COSTS)
def test_sixty_that_all_compile_get_real_standings_in_an_hour_on_two_cores(kind):
    # The pretend hall runs one job at a time, so it is one core with two hours.
    hall = PretendHall(COSTS[kind], seconds=2 * HOUR, hang={"p1", "p2", "p30"})
    played = Schedule(hall, ANY).run(lambda: None)
    print(kind, played.plan, hall.time)
    assert_fair(played, hall.players)
    assert played.plan.qualifying >= 8 and played.plan.finalists >= 4 and played.plan.final >= 6
    assert 0.85 * hall.deadline < hall.time <= hall.deadline
    assert hall.most_alive <= MOST_ALIVE + 1


def test_the_plan_repeats_a_timed_run_whatever_the_speed():
    first = Schedule(PretendHall(COSTS["the machine gets busy"]), ANY).run(lambda: None)
    again = PretendHall(COSTS["lesson 5"], seconds=math.inf, workers=16)
    assert Schedule(again, first.plan).run(lambda: None) == first


@pytest.mark.parametrize("stall", range(1200, HOUR, 400))
def test_a_deadline_at_any_moment_favours_nobody(stall):
    hall = PretendHall(lambda name, number, now: HOUR if now > stall else 1, load=5)
    played = Schedule(hall, ANY).run(lambda: None)
    assert hall.time == HOUR
    assert_fair(played, hall.players)


def test_a_time_that_cannot_be_enough_is_refused():
    with pytest.raises(CrosswordError, match="--minutes 9 at the very least"):
        require_time(300, 60, 60, 2)
    require_time(HOUR, 60, 60, 2)
    with pytest.raises(CrosswordError, match=r"only \d+ of 60 entries had been tried"):
        Schedule(PretendHall(varied(3), seconds=100), ANY).run(lambda: None)


def test_a_few_players_spend_their_time_on_each_other():
    played = Schedule(PretendHall(varied(3), size=5), ANY).run(lambda: None)
    assert played.plan[:2] == (2, 5) and played.plan.final > 40


def test_the_best_qualifiers_meet_and_one_that_is_barred_late_leaves_no_trace():
    def cost(name, number, _):
        if name == "p11" and hall.played[name] == 40 and number == 4:  # in the final
            hall.barred.add(name)
        return 1

    hall = PretendHall(cost, size=12, seconds=math.inf)
    hall.players = {name: 200 * (skill >= 8) for name, skill in hall.players.items()}
    played = Schedule(hall, Plan(40, 4, 10)).run(lambda: None)
    players = [name for name in hall.players if hall.is_in(name)]
    results = results_of(played, players, ["greedy"], {}, [], 1, 20)
    finalists = {place.name: place.games for place in results.places[:3] if place.stage == "final"}
    assert finalists == dict.fromkeys(["p8", "p9", "p10"], 20)
    assert "p11" not in results.standings.ratings
    assert all(p.highest_place <= p.rank <= p.lowest_place for p in results.places)


def test_the_ranges_of_places_hold_the_true_places():
    held, widths = [], []
    for seed in range(8):
        skills = {f"p{n}": 90 - 3 * n for n in range(30)}
        records = [game((name, "greedy"), n, skills, seed) for name in skills for n in range(30)]
        luck = luck_of(list(skills), records)
        held += [each.highest <= n <= each.lowest for n, each in enumerate(luck.values(), 1)]
        widths += [each.lowest - each.highest for each in luck.values()]
        assert sum(each.chance_of_best for each in luck.values()) == pytest.approx(1)
    assert sum(held) / len(held) > 0.92
    assert sum(widths) / len(widths) < 23


def test_many_games_leave_no_doubt_and_few_leave_much():
    skills = {"a": 100, "b": 0}
    sure, unsure = (
        luck_of(["a", "b"], [game(("a", "b"), n, skills) for n in range(games)])["a"]
        for games in (400, 2)
    )
    assert sure == (1, 1, 1)
    assert unsure[:2] == (1, 2) and unsure.chance_of_best < 0.9
