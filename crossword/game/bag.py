"""The bag, shuffled the same way on every machine, and the deal of a position's unseen tiles.

Python, NumPy and Numba each shuffle differently, so the game has a generator of its own:
SplitMix64 (Steele, Lea and Flood, 2014), driving a Fisher-Yates shuffle.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from crossword.core.alphabet import RackTiles
from crossword.core.position import Position
from crossword.core.tiles import remove
from crossword.errors import CrosswordError

MASK = (1 << 64) - 1
GAMMA = 0x9E3779B97F4A7C15


def next_random(state: int) -> tuple[int, int]:
    """A random 64-bit number, and the generator's next state."""
    number = state = (state + GAMMA) & MASK
    number = ((number ^ number >> 30) * 0xBF58476D1CE4E5B9) & MASK
    number = ((number ^ number >> 27) * 0x94D049BB133111EB) & MASK
    return number ^ number >> 31, state


@dataclass(frozen=True)
class Bag:
    """Tiles in the order that they will be drawn, and the state of the generator.

    >>> from crossword.game.bag import Bag
    >>> Bag(cw.Rules.load().tiles.full_bag, 1).shuffled().tiles[:7]
    'GIHEAUT'
    """

    tiles: str
    state: int

    def shuffled(self) -> "Bag":
        """The same tiles in a new order: from the back, swap each with one at or before it."""
        tiles, state = list(self.tiles), self.state & MASK
        for last in range(len(tiles) - 1, 0, -1):
            number, state = next_random(state)
            other = number % (last + 1)
            tiles[last], tiles[other] = tiles[other], tiles[last]
        return Bag("".join(tiles), state)

    def draw(self, count: int) -> tuple[str, "Bag"]:
        """Up to `count` tiles from the front, and the bag without them."""
        return self.tiles[:count], Bag(self.tiles[count:], self.state)

    def exchange(self, tiles: str) -> tuple[str, "Bag"]:
        """Draw new tiles first; then put the old ones at the back, and shuffle."""
        drawn, rest = self.draw(len(tiles))
        return drawn, Bag(rest.tiles + tiles, rest.state).shuffled()

    def __len__(self) -> int:
        return len(self.tiles)


def deal_seed(match_seed: int, deal: int) -> int:
    """The seed of a match's deal, counted from 0: that many steps on in the match's own stream."""
    return next_random(match_seed + deal * GAMMA)[0]


def deal_unseen(
    position: Position, seed: int, *, sizes: Sequence[int] = ()
) -> tuple[tuple[RackTiles, ...], Bag]:
    """Every rack, the mover's first, and the bag. Known tiles stay where they are known to be.

    `sizes` are those to fill the racks to. Without them, the mover's rack is taken as whole.
    """
    rules = position.rules
    if surplus := position.surplus():
        raise CrosswordError(f"can't deal: there are more {surplus} than the {rules.name} set has")
    racks: list[str] = [position.rack_tiles, *position.opponent_tiles]
    unseen, known = position.unseen_tiles, "".join(racks[1:])
    if missing := rules.alphabet.show("".join(Counter(known) - Counter(unseen))):
        raise CrosswordError(f"can't deal: the other racks hold {missing}, and none is unseen")
    bag = Bag(remove(unseen, known), seed).shuffled()
    sizes = sizes or [len(racks[0]) or rules.rack_size, *[rules.rack_size] * len(racks[1:])]
    for size in range(rules.rack_size):  # a tile at a time, so that a short pool is shared
        for seat, wanted in enumerate(sizes):
            if len(racks[seat]) == size < wanted:
                tile, bag = bag.draw(1)
                racks[seat] += tile
    return tuple(map(rules.alphabet.sort, racks)), bag
