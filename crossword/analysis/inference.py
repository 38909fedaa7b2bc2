"""What the opponent probably kept, by Bayes' rule.

Each possible leave is weighed by how likely a player was to make the last move, holding that
leave and the tiles that they played. We don't know what kind of player it is, so a leave's weight
is the sum for three kinds:

    careful    plays the move with the most equity, or else one that is nearly as good
    greedy     plays the top score
    careless   plays anything, and tends to be left with the high-scoring tiles

A move that is poor with every leave can only be careless, so a weak move fools nobody.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from math import comb

from crossword import engine
from crossword.analysis.draws import seed_of
from crossword.core.alphabet import NO_TILES, RackTiles
from crossword.core.moves import Move, Play, tiles_used
from crossword.core.position import Position, require_position
from crossword.core.tiles import remove
from crossword.display.html import beside, table
from crossword.errors import CrosswordError, plural
from crossword.game.bag import Bag, deal_seed, deal_unseen
from crossword.values.leaves import usual_valuation

SAMPLES = 3000
BEST, NEARLY_BEST, TOP_SCORE, CARELESS = 20_000, 4096, 4000, 100  # the weights
HALVING_LOSS = 2 * engine.POINT  # each such loss of equity halves NEARLY_BEST
_MOST_COMBINATIONS = 10_000
_TILES_IN_A_COLUMN = 7


@dataclass(frozen=True, repr=False)
class Inference:
    """A belief about the tiles that the opponent kept. `expected` is how many of each."""

    position: Position
    kept: int  # how many tiles they kept
    weights: tuple[tuple[RackTiles, int], ...]  # by leave; none if all are equally likely

    @cached_property
    def even(self) -> dict[str, float]:
        """How many of each tile they would have kept, if their move said nothing."""
        rules, unseen = self.position.rules, self.position.unseen_tiles
        share = self.kept / max(1, len(unseen))
        return {rules.alphabet.show(t): unseen.count(t) * share for t in rules.tiles.counts}

    @cached_property
    def expected(self) -> dict[str, float]:
        """How many of each tile they probably kept. The numbers add up to `kept`."""
        if not self.weights:
            return dict(self.even)
        rules, totals = self.position.rules, Counter[str]()
        for leave, weight in self.weights:
            for tile in leave:
                totals[tile] += weight
        return {rules.alphabet.show(t): totals[t] / self._running[-1] for t in rules.tiles.counts}

    def leave_for(self, seed: int) -> RackTiles:
        """One leave, picked by its weight. It is empty if all are equally likely."""
        if not self.weights:
            return NO_TILES
        number = deal_seed(seed, -1) % self._running[-1]  # the shuffle takes the numbers from 0 on
        return self.weights[bisect_right(self._running, number)][0]

    @cached_property
    def _running(self) -> list[int]:
        return list(accumulate(weight for _, weight in self.weights))

    def __repr__(self) -> str:
        likeliest = ", ".join(f"{tile} {self.expected[tile]:.2f}" for tile in self._in_order()[:3])
        return (
            f"<Inference of {plural(self.kept, 'tile')} kept{': ' if likeliest else ''}{likeliest}>"
        )

    def _repr_html_(self) -> str:
        rows = [(t, f"{self.expected[t]:.2f}", f"{self.even[t]:.2f}") for t in self._in_order()]
        if not rows:
            return table(["They kept"], [["no tile"]]).markup
        starts = range(0, len(rows), _TILES_IN_A_COLUMN)
        columns = (rows[start : start + _TILES_IN_A_COLUMN] for start in starts)
        return beside(*(table(["Tile", "Kept", "By chance"], each) for each in columns)).markup

    def _in_order(self) -> list[str]:
        possible = [tile for tile, count in self.even.items() if count]
        return sorted(possible, key=self.expected.__getitem__, reverse=True)


def infer(position: Position) -> Inference:
    """What the opponent probably kept, judged by `position.last_turn` and nothing hidden.

    `.expected` gives how many of each tile. With no last turn, their whole rack is an even draw,
    but for any tiles that they are known to hold.

    >>> position = cw.Game(seed=1).play("8H TEUGH").position
    >>> guess = cw.infer(position)
    >>> guess.kept, round(guess.expected["E"], 2), round(guess.even["E"], 2)
    (2, 0.33, 0.23)
    """
    return weigh_leaves(position, SAMPLES)


def weigh_leaves(position: Position, samples: int) -> Inference:
    """What `infer` returns, from a sample of about this many leaves."""
    if len(require_position(position).scores) != 2:
        raise CrosswordError("inference is for two players")
    position.check_tiles()
    rules, move, unseen = position.rules, position.last_turn, position.unseen_tiles
    played = tiles_used(move, rules) if isinstance(move, Play) else ""
    others = max(0, min(len(unseen), rules.rack_size - len(played)))  # those that nobody saw
    kept = max(0, others - getattr(move, "hidden", 0))
    if position.opponent_rack:
        deal_unseen(position, 0)  # refuses tiles that they can't hold
        if kept < min(len(unseen), rules.rack_size):
            raise CrosswordError(
                "inference can't tell which of the opponent's known tiles were kept, and which "
                "were drawn: leave out opponent_rack"
            )
    if not kept or kept == len(unseen) or (move is None and not position.opponent_rack):
        return Inference(position, kept, ())
    draws = _draws(position, others, samples)
    if move is None:
        return Inference(position, kept, tuple(draws.items()))
    board = move.board if isinstance(move, Play) else position.board
    racks = [rules.alphabet.sort(draw + played) for draw in draws]
    found = engine.shortfalls(
        board, _bag_before(position, move), move, racks, usual_valuation(rules)
    )
    points = [rules.tiles.value(each.kept) for each in found]
    mean_points = max(1, sum(points) // len(points))
    weights = Counter[RackTiles]()
    for times, each, value in zip(draws.values(), found, points, strict=True):
        careful = NEARLY_BEST >> (each.loss // HALVING_LOSS) if each.loss else BEST
        careless = 1 + CARELESS * value // mean_points
        weights[each.kept] += times * (careful + TOP_SCORE * each.top_score + careless)
    return Inference(position, kept, tuple(weights.items()))


def _bag_before(position: Position, move: Move) -> int:
    placed = move.tiles_placed if isinstance(move, Play) else 0
    return max(0, position.unseen_count + placed - position.rules.rack_size)


def _draws(position: Position, size: int, samples: int) -> Counter[RackTiles]:
    """Every way to hold so many unseen tiles if there are few, and otherwise a sample.

    The sample cuts whole shuffles into draws, so that each tile is in about equally many.
    """
    known = position.opponent_tiles[0]
    unseen, size = remove(position.unseen_tiles, known), size - len(known)

    def with_known(draw: Iterable[str]) -> RackTiles:
        return position.rules.alphabet.sort(known + "".join(draw))

    if comb(len(unseen), size) <= _MOST_COMBINATIONS:
        every = Counter(combinations(unseen, size))  # `unseen` is sorted, so each has one order
        if len(every) <= samples:
            return Counter({with_known(draw): times for draw, times in every.items()})
    bag, sample = Bag(unseen, seed_of(position)), list[RackTiles]()
    while len(sample) < samples:
        bag, starts = bag.shuffled(), range(0, len(unseen) - size + 1, size)
        sample += [with_known(bag.tiles[start : start + size]) for start in starts]
    return Counter(sample)
