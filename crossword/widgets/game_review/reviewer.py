"""The reviewer: a replay with a way to open a file."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from crossword.analysis.review import Review, review_game, rules_to_judge_by
from crossword.core.kept_lists import is_same_name, kept_files
from crossword.errors import CrosswordError, collect_warnings, located, warn
from crossword.files import TEXT_LIMIT, read_bytes, unpacked
from crossword.formats.gcg_description import details_in
from crossword.formats.gcg_reader import decode_record, parse_game, pragmas_of
from crossword.game.game import Game
from crossword.widgets.components import controls
from crossword.widgets.components.controls import aside, button, layout, row, verdict, waiting
from crossword.widgets.components.rules_menu import (
    RulesMenu,
    described,
    ending_in,
    menu_for,
    nearby_files,
    rules_view,
    typed_path,
    with_words,
)
from crossword.widgets.components.tiles import board_view
from crossword.widgets.game_review.state import ReplayState
from crossword.widgets.game_review.view import replay_view
from crossword.widgets.shell.nodes import Child, Node, do, node
from crossword.widgets.shell.screen import Task, action, sentence


class File(NamedTuple):
    """A record as it was when it was opened, or why it could not be."""

    name: str
    data: bytes = b""
    unreadable: str = ""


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
    opens_at: int = 0  # the frame to show when the review is ready
    choosing_a_list: ClassVar[str] = "in the Rules tab"

    def wants(self) -> Task | None:
        """The review of the file."""
        if self.file is None or self.review is not None:
            return None
        return Task(f"Reviewing {self.file.name}", _reviewed, (self.file, self.menu), _take_review)

    @action
    def type_path(self, path: str) -> Self:
        """Take the text of the field."""
        return replace(self, path=path)

    @action
    def open(self) -> Self:
        """Open the file at the path."""
        if not (path := typed_path(self.path)):
            raise CrosswordError("give the path of a GCG file, or press Upload")
        try:
            file = File(path, read_bytes(path))
        except CrosswordError as error:
            file = File(path, unreadable=str(error))
        return self._opened(file, files=nearby_files())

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


def _reviewed(file: File, menu: RulesMenu) -> tuple[Review, tuple[str, ...]]:
    if file.unreadable:
        raise CrosswordError(file.unreadable)
    with collect_warnings() as warnings:
        with located(file.name):
            data = unpacked(file.data)
            details = details_in(decode_record(data).split("\n"))
        choice = menu.choice()
        found = None
        if details and not (menu.base or menu.file):
            if found := menu_for(details, menu):
                choice = choice._replace(rules=found[1])
            elif not menu.words:
                warn(f"it was played as {details.played_with}, which can't be found as it was")
        game = parse_game(data, file.name, choice)
        if found and not (found[0].file or found[0].words or menu.words):
            # The table allows no phony, so an unknown word is from a record that was resumed.
            game = game.changed(assumed_rules=game.rules)
        with located(file.name):
            with_words(rules_to_judge_by(game))
            review = review_game(game)
    if found and not review.unknown_words:
        review = replace(review, game=game.changed(assumed_rules=None))
    return review, tuple(dict.fromkeys(warnings))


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
            placeholder="my-game.gcg",
            list="games",
        ),
        button("Open", do(ReviewerState.open)),
        controls.suggestions("games", ending_in(state.files, ".gcg")),
    )
    opening = node("div", opening, controls.path_start())

    def rules() -> list[Child]:
        return rules_view(state.menu, ReviewerState.change_rules, state.files, "As the file says")

    if state.file and state.review is not None:
        named = aside(f"{state.file.name}: {described(state.review.rules)}")
        return replay_view(state, [opening, named], {"Rules": rules})
    task = state.wants()
    if state.failure:
        said = verdict(state, "bad", sentence(state.failure))
    else:
        said = verdict(
            state, "plain", waiting(task) if task else "Upload a game in GCG, or open one."
        )
    side = [None, opening, None, None, said, controls.tabs(state, {"Rules": rules})]
    return layout("Review", [board_view(state.game.board)], side, anyKey=do(ReviewerState.press))
