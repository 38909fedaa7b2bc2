"""How the solver looks."""

from collections.abc import Iterable
from functools import reduce

from crossword.analysis import words
from crossword.core.alphabet import BLANK
from crossword.core.board import Board
from crossword.core.legality import non_words
from crossword.core.moves import Move, Play
from crossword.core.rules import Rules
from crossword.errors import plural
from crossword.formats.cgp import to_cgp
from crossword.widgets.components.controls import (
    aside,
    back_button,
    button,
    by_device,
    check,
    field,
    layout,
    menu,
    notation,
    path_start,
    prose,
    row,
    tabs,
    verdict,
    waiting,
)
from crossword.widgets.components.rules_menu import described, lack_of_words, rules_view
from crossword.widgets.components.tables import arithmetic, breakdown, choices, meanings, sheet
from crossword.widgets.components.tiles import board_view, letters_view, rack_view, unseen_view
from crossword.widgets.position_solver.state import WORDS_TAB, SolverState
from crossword.widgets.shell.nodes import Child, Node, do, node
from crossword.widgets.shell.screen import sentence

HELP = by_device(
    keys="Click a square and type the words on your board. A second click goes down, and Shift "
    "makes a blank. Then give your rack, with ? for a blank.",
    touch="Tap a square, then the letters beneath the board. A second tap goes down, and ? makes "
    "a blank. Then tap the rack, and give its tiles in the same way.",
)
_TARGETS = {"board": "the board", "rack": "my rack", "their_rack": "their rack"}
_ARROWS = {"ArrowUp": do(SolverState.pick_next, -1), "ArrowDown": do(SolverState.pick_next, 1)}
_ENTER, _ESCAPE = (do(SolverState.press, key, False, False) for key in ("Enter", "Escape"))
_LIST_KEYS = {"enter": _ENTER, "keys": {**_ARROWS, "Escape": _ESCAPE}}


def solver_view(state: SolverState) -> Node:
    """The board and its letters, beside the racks, the verdict and the plays."""
    setup, history, move = state.setup, state.history, state.move
    rules, wrong = setup.board.rules, list(non_words(setup.board))
    board = reduce(Board.place, state.line[: state.step] if move else (), setup.board)
    left = [
        board_view(
            board,
            new=move.placed if isinstance(move, Play) else None,
            wrong=[square for squares, _ in wrong for square in squares],
            editor=state,
        ),
        letters_view(rules.tiles, SolverState.letter),
        row(
            menu("Letters go to", _TARGETS, state.letters_go_to, do(SolverState.aim)),
            button("Undo", do(SolverState.undo), enabled=history.past, repeats=True),
            button("Redo", do(SolverState.redo), enabled=history.future, repeats=True),
            button("Clear board", do(SolverState.clear), enabled=setup.board.tiles),
        ),
    ]
    tiles = setup.tiles.ljust(rules.rack_size)
    names = [f"{tile}{tiles[:slot].count(tile)}" for slot, tile in enumerate(tiles)]
    phonies = ", ".join(f"{rules.alphabet.show(word)} at {at[0]}" for at, word in wrong)
    side = [
        back_button(state),
        row(rack_view(state, names, do(SolverState.aim, "rack")), _swap()),
        row(_field(state, "Rack", "rack"), _field(state, "My score", "my_score")),
        row(_field(state, "Their rack", "their_rack"), _field(state, "Their score", "their_score")),
        _verdict(state, phonies),
        node(
            "div.row.even",
            button("Make this play", do(SolverState.make), enabled=state.can_make, primary=True),
            button("Simulate", do(SolverState.simulate)),
            button("Solve the endgame", do(SolverState.solve)),
        ),
        tabs(
            state,
            {
                "Plays": lambda: _plays(state),
                "Score": lambda: [breakdown(move) or aside("Pick a play to see its sum.")],
                "Unseen": lambda: unseen_view(setup.position),
                WORDS_TAB: lambda: _words(state),
                "Position": lambda: _position(state),
                "Rules": lambda: [
                    *rules_view(setup.menu, SolverState.change_rules, state.files),
                    aside(f"In use: {described(rules)}."),
                ],
            },
        ),
    ]
    return layout("Solver", left, side, anyKey=do(SolverState.press), drop=do(SolverState.drop))


def _swap() -> Node:
    return button("Swap sides", do(SolverState.swap_sides), hint="See it as the opponent")


def _field(state: SolverState, label: str, name: str) -> Node:
    on = {"input": do(SolverState.edit, name), "enter": _ENTER}
    text, wrong = getattr(state.setup.fields, name), name in state.setup.problems
    if name not in _TARGETS:
        return field(label, text, wrong=wrong, on=on, type="number")
    more = {**_LIST_KEYS, "click": do(SolverState.aim, name)}
    hint = _example_rack(state.setup.board.rules) if name == "rack" else "if you know it"
    return field(label, text, wrong=wrong, on=on | more, placeholder=hint, maxlength=100)


def _example_rack(rules: Rules) -> str:
    """The set's commonest letters. It shows how a long tile is written, and a blank."""
    alphabet, counts = rules.alphabet, rules.tiles.counts
    long = [tile for tile in alphabet.letters if len(alphabet.label(tile)) > 1][:1]
    common = sorted(alphabet.letters, key=lambda tile: -counts.get(tile, 0))[: 3 if long else 5]
    return f"such as {alphabet.show(''.join(sorted(common) + long))}{BLANK * (BLANK in counts)}"


def _verdict(state: SolverState, phonies: str) -> Node:
    setup, results = state.setup, state.results
    rules = setup.board.rules
    is_lacking = rules.words is not None and not rules.has_words
    failure = lack_of_words(rules) if is_lacking else state.failure
    if problem := next(iter(setup.problems.values()), failure):
        return verdict(state, "bad", sentence(problem))
    if state.held is not None and not state.naming_blank:
        return verdict(state, "plain", "Now choose a square for that tile.")
    if move := state.move:
        sums = arithmetic(move) if isinstance(move, Play) else None
        draws = results.draws[state.picked or 0] if results and results.draws else ""
        return verdict(
            state,
            "good",
            node("b", prose(_said(move))),
            node("div", f"It {draws}.") if draws else sums,
        )
    tasks, surplus = state.wanted(), setup.position.surplus()
    said = prose(results.summary) if results else waiting(tasks[0]) if tasks else None
    if results and results.draws and results.draws[0]:
        said = prose(f"{results.summary} It {results.draws[0]}.")
    warnings = [
        phonies and f"Not in the word list: {phonies}.",
        surplus and f"There are more {surplus} than the set has.",
    ]
    if any(warnings):
        return verdict(state, "warning", said, node("div", " ".join(filter(None, warnings))))
    return verdict(state, "plain", said or HELP)


def _said(move: Move) -> str:
    return (
        f"{move} for {plural(move.score, 'point')}"
        if isinstance(move, Play)
        else sentence(str(move))
    )


def _plays(state: SolverState) -> Iterable[Child]:
    filters, results = state.filters, state.results
    through = {"input": do(SolverState.filter, "through"), **_LIST_KEYS}
    own = {"input": do(SolverState.set_field, "own"), "enter": do(SolverState.try_own)}
    hint = "Moves of your own, such as 8H CAT, H8 ACT, to simulate or solve beside the best"
    measure = "equity" if state.by_equity else "score"
    yield row(
        menu("Rank by", {"score": "score", "equity": "equity"}, measure, do(SolverState.rank_by)),
        field("Through", filters.through, on=through, placeholder="H8", maxlength=8),
        button("Cursor", do(SolverState.through_cursor), hint="Through the cursor's square"),
    )
    yield row(
        check("No blank", filters.no_blank, do(SolverState.filter, "no_blank")),
        check("Bingos only", filters.bingos, do(SolverState.filter, "bingos")),
        field("Try", state.own, on=own, placeholder="your moves", maxlength=100, title=hint),
    )
    headings = results.headings if results else ("Move", "Score", "Leave")
    rows = results.rows if results else ()
    picked = state.picked if state.picked in range(len(rows)) else None
    yield choices("Plays", headings, rows, picked, lambda i: do(SolverState.pick, i), _ARROWS)
    yield _line(state) if state.line else None
    back = button("Back to the plays", do(SolverState.list_plays)) if state.looks_ahead else None
    yield node("div.earlier", node("div.grows", meanings(headings)), back)


def _line(state: SolverState) -> Node:
    """The moves to the end of the game, each a button that shows it on the board."""
    buttons = (
        node(
            "button.button",
            notation(f"{move} {move.score}"),
            on={"click": do(SolverState.show_step, step), "repeats": True},
            type="button",
            aria_pressed="true" if state.move and step == state.step else "false",
        )
        for step, move in enumerate(state.line)
    )
    return node(
        "div.row.line-of-play", node("span", "Line"), *buttons, role="group", aria_label="Line"
    )


def _words(state: SolverState) -> Iterable[Child]:
    def typing(name: str) -> dict[str, object]:
        return {"input": do(SolverState.set_field, name)}

    yield row(
        field(
            "Tiles",
            state.word_tiles,
            on=typing("word_tiles"),
            placeholder="the rack",
            maxlength=100,
        ),
        field("Pattern", state.pattern, on=typing("pattern"), placeholder="C?T*", maxlength=100),
        check("Anagrams", state.anagrams, do(SolverState.set_field, "anagrams")),
    )
    found = state.words if state.words and state.words.lookup == state.lookup else None
    yield sheet("Words", words.HEADINGS, found.rows if found else ())
    said = "In a pattern, ? is one letter and * any number. Before and After are hooks."
    yield meanings(words.HEADINGS, f"{found.summary} {said}" if found else said)


def _position(state: SolverState) -> Iterable[Child]:
    line = to_cgp(state.setup.position)
    on = {"value": state.pasted, "input": do(SolverState.paste), "enter": do(SolverState.load)}
    hint = "Paste a grid or a CGP line"
    yield node("textarea", on=on, placeholder=hint, aria_label=hint, spellcheck="false")
    yield row(button("Load", do(SolverState.load)))
    yield aside("The position on show, as a CGP line:")
    yield row(node("code.grows", line), button("Copy", do(SolverState.copied), copy=line))
    picture = {"input": do(SolverState.set_field, "picture"), "enter": do(SolverState.save_picture)}
    yield row(
        field("Picture", state.picture, on=picture),
        button("Save as SVG", do(SolverState.save_picture)),
    )
    yield path_start()
