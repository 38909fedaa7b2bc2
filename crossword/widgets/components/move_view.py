"""How a move looks while it is being laid out, at the table and in a puzzle."""

from crossword.core.moves import Play
from crossword.errors import IllegalPlay
from crossword.widgets.components.controls import button, by_device, prose, row
from crossword.widgets.components.move_editor import MoveEditor
from crossword.widgets.components.tables import arithmetic
from crossword.widgets.components.tiles import keys, rack_view, tile_face, tile_name
from crossword.widgets.shell.nodes import Action, Child, Node, do, node
from crossword.widgets.shell.screen import Tone, sentence

HELP = by_device(
    keys="Drag your tiles to the board, or click a square and type. A second click goes down. "
    "Enter plays, and Escape takes the tiles back.",
    touch="Drag your tiles to the board, or tap a tile and then its square. Then press Play. "
    "Recall takes the tiles back.",
)


def rack_row(state: MoveEditor) -> Node:
    """The rack, with Shuffle and Recall."""
    return row(
        rack_view(state, [tile.name for tile in state.hand.tiles]),
        button("Shuffle", do(MoveEditor.shuffle), repeats=True),
        button("Recall", do(MoveEditor.recall), enabled=state.hand.laid or state.exchanging),
    )


def exchange_button(state: MoveEditor, action: Action, enabled: bool) -> Node:
    """The button that tiles can also be dragged to."""
    count = len(state.hand.set_aside)
    label = f"Exchange {count}" if count else "Exchange"
    return button(label, action, enabled=enabled, name="Exchange", place=["aside"])


def tray_view(state: MoveEditor) -> Child:
    """The tiles that are set aside, while an exchange is being made."""
    tiles = state.hand.board.rules.tiles
    aside = [
        node(
            "button.slot",
            tile_face(tiles, tile.letter, "movable"),
            on={"click": do(MoveEditor.toggle, slot), "from": ["aside", slot], "name": tile.name},
            aria_label=f"Keep {tile_name(tiles, tile.letter)}",
        )
        for slot, tile in enumerate(state.hand.tiles)
        if tile.aside
    ]
    tray = keys("Tiles to exchange", aside, "div.rack.tray", place=["aside"])
    return tray if state.exchanging else None


def about_the_move(state: MoveEditor, *, any_words: bool = False) -> tuple[Tone, list[Child]]:
    """What to say of the move that is being laid out. With none, there is nothing."""
    if state.exchanging:
        how = by_device(keys="Click, drag or type", touch="Tap or drag")
        asked = node("span", how, " the tiles to exchange, then press Exchange. Recall cancels.")
        return "plain", [asked]
    if state.held is not None and not state.naming_blank:
        return "plain", ["Now choose a square for that tile."]
    if not state.hand.laid:
        return "plain", []
    try:
        play = state.hand.play(any_words=any_words)
    except IllegalPlay as error:
        return "warning", [node("b", "Not playable. "), prose(sentence(str(error)))]
    sums = arithmetic(play) if isinstance(play, Play) else None
    return "plain" if any_words else "good", [
        node("b", prose(f"{play} scores {play.score}.")),
        sums,
    ]
