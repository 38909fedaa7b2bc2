"""A folder of games: each player's totals, and the way to their puzzles."""

import os
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from crossword import engine
from crossword.analysis.review import finish_review
from crossword.analysis.season import ASSUMED, Mistake, Record, in_order, records_of, with_records
from crossword.errors import CrosswordError, plural
from crossword.files import as_path, files_named
from crossword.widgets.components.controls import aside, back_button, button, row, verdict, waiting
from crossword.widgets.components.rules_menu import RulesMenu
from crossword.widgets.components.tables import choices, sheet
from crossword.widgets.game_review.opening import File, opened
from crossword.widgets.game_review.puzzles import PuzzleState
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import Screen, Task, action
from crossword.workers import all_cores

_COLUMNS = {
    "Player": "player",
    "Games": "games",
    "Mean score": "mean_score",
    "Lost a turn": "equity_lost_a_turn",
    "Bingos": "bingos",
    "Missed": "bingos_missed",
}


class Counted(NamedTuple):
    """One file's records, or why it has none."""

    path: str
    records: list[Record]
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class SeasonState(Screen):
    """The totals of the games so far. Those in `left` are still to be reviewed."""

    folder: str
    menu: RulesMenu
    count: int
    left: tuple[str, ...]
    players: dict[str, Record] = field(default_factory=dict)
    problems: tuple[tuple[str, str], ...] = ()
    chosen: str = ""  # a player's key; with none, whoever played most

    @classmethod
    def of(cls, folder: str, menu: RulesMenu) -> "SeasonState":
        """The season in a folder, at any depth."""
        if not (files := tuple(files_named([folder], ".gcg"))):
            raise CrosswordError(f"there is no .gcg file in {folder}")
        back = "Back to the review"
        return cls(folder=folder, menu=menu, count=len(files), left=files, back_label=back)

    @property
    def player(self) -> Record | None:
        """The one who is picked."""
        return self.players.get(self.chosen) or next(iter(in_order(self.players)), None)

    def wanted(self) -> list[Task]:
        """The next few files' reviews."""
        return [
            Task("Reviewing", _counted, (path, self.folder, self.menu), _take_in)
            for path in self.left[: all_cores()]
        ]

    @action
    def choose_player(self, key: str) -> Self:
        """Pick a player."""
        return replace(self, chosen=key, job=None)

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """Enter sets the puzzles."""
        return self.set_puzzles() if key == "Enter" else self

    @action
    def set_puzzles(self) -> Self:
        """Confirm that player's mistakes, and set them as puzzles."""
        if self.left or not self.player:
            return self
        return replace(
            self, job=Task("Choosing the puzzles", _puzzles, (self.player,), _take_puzzles)
        )


def _counted(path: str, folder: str, menu: RulesMenu) -> Counted:
    try:
        review = finish_review(opened(File.at(path), menu, quick=True)[0])
    except CrosswordError as error:
        return Counted(path, [], str(error).removeprefix(f"{path}: "))
    return Counted(path, records_of(review, os.path.relpath(path, as_path(folder))))


def _take_in(state: SeasonState, found: Counted) -> SeasonState:
    problem = [(os.path.relpath(found.path, as_path(state.folder)), found.problem)]
    return replace(
        state,
        left=tuple(path for path in state.left if path != found.path),
        players=with_records(state.players, found.records),
        problems=(*state.problems, *problem * bool(found.problem)),
    )


def _puzzles(player: Record) -> list[Mistake]:
    if not (puzzles := player.puzzles(quick=not engine.is_usable())):
        raise CrosswordError(f"no mistake by {player.name} was found, so there is no puzzle")
    return puzzles


def _take_puzzles(state: SeasonState, puzzles: list[Mistake]) -> SeasonState:
    quick, back = not engine.is_usable(), "Back to the season"
    return replace(state, above=PuzzleState.of(puzzles, 0, quick=quick, back_label=back))


def season_view(state: SeasonState) -> Node:
    """The totals, of which one row is picked, and any files that could not be reviewed."""
    players, player = in_order(state.players), state.player
    keys = [each.key for each in players]
    figures = (each.figures() for each in players)
    rows = [["" if x[name] is None else x[name] for name in _COLUMNS.values()] for x in figures]
    picked = keys.index(player.key) if player else None
    arrows = {
        key: do(SeasonState.choose_player, keys[(picked + step) % len(keys)])
        for key, step in (("ArrowUp", -1), ("ArrowDown", 1))
        if picked is not None
    }
    done = state.count - len(state.left)
    if state.failure:
        said = verdict(state, "bad", state.failure)
    elif state.left:
        said = verdict(
            state, "plain", waiting(state.wanted()[0]), f"{done} of {state.count} games."
        )
    else:
        games = plural(done - len(state.problems), "game")
        advice = "Pick a player, and solve their missed bingos and worst turns again."
        said = verdict(
            state, "plain", node("b", f"{state.folder}: {games}. "), advice * bool(players)
        )
    is_assumed = any(name.endswith(ASSUMED) for each in players for name in each.word_lists)
    lists = " Some games are judged by an assumed word list: choose the players' own in the "
    lists += "review's Rules tab."
    label = f"Puzzles for {player.name}" if player else "Puzzles"
    ready = player and not state.left
    parts = [
        back_button(state),
        said,
        choices(
            "Players",
            list(_COLUMNS),
            rows,
            picked,
            lambda i: do(SeasonState.choose_player, keys[i]),
            arrows,
        ),
        aside(
            "The totals are by equity. Missed counts the bingos that were not played."
            + lists * is_assumed
        ),
        row(
            button(label, do(SeasonState.set_puzzles), enabled=ready, primary=True, name="Puzzles")
        ),
        sheet("Not reviewed", ("File", "Problem"), sorted(state.problems))
        if state.problems
        else None,
    ]
    on = {"name": "Season", "anyKey": do(SeasonState.press)}
    side = node("div.side.season", *parts)
    return node("div.screen.single", side, on=on, role="group", aria_label="Season")
