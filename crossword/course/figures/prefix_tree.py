"""The tree of strings that a rack can spell, and the branches that pruning cuts from it."""

from collections import Counter
from collections.abc import Iterator

from crossword.core.lexicon import Lexicon
from crossword.core.tiles import remove
from crossword.display import palette
from crossword.display.picture import Label, Line, Look, Mark, Picture, Sketch
from crossword.display.scales import Scale
from crossword.errors import CrosswordError, quoted, require_text

_MOST_TILES = 4  # five would make 120 rows
_ROW, _COLUMN, _LETTER = 21, 60, 7.2  # pixels; at these sizes four tiles fit across a phone

# The mark and the look of each fate that a string can meet.
_STYLES = {
    "word": (" ✓", Look("white", palette.GOOD, palette.GOOD, code=True)),
    "prefix": ("", Look(palette.INK, palette.TILE, palette.TILE_EDGE, code=True)),
    "dead end": (" ✗", Look("white", palette.BAD, palette.BAD, code=True)),
    "never tried": ("", Look(faint=True, code=True)),
}


def prefix_tree(rack: str, lexicon: Lexicon) -> Picture:
    """Every string that up to four tiles can spell, marked with what a pruned search does to it.

    >>> prefix_tree("CAT", cw.Lexicon(["act", "at", "cat"]))
    <chart: The rack CAT: pruning tries 10 of 16 strings>
    """
    if not (require_text("a rack", rack).isalpha() and len(rack) <= _MOST_TILES):
        raise CrosswordError(
            f"the tree has room for 1 to {_MOST_TILES} tiles and no blank, not {quoted(rack)}"
        )
    rack = rack.upper()
    strings = list(_strings(rack))
    leaves = [string for string in strings if len(string) == len(rack)]
    fates = {string: _fate(string, lexicon) for string in strings}
    counts = Counter(fates.values())

    def height(string: str) -> float:
        rows = [row for row, leaf in enumerate(leaves) if leaf.startswith(string)]
        return sum(rows) / len(rows)

    marks: list[Mark] = []
    for fate, (sign, look) in _STYLES.items():
        for string in (string for string in strings if fates[string] == fate):
            x, y = _COLUMN * len(string), height(string)
            text = string + sign if string else "start"
            marks.append(Label((x, y), text, look, name=fate + sign))
            if string:
                parent, fork, bend = string[:-1], height(string[:-1]), x - _COLUMN / 2
                start = x - _COLUMN + _clearance(parent, fates[parent])
                points = [(start, fork), (bend, fork), (bend, y), (x - _clearance(string, fate), y)]
                marks.append(Line(points, width=1 if look.faint else 1.5, dotted=look.faint))
    across, down = Scale(-24, _COLUMN * len(rack) + 28), Scale(len(leaves) - 0.5, -0.5)
    width = across.end - across.start
    tried = len(strings) - counts["never tried"]
    title = f"The rack {rack}: pruning tries {tried} of {len(strings)} strings"
    lines = [
        f"{fate}: {' '.join(string or 'start' for string in strings if fates[string] == fate)}"
        for fate in _STYLES
        if counts[fate]
    ]
    sketch = Sketch(across, down, marks, _ROW * len(leaves), 1.5 * width, least_width=width)
    return Picture(title, sketch, "\n".join(lines))


def _strings(rack: str, start: str = "") -> Iterator[str]:
    yield start
    for tile in sorted(set(rack)):
        yield from _strings(remove(rack, tile), start + tile)


def _fate(string: str, lexicon: Lexicon) -> str:
    if string and string[:-1] not in lexicon.prefixes:
        return "never tried"
    if lexicon.is_word(string):
        return "word"
    return "prefix" if string in lexicon.prefixes else "dead end"


def _clearance(string: str, fate: str) -> float:
    """How far from a string's middle its lines stop. Only a faint one has no box to hide them."""
    return _LETTER * len(string) / 2 + 1 if fate == "never tried" else 0
