"""The board, the racks and the players' scores, as every tool draws them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from crossword.core.alphabet import BLANK
from crossword.core.board import Board
from crossword.core.layout import Premium, Square
from crossword.core.position import Position
from crossword.core.tiles import TileSet
from crossword.errors import plural
from crossword.widgets.components.controls import button
from crossword.widgets.components.editor import Editor
from crossword.widgets.shell.nodes import Action, Child, Node, do, node, styled

_TIMES = {2: "double", 3: "triple", 4: "quadruple"}
_VOWELS = "AEIOU"


def tile_face(tiles: TileSet, tile: str, look: str = "", **behaviour: Any) -> Node:
    """A tile. A blank is round and ringed, with a red letter and no value."""
    blank, label = tile == BLANK or tile.islower(), tiles.alphabet.label(tile.upper())
    value = None if blank else node("span.value", f" {tiles.values[tile]}")
    selector = styled(f"span.tile.{look}", blank=blank, long=len(label) > 1)
    return node(selector, label, value, on=behaviour, aria_hidden="true")


def tile_name(tiles: TileSet, tile: str) -> str:
    """A tile as it is spoken."""
    label = tiles.alphabet.label(tile.upper())
    return "blank" if tile == BLANK else f"blank {label}" if tile.islower() else label


def board_view(
    board: Board,
    *,
    new: Mapping[Square, str] | None = None,
    last: Collection[Square] = (),
    wrong: Collection[Square] = (),
    editor: Editor[Any] | None = None,
) -> Node:
    """The board with some `new` tiles on it, and its `last` play and `wrong` words marked.

    With an `editor` it has a cursor, and can be clicked and dragged on.
    """
    layout, tiles = board.rules.layout, board.rules.tiles
    shown = {**board.tiles, **(new or {})}
    looks = dict.fromkeys(last, "last") | dict.fromkeys(wrong, "wrong")
    looks |= dict.fromkeys(new or (), "new")
    cursor = editor.cursor if editor else None
    picker = _blank_picker(editor) if editor and editor.naming_blank else None

    def cell(square: Square) -> Node:
        tile, mark = shown.get(square, ""), ""
        if cursor and square == cursor.square:
            mark = styled("cursor", down=cursor.down, unseen=not (cursor.shown or picker))
        premium, is_centre = layout.premiums[square], square == layout.centre
        spoken = tile and tile_name(tiles, tile)
        if tile and tile != BLANK and not tile.islower():
            spoken += f", {plural(tiles.values[tile], 'point')}"
        empty = _square(square, premium, is_centre, spoken, mark, bool(cursor))
        if not tile:
            return empty
        movable = bool(cursor and cursor.surface.movable(square))
        face = _face(tiles, square, tile, looks.get(square, ""), movable)
        return empty._replace(children=(face,))

    letters = (node("span.edge", letter) for letter in " " + ascii_uppercase[: layout.width])
    lines = [node("div.line", *letters, aria_hidden="true")]
    for row in range(layout.height):
        number = node("span.edge", str(row + 1), aria_hidden="true")
        squares = layout.line(Square(row, 0), False, layout.width)
        lines.append(node("div.line", number, *map(cell, squares), role="row"))
    grid = node(
        "div.board",
        *lines,
        role="grid",
        tabindex=0,
        data_home="",
        aria_label="Board",
        aria_activedescendant=cursor and str(cursor.square),
    )
    shape = f"--columns:{layout.width};--rows:{layout.height}"
    return node("div.frame", grid, picker, style=shape)


def _face(tiles: TileSet, square: Square, tile: str, look: str, movable: bool) -> Node:
    if not movable:
        return tile_face(tiles, tile, look)
    return tile_face(tiles, tile, f"{look}.movable", **{"from": ["square", *square]})


@lru_cache(maxsize=2048)
def _square(
    square: Square, premium: Premium, is_centre: bool, tile: str, cursor: str, live: bool
) -> Node:
    kind = (
        f"{_TIMES[max(premium)]} {'word' if premium.word > 1 else 'letter'}"
        if premium.label
        else ""
    )
    heading = cursor and ("typing down" if "down" in cursor else "typing across")
    # The name has all the text that can be seen, for those who speak what they want to press.
    shown = [tile] if tile else [kind, premium.label]
    name = ", ".join(filter(None, [str(square), *shown, heading]))
    behaviour = {"click": do(Editor.click_square, *square), "place": ["square", *square]}
    return node(
        styled(f"div.square.{premium.label.lower()}.{cursor}", centre=is_centre),
        "★" if is_centre else premium.label,
        on={**behaviour, "repeats": True} if live else None,
        role="gridcell",
        id=(cursor and str(square)) or None,
        aria_label=name,
    )


def _blank_picker(editor: Editor[Any]) -> Node:
    """The dialog for a blank's letter, over the half of the board that the blank is not in."""
    board, title = editor.cursor.surface.board, "Which letter is the blank?"
    tiles = board.rules.tiles
    letters = keys(
        "Letters for the blank",
        [key(tiles, letter, do(Editor.name_blank, letter)) for letter in tiles.alphabet.letters],
    )
    heading = node("div.row", node("b.grows", title), button("Cancel", do(Editor.let_go)))
    low = editor.cursor.square.row < len(board.rows) / 2
    return node(styled("div.picker", low=low), heading, letters, role="dialog", aria_label=title)


def key(tiles: TileSet, tile: str, action: Action, **behaviour: Any) -> Node:
    """A button for one letter."""
    label, name = tiles.alphabet.label(tile), tile_name(tiles, tile)
    on = {"click": action, **behaviour}
    return node(styled("button.key", long=len(label) > 1), label, on=on, aria_label=name)


def keys(name: str, buttons: Sequence[Node], selector: str = "div.keys", **behaviour: Any) -> Node:
    """Buttons that Tab enters once, and that the left and right arrows move along."""
    first = next((each for each in buttons if each.tag == "button"), None)
    inner = (
        each._replace(attributes={**each.attributes, "type": "button", "tabindex": -1})
        if each.tag == "button" and each is not first
        else each
        for each in buttons
    )
    return node(selector, *inner, on=behaviour, role="toolbar", aria_label=name)


def letters_view(tiles: TileSet, press: Callable[..., object]) -> Node:
    """A button for each letter, so that no keyboard is needed. `press(tile)` is their action."""
    buttons = [
        key(tiles, tile, do(press, tile), repeats=True, **{"from": ["letter", tile]})
        for tile in tiles.alphabet.letters + BLANK
    ]
    erase = {"click": do(press, ""), "repeats": True}
    buttons.append(node("button.key", "⌫", on=erase, aria_label="Erase"))
    return keys("Letters", buttons, place=["letters"])


def rack_view(editor: Editor[Any], names: Sequence[str], empty: Action | None = None) -> Node:
    """A slot for each of the `names`, by which the focus follows a tile as it is moved."""
    surface = editor.cursor.surface
    tiles, slots = surface.board.rules.tiles, []
    for slot, name in enumerate(names):
        here, tile = ["rack", slot], surface.tile_in(slot)
        if not tile:
            slots.append(
                node("span.slot", on={"place": here} | ({"click": empty} if empty else {}))
            )
            continue
        shifts = {
            f"Shift+Arrow{way}": do(Editor.drop, here, ["rack", (slot + step) % len(names)])
            for way, step in (("Left", -1), ("Right", 1))
        }
        behaviour = {"click": do(Editor.click_rack, slot), "keys": shifts, "name": name}
        slots.append(
            node(
                styled("button.slot", held=slot == editor.held),
                tile_face(tiles, tile, "movable"),
                on={**behaviour, "from": here, "place": here},
                aria_label=tile_name(tiles, tile),
            )
        )
    return keys("Your tiles", slots, "div.rack")


def tiles_view(tiles: TileSet, rack: str, name: str, used: str = "", size: str = "") -> Node:
    """A rack to look at, with the tiles that were `used` standing out."""
    faces, waiting = [], Counter(used)
    for tile in rack:
        faces.append(node("span.slot", tile_face(tiles, tile, "new" if waiting[tile] > 0 else "")))
        waiting[tile] -= 1
    spoken = " ".join(tile_name(tiles, tile) for tile in rack) or "not known"
    unknown = None if rack or size else "The rack is not known"
    return node(f"div.rack.{size}", *faces, unknown, role="img", aria_label=f"{name}: {spoken}")


def unseen_view(position: Position) -> Iterable[Child]:
    """How many of each tile are in the bag or on the other racks."""
    tiles = position.rules.tiles
    left = Counter(position.unseen_tiles)
    counts = (
        node(
            styled("li", gone=not left[tile]),
            node("b", tiles.alphabet.label(tile)),
            str(left[tile]),
            aria_label=f"{tile_name(tiles, tile)}: {left[tile]}",
        )
        for tile in tiles.counts
    )
    total = f"{plural(left.total(), 'tile')} unseen, {position.bag_size} of them in the bag."
    if set(_VOWELS) <= set(tiles.counts) and "".join(tiles.counts).isascii():
        total += f" {plural(sum(left[vowel] for vowel in _VOWELS), 'vowel')}."
    return node("div", total), node("ul.unseen-tiles", *counts, aria_label="Unseen tiles")


def players_view(
    names: Sequence[str],
    scores: Sequence[int],
    marked: int | None,
    bag_size: int | None,
    racks: Sequence[Child] = (),
) -> Node:
    """A card for each player, with one marked, and the bag's size or else "Game over"."""
    cards = (
        node(
            styled("div.player", marked=seat == marked),
            node("span.name", name),
            node("b", str(scores[seat])),
            racks[seat] if racks else None,
            role="group",
            aria_label=f"{name}: {scores[seat]}",
            aria_current="true" if seat == marked else None,
        )
        for seat, name in enumerate(names)
    )
    bag = "Game over" if bag_size is None else f"{plural(bag_size, 'tile')} in the bag"
    return node("div.players", *cards, node("div.bag", bag))
