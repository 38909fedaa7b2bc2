"""What the features of a board are worth, and the file that holds that."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product

from crossword.core.rules import Rules, RulesLike
from crossword.core.tiles import MAX_TILES
from crossword.engine import FAMILIES, FEATURES, OF_A_LETTER, BoardWeights, Valuation
from crossword.errors import CrosswordError, located, plural, quoted
from crossword.files import FilePath, read_text, shipped_text
from crossword.values.chances import model_for
from crossword.values.leaves import usual_valuation
from crossword.values.value_files import shipped_values, split_values, write_values

VERSION = 1
_LINE = re.compile(r"\s*([a-z-]+(?:\s+[0-9]{1,2}){3})((?:\s+[-+]?[0-9]{1,8}){3})\s*")
_NOTHING = (0, 0, 0)

Weight = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class BoardValues:
    """What each kind of spot on the board is worth. `make_positional` turns it into a strategy.

    Get one from `train_board_values` or from `BoardValues.load`.

    >>> cw.BoardValues.load() == cw.BoardValues.load(rules="scrabble")
    True
    """

    _labels: tuple[str, ...]
    _weights: tuple[Weight, ...]  # by feature

    @classmethod
    def load(cls, path: FilePath | None = None, *, rules: RulesLike = None) -> "BoardValues":
        """The values in a file. With no path, those that `positional` uses under these rules.

        >>> cw.BoardValues.load(rules="wwf") == cw.BoardValues.load()
        False
        """
        if path is None:
            return board_values_for(Rules.load(rules))
        text = read_text(path)
        with located(str(path)):
            values = _parse(text)
            if rules is not None:
                values.check_suits(Rules.load(rules))
        return values

    def save(self, path: FilePath) -> None:
        """Write a file of board values, which is zipped if its name ends in .gz.

        >>> cw.BoardValues.load().save("board.txt")
        >>> cw.BoardValues.load("board.txt") == cw.BoardValues.load()
        True
        """
        named = zip(_feature_numbers(), self._weights, strict=True)
        lines = (f"{name}  {' '.join(map(str, weight))}" for name, weight in named if any(weight))
        write_values(path, "board", VERSION, self._labels, lines)

    def check_suits(self, rules: Rules) -> None:
        """Refuse rules with other letters."""
        if tuple(rules.alphabet.labels) != self._labels:
            raise CrosswordError(f"these board values are for other tiles than {rules.name}'s")

    @cached_property
    def _hash(self) -> int:
        return hash(self._weights)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"<BoardValues: {plural(sum(map(any, self._weights)), 'feature')}>"


@lru_cache(maxsize=16)
def board_values_for(rules: Rules) -> BoardValues:
    """The nearest shipped values, or else those of `scrabble` that name no letter."""
    if text := shipped_values("boards", rules):
        return _parse(text)
    lent = _parse(shipped_text("boards", "scrabble.txt.gz"))._weights
    named = zip(_feature_numbers(), lent, strict=True)
    weights = (_NOTHING if name.startswith(OF_A_LETTER) else weight for name, weight in named)
    return BoardValues(tuple(rules.alphabet.labels), tuple(weights))


@lru_cache(maxsize=16)
def positional_valuation(rules: Rules, values: BoardValues | None = None) -> Valuation:
    """How `positional` values moves under these rules, or how it would with other board values."""
    values = values or board_values_for(rules)
    values.check_suits(rules)
    model = model_for(rules)
    variance = [model.variance(unseen) for unseen in range(MAX_TILES + 1)]
    return replace(
        usual_valuation(rules), board=BoardWeights(values._weights, model.tempo, variance)
    )


@lru_cache
def _feature_numbers() -> dict[str, int]:
    """By name, such as `hook-score 2 3 0`."""
    grids = ((name, product(*map(range, family[1:]))) for name, family in FAMILIES.items())
    names = (" ".join([name, *map(str, place)]) for name, grid in grids for place in grid)
    return {name: number for number, name in enumerate(names)}


def _parse(text: str) -> BoardValues:
    labels, lines = split_values(text, "board", VERSION, "a file of board values")
    weights: dict[int, Weight] = {}
    for number, line in lines:
        with located(f"line {number}"):
            if not (match := _LINE.fullmatch(line)):
                example = "hook-score 2 3 0  -40 12 0"
                raise CrosswordError(
                    f"{quoted(line)} is not a feature and its values, like '{example}'"
                )
            name = " ".join(match[1].split())
            if (feature := _feature_numbers().get(name)) is None or feature in weights:
                problem = "is not a feature" if feature is None else "is given twice"
                raise CrosswordError(f"{quoted(name)} {problem}")
            weights[feature] = tuple(map(int, match[2].split()))
    return BoardValues(labels, tuple(weights.get(feature, _NOTHING) for feature in range(FEATURES)))
