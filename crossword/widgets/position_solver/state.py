"""The solver's state, and its actions."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from crossword.core.board import Board
from crossword.core.legality import validate
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.errors import CrosswordError, located
from crossword.files import as_path, replacing
from crossword.formats.cgp import is_cgp, list_of_line, parse_position, rules_of_line
from crossword.formats.rule_names import RulesChoice
from crossword.formats.svg import to_svg
from crossword.widgets.components.editor import Cursor, Editor, Place
from crossword.widgets.components.rules_menu import (
    RulesMenu,
    described,
    nearby_files,
    typed_path,
    with_words,
)
from crossword.widgets.position_solver.results import (
    Filters,
    Lookup,
    Query,
    Results,
    Words,
    listed,
    looked_up,
    simulated,
    solved,
)
from crossword.widgets.position_solver.setup import Setup
from crossword.widgets.shell.history import History
from crossword.widgets.shell.nodes import do
from crossword.widgets.shell.screen import Task, action, sentence

WORDS_TAB = "Words"


@dataclass(frozen=True, kw_only=True)
class SolverState(Editor[Setup]):
    """The solver. Each step of its history has a cursor, so that typing can go on after Undo."""

    history: History[Cursor[Setup]]
    editing: str = ""  # the field that the last step changed; more typing there joins that step
    filters: Filters = Filters()  # noqa: RUF009 - a tuple
    by_equity: bool = False
    found: Results | None = None  # perhaps for an earlier position: see `results`
    picked: int | None = None
    step: int = 0  # which move of the picked line is on show
    own: str = ""  # moves to simulate or solve beside the best, with commas between
    word_tiles: str = ""
    pattern: str = ""
    anagrams: bool = False
    words: Words | None = None  # perhaps for an earlier lookup
    picture: str = "position.svg"
    letters_go_to: str = "board"  # or a rack's field
    pasted: str = ""
    files: tuple[str, ...] = ()

    @classmethod
    def at(cls, position: Position, back_label: str = "") -> "SolverState":
        """The solver with this position on show."""
        menu = RulesMenu(None).showing(position.rules)
        setup = Setup.of(position, menu, menu)
        if not any(position.scores):  # as they are in a position that was given none
            setup = setup.typed(my_score="", their_score="")
        history = History(Cursor.on(setup))
        return cls(history=history, files=nearby_files(), back_label=back_label)

    @property
    def cursor(self) -> Cursor[Setup]:
        """The cursor, over the setup."""
        return self.history.now

    @property
    def setup(self) -> Setup:
        """The position as it is typed."""
        return self.cursor.surface

    @property
    def query(self) -> Query:
        """What the results must answer."""
        return Query(self.setup.position, self.filters, self.by_equity, self.setup.has_scores)

    @property
    def results(self) -> Results | None:
        """What was found, if it is for what is on show."""
        return self.found if self.found and self.found.query == self.query else None

    @property
    def move(self) -> Move | None:
        """The move that is picked."""
        moves = self.results.moves if self.results else ()
        if self.picked is None or self.picked >= len(moves):
            return None
        return self.line[self.step] if self.step < len(self.line) else moves[self.picked]

    @property
    def line(self) -> tuple[Move, ...]:
        """The endgame that follows the pick or, with none, the best move."""
        lines, index = self.results.lines if self.results else (), self.picked or 0
        return lines[index] if index < len(lines) else ()

    @property
    def can_make(self) -> bool:
        """Is the move that is picked one that can be made now?"""
        return bool(self.move and not self.step)

    @property
    def lookup(self) -> Lookup | None:
        """What the Words tab asks. With both its fields empty, that is the rack's words."""
        tiles, pattern = self.word_tiles.strip(), self.pattern.strip()
        tiles = tiles if tiles or pattern else self.setup.position.rack
        lookup = Lookup(self.setup.board.rules, tiles, pattern, self.anagrams)
        return lookup if tiles or pattern else None

    @property
    def looks_ahead(self) -> bool:
        """Is a simulation or a solution on show, or on its way?"""
        return bool(self.job or (self.results and not self.results.is_list))

    def wanted(self) -> list[Task]:
        """A list of the plays whenever there is a rack, and the words while their tab is open."""
        tasks = []
        if not self.results and self.setup.position.rack:
            tasks.append(Task("Finding the plays", listed, (self.query,), _take_list, quick=True))
        lookup = self.lookup if self.tab == WORDS_TAB else None
        if lookup and not (self.words and self.words.lookup == lookup):
            tasks.append(Task("Looking", looked_up, (lookup,), _take_words, quick=True))
        return tasks

    def with_cursor(self, cursor: Cursor[Setup]) -> Self:
        """The state with this cursor. Only a change to the setup is a new step of the history."""
        if cursor.surface == self.setup:
            history = self.history.amended(cursor)
        else:
            history = self.history.then(cursor)
        return self._changed(history=history, letters_go_to="board")

    def after_command(self, key: str) -> Self:
        """Enter makes the play that is picked. Escape hides it, or goes back to the list."""
        if key == "Enter":
            return self.make() if self.can_make else self.pick(0)
        if key == "Escape":
            return self.list_plays() if self.looks_ahead and not self.move else self.pick(None)
        if key == "Save":
            return self.saying(
                "To keep this, copy its line or save its picture in the Position tab"
            )
        return self.undo() if key == "Undo" else self.redo()

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """While a move is picked, up and down are the list's, and left and right its line's."""
        if self.move and self.line and key in ("ArrowLeft", "ArrowRight") and not control:
            return self.show_step(self.step + (1 if key == "ArrowRight" else -1))
        if self.move and key in ("ArrowUp", "ArrowDown") and not control:
            return self.pick_next(1 if key == "ArrowDown" else -1)
        return super().press(key, shift, control)

    @action
    def click_square(self, row: int, column: int) -> Self:
        """A click on the board also hides the move that is picked."""
        return replace(super().click_square(row, column), picked=None)

    @action
    def undo(self) -> Self:
        """Take back the last change."""
        return self._changed(history=self.history.undone())

    @action
    def redo(self) -> Self:
        """Make again the change that was last undone."""
        return self._changed(history=self.history.redone())

    @action
    def clear(self) -> Self:
        """Take every tile off the board."""
        return self.with_surface(replace(self.setup, board=Board(self.setup.board.rules)))

    @action
    def swap_sides(self) -> Self:
        """Look at the position as the opponent."""
        return self.with_surface(self.setup.swapped())

    @action
    def edit(self, field: str, text: str) -> Self:
        """Take the text of a rack or a score."""
        if text == getattr(self.setup.fields, field):
            return self
        cursor, history = self.cursor.over(self.setup.typed(**{field: text})), self.history
        history = history.amended(cursor) if field == self.editing else history.then(cursor)
        return replace(self._changed(history=history), editing=field)

    @action
    def aim(self, target: str) -> Self:
        """Say where the letter buttons write."""
        return replace(self.let_go(), letters_go_to=target)

    @action
    def letter(self, tile: str) -> Self:
        """A letter button, or with no tile the one that erases."""
        rules, target = self.setup.board.rules, self.letters_go_to
        if target == "board" or (tile and tile not in rules.tiles.counts):
            return self.pressed_letter(tile)
        text = getattr(self.setup.fields, target)
        last_starts = text.rfind("[") if text.endswith("]") else -1
        return self.edit(target, text + rules.alphabet.show(tile) if tile else text[:last_starts])

    @action
    def drop(self, source: Place, target: Place) -> Self:
        """Letter buttons can be dragged too, and a tile that is dragged to them is put away."""
        match source, target:
            case ["letter", tile], ["rack", slot] if tile in self.setup.board.rules.tiles.counts:
                return self.with_surface(self.setup.given(tile, slot))
            case ["rack", slot], ["letters"]:
                return self.with_surface(self.setup.without(slot))
        return self.dropped_letter(source, target) or super().drop(source, target)

    @action
    def set_field(self, name: str, value: str | bool) -> Self:
        """Take what a control holds that is no part of the position."""
        changes: dict[str, Any] = {name: value}
        return replace(self, **changes)

    @action
    def save_picture(self, replacing_path: str = "") -> Self:
        """Write the position as SVG. It replaces a file only if `replacing_path` names it."""
        if not (path := typed_path(self.picture)).lower().endswith(".svg"):
            raise CrosswordError("give the picture a name that ends in .svg")
        if path != replacing_path and os.path.isfile(as_path(path)):
            answer = do(SolverState.save_picture, path)
            return self.asking(f"{path} is already there.", "Replace it", answer)
        with replacing(path) as file:
            file.write(to_svg(self.setup.position).encode())
        return self.saying(f"Saved to {path}", "good")

    @action
    def change_rules(self, control: str, value: str) -> Self:
        """Take a change to the rules menu."""
        setup = self.setup
        menu, rules = setup.menu.tried(control, value, setup.board.rules)
        if menu.refused.why:
            cursor = self.cursor.over(replace(setup, menu=menu))
            return self._changed(history=self.history.amended(cursor))
        return self.with_surface(setup.under(menu, rules))

    @action
    def paste(self, text: str) -> Self:
        """Take the text of the box."""
        return replace(self, pasted=text)

    @action
    def load(self, sure: bool = False) -> Self:
        """Show the position in the box. A CGP line brings its own rules and word list."""
        setup, text = self.setup, self.pasted
        if not text.strip():
            raise CrosswordError("paste a grid or a CGP line into the box first")
        menu, rules = setup.menu, setup.board.rules
        if is_cgp(text):
            menu, rules = setup.chosen, setup.chosen.load()
            try:
                named = rules if sure else rules_of_line(text, rules)
            except CrosswordError as error:
                parse_position(text, RulesChoice(rules))  # don't offer what would fail too
                answer = do(SolverState.load, True)
                return self.asking(sentence(str(error)), f"Use {rules.title}", answer)
            if named != rules:
                is_as_now = named.name == setup.board.rules.name
                menu, old = (setup.menu, setup.board.rules) if is_as_now else (menu, rules)
                menu, _ = menu.showing(named).after(old)
            menu = menu.naming(list_of_line(text))
            rules = menu.load()
        loaded = Setup.of(parse_position(text, RulesChoice(rules)), menu, setup.chosen)
        if not is_cgp(text):  # a grid has no racks or scores
            loaded = replace(loaded, fields=setup.fields)
        state = self.with_surface(loaded).filter("through", "")  # that square was the old board's
        if not rules.has_words:
            return replace(state, tab="Rules")
        return replace(state, tab="").saying(f"Loaded as {described(rules)}")

    @action
    def filter(self, name: str, value: Any) -> Self:
        """Change one filter."""
        value = value.strip() if isinstance(value, str) else value
        return self._changed(filters=self.filters._replace(**{name: value}))

    @action
    def through_cursor(self) -> Self:
        """Filter by the square under the cursor, or stop doing so."""
        here = str(self.cursor.square)
        return self.filter("through", "" if self.filters.through == here else here)

    @action
    def rank_by(self, measure: str) -> Self:
        """List by score or by equity."""
        return self._changed(by_equity=measure == "equity")

    @action
    def pick(self, index: int | None) -> Self:
        """Show a move on the board, or none."""
        return replace(self, picked=index, step=0, tab="")

    @action
    def show_step(self, step: int) -> Self:
        """Show a move of the line."""
        step = max(0, min(len(self.line) - 1, step))
        return replace(self, picked=self.picked or 0, step=step) if self.line else self

    @action
    def pick_next(self, step: int) -> Self:
        """Go up or down the list."""
        last = len(self.results.rows) - 1 if self.results else 0
        return self.pick(0 if self.picked is None else max(0, min(last, self.picked + step)))

    @action
    def make(self) -> Self:
        """Put the play that is picked on the board, and keep its leave."""
        if not (self.move and self.can_make):
            return self
        return self.with_surface(self.setup.after(self.move))

    @action
    def simulate(self) -> Self:
        """Rank the best moves by their chance of winning."""
        return self._analysing("Simulating", simulated)

    @action
    def solve(self) -> Self:
        """Find the best line to the end of the game."""
        return self._analysing("Solving the endgame", solved)

    @action
    def try_own(self) -> Self:
        """Look ahead with one's own move among the best, in the way that suits the bag."""
        return self.simulate() if self.setup.position.bag_size else self.solve()

    @action
    def list_plays(self) -> Self:
        """Go back from a simulation or a solution to the list of plays."""
        return replace(self, found=None, job=None, picked=None, tab="")

    @action
    def copied(self) -> Self:
        """The browser has put the CGP line on the clipboard."""
        return self.saying("The line is copied", "good")

    def _analysing(self, doing: str, work: Callable[[Query, Sequence[Move]], Results]) -> Self:
        with_words(self.setup.board.rules)
        for problem in self.setup.problems.values():
            raise CrosswordError(f"{problem}. Correct that first")
        if not self.setup.position.rack:
            raise CrosswordError("give your rack first")
        position, picked = self.setup.position, [self.move] if self.move and self.can_make else []
        with located("Try"):
            texts = filter(str.strip, self.own.split(","))
            typed = [validate(position.board, text, rack=position.rack) for text in texts]
        own = list(dict.fromkeys([*typed, *picked]))
        return replace(self, job=Task(doing, work, (self.query, own), _take_analysis), tab="")

    def _changed(self, **changes: Any) -> Self:
        """With these changes, and without the pick and the job if those were for something else."""
        changed = replace(self, held=None, naming_blank=False, editing="", **changes)
        if changed.query == self.query:
            return changed
        old, new = self.setup.position, changed.setup.position
        own = self.own if (old.board.rows, old.rack) == (new.board.rows, new.rack) else ""
        return replace(changed, picked=None, step=0, job=None, own=own)


def _take_list(state: SolverState, results: Results) -> SolverState:
    return replace(state, found=results)


def _take_analysis(state: SolverState, results: Results) -> SolverState:
    return replace(state, found=results, picked=None, step=0)


def _take_words(state: SolverState, words: Words) -> SolverState:
    return replace(state, words=words)
