"""The reviewer: a replay with a way to open a file."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from crossword.analysis.review import Review
from crossword.core.kept_lists import is_same_name, kept_files
from crossword.errors import CrosswordError, collect_warnings
from crossword.files import TEXT_LIMIT, as_path, unpacked
from crossword.formats.gcg_reader import decode_record, pragmas_of
from crossword.game.game import Game
from crossword.widgets.components import controls
from crossword.widgets.components.controls import aside, button, layout, row, verdict, waiting
from crossword.widgets.components.rules_menu import (
    RulesMenu,
    described,
    ending_in,
    nearby_files,
    rules_view,
    typed_path,
)
from crossword.widgets.components.tiles import board_view
from crossword.widgets.game_review.entry import EntryState
from crossword.widgets.game_review.opening import File, opened
from crossword.widgets.game_review.season import SeasonState
from crossword.widgets.game_review.state import ReplayState
from crossword.widgets.game_review.view import replay_view
from crossword.widgets.shell.nodes import Child, Node, do, node
from crossword.widgets.shell.screen import Task, action, sentence

_HELP = "Upload a game in GCG, open one or a folder of them, or enter one from its score sheet."


def _no_game() -> Game:
    return Game(seed=0)


@dataclass(frozen=True, kw_only=True)
class ReviewerState(ReplayState):
    """A replay with the review of `file` under `menu`. A change to either drops the review."""

    game: Game = field(default_factory=_no_game)
    file: File | None = None
    menu: RulesMenu = RulesMenu(None)  # noqa: RUF009 - a tuple
    path: str = ""
    files: tuple[str, ...] = ()
    sheet: EntryState | None = None  # the score sheet, as it was left
    opens_at: int = 0  # the frame to show when the review is ready
    choosing_a_list: str = "in the Rules tab"

    def wanted(self) -> list[Task]:
        """The file's game, and then the review of its turns."""
        if self.file is None or self.review is not None:
            return super().wanted()
        return [Task(f"Reviewing {self.file.name}", opened, (self.file, self.menu), _take_review)]

    def acted(self, name: str, *arguments: Any) -> Self:
        """A sheet that is closed is kept, and the file is reviewed again if it was corrected."""
        state = super().acted(name, *arguments)
        if not isinstance(sheet := self.above, EntryState) or state.above:
            return state
        state = replace(state, sheet=sheet, files=nearby_files())
        if self.file and sheet.saved and sheet.saved[0] == self.file.name:
            file = File(*sheet.saved)
            return state if file == self.file else state._anew(file=file, opens_at=self.frame)
        return state

    @action
    def enter_a_game(self) -> Self:
        """Go to the score sheet."""
        return replace(self, playing=False, above=self.sheet or EntryState.blank(self.menu))

    @action
    def put_on_a_sheet(self, sure: bool = False) -> Self:
        """Put the game on a score sheet."""
        if self.file is None or self.review is None:
            return self
        if self.sheet and self.sheet.would_be_lost and not sure:
            question = "The score sheet that you began is not saved as it is, so it would be lost."
            return self.asking(
                question, "Correct this game", do(ReviewerState.put_on_a_sheet, True)
            )
        sheet = EntryState.correcting(self.game, self.menu)
        return replace(
            self, playing=False, above=replace(sheet, path=self.file.name.removesuffix(".gz"))
        )

    @action
    def type_path(self, path: str) -> Self:
        """Take the text of the field."""
        return replace(self, path=path)

    @action
    def open(self) -> Self:
        """Open the file at the path, or the season in a folder."""
        if not (path := typed_path(self.path)):
            raise CrosswordError("give the path of a GCG file or of a folder, or press Upload")
        if os.path.isdir(as_path(path)):
            return replace(self, playing=False, above=SeasonState.of(path, self.menu))
        return self._opened(File.at(path), files=nearby_files())

    @action
    def upload(self, name: str, data: bytes = b"") -> Self:
        """Take a file from the browser."""
        return self._opened(File(name, data), path="")

    @action
    def change_rules(self, control: str, value: str) -> Self:
        """Review the same file under other rules, and stay at the same turn."""
        frame = self.opens_at if self.review is None else self.frame
        return self._anew(menu=self.menu.changed(control, value), opens_at=frame)

    def _opened(self, file: File, **changes: Any) -> Self:
        """With another file. A list that was chosen for the last gives way to one that it names."""
        menu = self.menu
        if self.review is not None and self.file and file.name != self.file.name and menu.words:
            with suppress(CrosswordError), collect_warnings():  # the review will say what is wrong
                named = pragmas_of(decode_record(unpacked(file.data)).split("\n")).get("#lexicon")
                if named and kept_files(named) and not is_same_name(named, menu.words):
                    menu = menu.changed("words", "")
        return self._anew(file=file, menu=menu, opens_at=0, tab="", **changes)

    def _anew(self, **changes: Any) -> Self:
        return replace(self.go_to(0), game=_no_game(), review=None, remarks=(), **changes)


def _take_review(state: ReviewerState, result: tuple[Review, tuple[str, ...]]) -> ReviewerState:
    review, remarks = result
    state = replace(state, game=review.game, review=review, remarks=remarks).go_to(state.opens_at)
    # The first frame shows the remarks by itself.
    return (
        state.saying(" ".join(state.all_remarks), "warning")
        if state.frame and state.all_remarks
        else state
    )


def reviewer_view(state: ReviewerState) -> Node:
    """The review beneath the file's controls. Until there is one, an empty board."""
    suffixes, typing = (".gcg", ".txt", ".gz"), do(ReviewerState.type_path)
    chosen = {"upload": do(ReviewerState.upload), "limit": TEXT_LIMIT}
    opening = row(
        button("Upload", do(ReviewerState.dismiss), primary=state.review is None),
        node("input", on=chosen, type="file", accept=",".join(suffixes), hidden=""),
        controls.field(
            "or a path",
            state.path,
            on={"input": typing, "enter": do(ReviewerState.open)},
            placeholder="a game, or a folder",
            list="games",
        ),
        button("Open", do(ReviewerState.open)),
        controls.suggestions("games", ending_in(state.files, ".gcg")),
    )
    opening = node("div", opening, controls.path_start())
    enter = button("Enter a game", do(ReviewerState.enter_a_game), hint="From a score sheet")

    def rules() -> list[Child]:
        return rules_view(state.menu, ReviewerState.change_rules, state.files, "As the file says")

    if state.file and state.review is not None:
        named = aside(f"{state.file.name}: {described(state.review.rules)}")
        correct = button(
            "Correct", do(ReviewerState.put_on_a_sheet), hint="Change this game's record"
        )
        top = [opening, node("div.earlier", node("div.grows", named), correct, enter)]
        return replay_view(state, top, {"Rules": rules})
    tasks = state.wanted()
    if state.failure:
        said = verdict(state, "bad", sentence(state.failure))
    else:
        said = verdict(state, "plain", waiting(tasks[0]) if tasks else _HELP)
    side = [None, opening, row(enter), None, said, None, controls.tabs(state, {"Rules": rules})]
    return layout("Review", [board_view(state.game.board)], side, anyKey=do(ReviewerState.press))
