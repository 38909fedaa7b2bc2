"""How the score sheet looks while a game is being entered."""

from collections.abc import Iterable

from crossword.core.moves import Play
from crossword.errors import CrosswordError
from crossword.game.events import Turn, points_of
from crossword.game.score_sheet import CAME_OFF, LOST_TURN
from crossword.widgets.components.controls import (
    aside,
    back_button,
    button,
    by_device,
    field,
    layout,
    menu,
    path_start,
    prose,
    row,
    suggestions,
    tabs,
    verdict,
)
from crossword.widgets.components.rules_menu import described, ending_in, rules_view
from crossword.widgets.components.tables import Row, arithmetic, choices
from crossword.widgets.components.tiles import board_view, letters_view
from crossword.widgets.game_review.entry import EntryState
from crossword.widgets.shell.nodes import Child, Node, do, node
from crossword.widgets.shell.screen import sentence

HELP = by_device(
    keys="Give the rack if you know it. Click a square and type, or type the move: 8H CAT "
    "(across), H8 CaT (down, with a blank A), exchange QV or exchange 3. Enter adds it.",
    touch="Give the rack if you know it. Tap a square and then the letters; a second tap goes "
    "down. Or type the move, such as exchange QV or exchange 3. Then press Add.",
)
_CHALLENGES = {
    "": "none",
    CAME_OFF: "it came off",
    LOST_TURN: "it stood, and the challenger lost a turn",
    **{str(points): f"it stood, for {points} points" for points in (5, 10, 15, 20)},
}
_ENDINGS = {
    "tournament": "twice its value to whoever went out",
    "home": "its value goes from one player to the other",
}
_ENTER = do(EntryState.enter, True)


def entry_view(state: EntryState) -> Node:
    """The board and its letters, beside the line being typed and the sheet so far."""
    surface, history, count = state.draft.surface, state.history, len(state.sheet.lines)
    left = [
        board_view(surface.board, new=dict(surface.tiles), editor=state),
        letters_view(state.rules.tiles, EntryState.letter),
        row(
            button("Undo", do(EntryState.undo), enabled=history.past, repeats=True),
            button("Redo", do(EntryState.redo), enabled=history.future, repeats=True),
            button("New sheet", do(EntryState.new_sheet), enabled=count),
            back_button(state),
        ),
    ]
    names, is_last = state.sheet.names, state.is_new and state.index == count
    doing = "Turn" if is_last else "A new turn" if state.is_new else "Correcting turn"
    path = {"input": do(EntryState.type_in, "path")}
    problem = f"This sheet is not being autosaved. {sentence(state.not_autosaved)}"
    side = [
        node("b.latest", f"{doing} {state.index + 1}: {names[state.index % len(names)]}"),
        row(_field(state, "Rack", "rack", "if you know it"), _points(state)),
        row(
            _field(state, "Move", "move", "8H CAT"),
            button(
                "Add" if state.is_new else "Change", do(EntryState.enter), primary=True, name="Add"
            ),
            button("Pass", do(EntryState.pass_turn, count)),
        ),
        row(_challenge(state)),
        _verdict(state),
        node("div.problem", problem, role="alert") if state.not_autosaved else None,
        tabs(
            state,
            {
                "Score sheet": lambda: _sheet(state) if count else _earlier(state),
                "Players": lambda: _players(state),
                "Rules": lambda: [
                    *rules_view(state.menu, EntryState.change_rules, state.files),
                    aside(f"In use: {described(state.rules)}."),
                ],
            },
        ),
        row(
            field("File", state.path, on=path, list="games"),
            button("Save", do(EntryState.save), enabled=count),
            button("Review", do(EntryState.review), enabled=count),
            suggestions("games", ending_in(state.files, ".gcg")),
        ),
        path_start(),
    ]
    return layout("Score sheet", left, side, anyKey=do(EntryState.press), drop=do(EntryState.drop))


def _field(state: EntryState, label: str, name: str, hint: str) -> Node:
    on: dict[str, object] = {"input": do(EntryState.type_in, name), "enter": _ENTER}
    on["keys"] = {"Escape": do(EntryState.cancel)} if not state.is_new else {}
    if name == "rack":  # a new name makes a new field, which takes the focus for the next line
        on |= {"name": f"rack {state.entered}", "takesFocus": bool(state.entered)}
    return field(label, getattr(state, name), on=on, placeholder=hint, maxlength=100)


def _points(state: EntryState) -> Node:
    on = {"input": do(EntryState.type_in, "points"), "enter": _ENTER}
    hint = "Leave it empty, unless the sheet has other points than the play scores"
    return field("Points", state.points, on=on, type="number", title=hint)


def _challenge(state: EntryState) -> Node:
    index = state.challenged
    result = "" if index is None else state.sheet.challenge_of(index)
    options = {result: f"it stood, for {result} points"} | _CHALLENGES
    options = {key: options[key] for key in dict.fromkeys([*_CHALLENGES, result])}
    label = "Challenge" if index is None else f"Challenge to turn {index + 1}"
    chooser = menu(
        label, {"": "none"} if index is None else options, result, do(EntryState.challenge)
    )
    return chooser._replace(behaviour={"name": "Challenge"})


def _verdict(state: EntryState) -> Node:
    reading = state.reading
    if state.move or state.draft.surface.tiles:
        try:
            move = state.typed_move()
        except CrosswordError as error:
            is_broken = reading.problem and state.index == state.followed and not state.is_new
            start = node("b", f"Turn {state.index + 1} no longer fits. ") if is_broken else None
            return verdict(state, "warning", start, prose(sentence(str(error))))
        if not (reading.problem and state.index == state.followed and not state.is_new):
            sums = arithmetic(move) if isinstance(move, Play) else None
            return verdict(state, "good", node("b", prose(f"{move} scores {move.score}.")), sums)
    if reading.problem:
        start = node("b", f"Turn {state.followed + 1} no longer fits. ")
        return verdict(state, "warning", start, prose(sentence(reading.problem)))
    if reading.game.over:
        scores = ", ".join(map("{} {}".format, reading.game.names, reading.game.scores))
        advice = "Save it, review it, or pick a turn to correct."
        return verdict(state, "good", node("b", f"Game over: {scores}. "), advice)
    return verdict(state, "plain", HELP)


def _rows(state: EntryState) -> list[tuple[int, Row]]:
    """A row for each event and for each line beyond them, with the index of its line."""
    game, names, index, rows = state.reading.game, state.sheet.names, -1, list[tuple[int, Row]]()
    for event in game.events:
        index += isinstance(event, Turn)
        number, rack = (
            (index + 1, state.sheet.lines[index].rack.upper())
            if isinstance(event, Turn)
            else ("", "")
        )
        told = names[event.player], rack, str(event), points_of(event), event.scores[event.player]
        rows.append((index, (number, *told)))
    for index, line in list(enumerate(state.sheet.lines))[state.followed :]:
        rows.append((index, (index + 1, names[index % len(names)], line.rack, line.move, "?", "")))
    return rows


def _sheet(state: EntryState) -> Iterable[Child]:
    indexes, rows = zip(*_rows(state), strict=True)
    count = len(state.sheet.lines)
    arrows = {
        "ArrowUp": do(EntryState.correct, state.index - 1),
        "ArrowDown": do(EntryState.correct, state.index + 1),
    }
    yield choices(
        "Score sheet",
        ("", "Player", "Rack", "Move", "Points", "Total"),
        rows,
        None if state.is_new else indexes.index(state.index),
        lambda row: do(EntryState.correct, indexes[row]),
        arrows,
        ends=state.index == count,
    )
    if state.index < count:
        yield row(
            button("Insert before", do(EntryState.insert), enabled=not state.is_new),
            button("Delete", do(EntryState.delete, count), enabled=not state.is_new),
            button("Cancel", do(EntryState.cancel)),
        )
    else:
        yield aside(
            " ".join(map(sentence, state.reading.remarks[:3])) or "Pick a turn to correct it."
        )


def _earlier(state: EntryState) -> Iterable[Child]:
    yield from _names(state)
    for each in state.earlier:
        go_on = button("Continue", do(EntryState.resume, each.name), name=each.name)
        yield node("div.earlier", node("span", each.summary), go_on)
    yield aside(f"Each sheet is autosaved after every turn, in {state.folder}")


def _names(state: EntryState) -> Iterable[Child]:
    for seat, name in enumerate(state.sheet.names):
        label = ("First", "Second", "Third", "Fourth")[seat] + " player"
        yield row(field(label, name, on={"change": do(EntryState.rename, seat)}, maxlength=100))


def _players(state: EntryState) -> Iterable[Child]:
    yield from _names(state)
    for seat, (name, points) in enumerate(
        zip(state.sheet.names, state.sheet.overtime, strict=True)
    ):
        on = {"change": do(EntryState.set_overtime, seat)}
        yield row(
            field(
                f"Overtime {seat + 1}",
                str(points or ""),
                on=on,
                placeholder=f"points lost by {name}",
            )
        )
    ending = state.sheet.ending or state.rules.ending
    yield row(menu("Last rack", _ENDINGS, ending, do(EntryState.set_ending)))
