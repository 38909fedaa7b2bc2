"""The game table's state, and its actions."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from crossword.analysis.review import Review, begin_review
from crossword.core.moves import Exchange, Move, MoveLike, Pass, Play
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, IllegalPlay
from crossword.files import as_path
from crossword.formats.gcg_description import Details
from crossword.formats.gcg_writer import save_game
from crossword.game.bag import next_random
from crossword.game.challenges import NO_PHONIES, can_challenge, challenged
from crossword.game.game import Game, seed_or_random
from crossword.game.referee import Strategy
from crossword.players.built_in import available_strategies
from crossword.players.equity import equity
from crossword.widgets.components.autosave import Autosave, EarlierGame, autosave_folder
from crossword.widgets.components.editor import Cursor
from crossword.widgets.components.move_editor import Hand, MoveEditor
from crossword.widgets.components.rules_menu import (
    RulesMenu,
    described,
    details_of,
    nearby_files,
    typed_path,
    with_words,
)
from crossword.widgets.game_review.state import ReplayState
from crossword.widgets.game_table import saving
from crossword.widgets.game_table.challenging import outcome, will_challenge
from crossword.widgets.game_table.seats import (
    PERSON,
    after_move,
    as_seen,
    name_of,
    opponents_move,
    seat_of,
    with_opponent,
)
from crossword.widgets.shell.history import History
from crossword.widgets.shell.nodes import do
from crossword.widgets.shell.screen import Task, action, sentence

GAMES_TAB = "Games"
MOST_LISTED = 100


@dataclass(frozen=True, kw_only=True)
class TableState(MoveEditor):
    """The game table. A step of its history is a move of the person's, with the replies to it."""

    history: History[Game]
    opponent: str
    opponents: Mapping[str, Strategy]
    menu: RulesMenu  # for the next game
    next_rules: Rules  # what that menu gives
    played_by: RulesMenu  # the menu as it was when this game began
    autosave: Autosave
    earlier: tuple[EarlierGame, ...] = ()  # the last game; in the Games tab, all that are listed
    remark: str = ""  # for the record, if the game goes on under other rules than its own
    challenges: str = NO_PHONIES  # the rule
    reviewed: Game | None = None  # a review shows a phony, so it is then too late to challenge
    saved: Game | None = None
    path: str = "my-game.gcg"
    files: tuple[str, ...] = ()

    @classmethod
    def against(cls, strategy: Strategy, rules: Rules, seed: int | None) -> "TableState":
        """A new game in which the person goes first."""
        name, seed, menu = name_of(strategy), seed_or_random(seed), RulesMenu(None).showing(rules)
        len(rules.lexicon)  # rules with no word list can't be played
        game = Game(rules, players=[PERSON, name], seed=seed)
        return cls(
            draft=Cursor.on(Hand(game.board)),
            history=History(game),
            opponent=name,
            opponents=available_strategies() | {name: strategy},
            menu=menu,
            next_rules=rules,
            played_by=menu,
            random_state=seed,
            autosave=Autosave(autosave_folder()),
            files=nearby_files(),
        )._begun(History(game))

    @property
    def game(self) -> Game:
        """The game so far."""
        return self.history.now

    @property
    def is_persons_turn(self) -> bool:
        """May the person move now?"""
        return not self.game.over and self.game.player == seat_of(self.game)

    @property
    def can_challenge(self) -> bool:
        """May the person challenge the last play?"""
        game = self.game
        is_theirs = game.turns and game.turns[-1].player != seat_of(game)
        is_in_time = (game.over or self.is_persons_turn) and game != self.reviewed
        return bool(self.challenges and is_theirs and is_in_time and can_challenge(game))

    def wanted(self) -> list[Task]:
        """The opponent's move, whenever it is their turn."""
        if self.game.over or self.is_persons_turn:
            return []
        question = self.game, self.opponents[self.opponent], bool(self.challenges)
        return [Task(f"{self.opponent} is thinking", opponents_move, question, _take_reply)]

    def autosaved(self, always: bool = False) -> Self:
        """The state once any change to the game is on disk. `always` checks that it still is."""
        if not (always or self.autosave.is_behind(self.history, self.opponent)):
            return self
        menu = self.played_by  # the next table may be in another folder
        menu = menu._replace(file=_absolute(menu.file), words=_absolute(menu.words))
        state = replace(self, autosave=self.autosave.updated(self.history, self._details(menu)))
        return state._listing() if self.tab == GAMES_TAB else state

    def with_cursor(self, cursor: Cursor[Hand]) -> Self:
        """The state with this cursor. Tiles can be tried at any time until the game is over."""
        if self.game.over and cursor.surface.laid:
            raise IllegalPlay("the game is over: press New game, or Review")
        return super().with_cursor(cursor)

    def after_command(self, key: str) -> Self:
        """Undo takes back the tiles that are down, and only then a move."""
        if key == "Undo":
            return self.take_back() if self.hand == self.hand.recalled() else self.recall()
        commands = {"Enter": self.play, "Escape": self.recall, "Redo": self.redo, "Save": self.save}
        return commands[key]()

    @action
    def choose_tab(self, tab: str) -> Self:
        """Show another tab. The Games tab reads the folder afresh."""
        state = super().choose_tab(tab)
        return state._listing() if tab == GAMES_TAB else state

    @action
    def play(self) -> Self:
        """Make the move that is laid out."""
        self._require_turn()
        if self.exchanging:
            return self.exchange()
        state = self._moved(self.hand.play(any_words=bool(self.challenges)))
        if self.challenges and will_challenge(self.opponents[self.opponent], state.game):
            game = challenged(state.game, self.challenges)
            said = f"{self.opponent} challenges. {outcome(state.game, game)}"
            return state._at(state.history.amended(game)).saying(said, "warning")
        return state

    @action
    def challenge(self) -> Self:
        """Challenge the opponent's play. One that costs the person's turn is a move of theirs."""
        if not self.can_challenge:
            raise IllegalPlay("there is no play to challenge")
        game = challenged(self.game, self.challenges)
        is_a_move = len(game.turns) > len(self.game.turns)
        state = self._at(self.history.then(game) if is_a_move else self.history.amended(game))
        return state.saying(
            outcome(self.game, game), "good" if game.turns[-1].withdrawn else "warning"
        )

    @action
    def choose_challenges(self, rule: str) -> Self:
        """From now on, allow phonies under this rule, or allow none."""
        return replace(self, challenges=rule, autosave=self.autosave.out_of_date())

    @action
    def exchange(self) -> Self:
        """Exchange the tiles that are set aside. With none, ask for them."""
        self._require_turn()
        if not (tiles := self.hand.set_aside):
            return self.recall() if self.exchanging else self.choosing_tiles()
        return self._moved(Exchange(self.game.rules.alphabet.show(tiles)))

    def choosing_tiles(self) -> Self:
        """The state in which tiles are chosen, or a refusal if the bag allows no exchange."""
        if self.game.over:
            raise IllegalPlay("the game is over")
        self.require_exchange(self.game.position)
        return super().choosing_tiles()

    @action
    def pass_turn(self, turn: int) -> Self:
        """Pass. The button names its turn, so that a second click can't pass the next one."""
        if turn != len(self.game.events):
            return self
        self._require_turn()
        return self._moved(Pass())

    @action
    def hint(self) -> Self:
        """Lay out the move that `equity` would make."""
        self._require_turn()
        task = Task("Finding a hint", equity, (self.game.position,), _take_hint, quick=True)
        return replace(self, job=task)

    @action
    def take_back(self) -> Self:
        """Return to before the person's last move."""
        if not self.history.past:
            raise IllegalPlay("there is no move to take back")
        return self._at(self.history.undone())

    @action
    def redo(self) -> Self:
        """Make again the move that was taken back, with its reply."""
        return self._at(self.history.redone()) if self.history.future else self

    @action
    def choose_opponent(self, name: str) -> Self:
        """Another strategy makes the other seat's moves from now on."""
        history = self.history.mapped(lambda game: with_opponent(game, name))
        return replace(self, opponent=name, history=history)

    @action
    def change_rules(self, control: str, value: str) -> Self:
        """Choose the rules of the next game."""
        menu, rules = self.menu.tried(control, value, self.next_rules)
        return replace(self, menu=menu, next_rules=rules)

    @action
    def new_game(self, sure: bool = False) -> Self:
        """Deal again, under the menu's rules."""
        if self.menu.refused.why:
            raise CrosswordError(f"{sentence(self.menu.refused.why)} Correct that in the Rules tab")
        rules, (number, random_state) = with_words(self.next_rules), next_random(self.random_state)
        game = Game(rules, players=[PERSON, self.opponent], seed=number >> 32)
        state = self.autosaved(always=True)
        if (unsaved := state._unsaved()) and not sure:
            return state.asking(unsaved, "Start a new game", do(TableState.new_game, True))
        return replace(state, random_state=random_state, played_by=self.menu)._begun(History(game))

    @action
    def type_path(self, path: str) -> Self:
        """Take the text of the field."""
        return replace(self, path=path)

    @action
    def enter_path(self) -> Self:
        """Enter in the File field resumes a file that is there, and never saves."""
        if os.path.exists(as_path(path := self._path())):
            return self.resume()
        return self.saying(f"There is no file {path} to resume. To write one, press Save")

    @action
    def save(self, replacing: str = "") -> Self:
        """Write the game to the file. It replaces another only if `replacing` names that path."""
        game, path = self.game, self._path()
        if path != replacing and saving.would_lose(game, path):
            question = f"{path} holds another game, or moves that this one lacks."
            return self.asking(question, "Replace it", do(TableState.save, path))
        save_game(game, path, self._details(self.played_by))
        return replace(self, saved=game, files=nearby_files()).saying(f"Saved to {path}", "good")

    @action
    def resume(self, autosaved: str = "", sure: bool = False) -> Self:
        """Go on with the autosaved game of this name, or else with the game in the file."""
        path = str(self.autosave.folder / autosaved) if autosaved else self._path()
        if autosaved and not os.path.exists(path):
            moved = "That game was continued at another table, or deleted. These are the games now"
            return self.choose_tab(GAMES_TAB).saying(moved, "warning")
        resumed = saving.resume(path, self.menu)
        state = self.autosaved(always=True)
        doubts = [state._unsaved() if state.autosave.problem or not autosaved else ""]
        if resumed.missing:
            rules = described(resumed.history.now.rules)
            advice = f"Choose the right one in the Rules tab, or go on as {rules}."
            doubts[:0] = [sentence(resumed.missing), advice]
        if any(doubts) and not sure:
            answer = do(TableState.resume, autosaved, True)
            return state.asking(" ".join(doubts).strip(), "Resume anyway", answer)
        return state._resumed(resumed, autosaved)

    @action
    def review(self) -> Self:
        """Go over the game, with what the person may see of it."""
        if not self.game.turns:
            raise CrosswordError("there is no move to review yet")
        return replace(
            self,
            reviewed=self.game,
            job=Task("Reviewing", begin_review, (as_seen(self.game),), _take_review),
        )

    def _details(self, menu: RulesMenu) -> Details:
        details = details_of(menu, self.game.rules, self.opponent, self.game.seed)
        return details._replace(challenges=self.challenges)

    def _path(self) -> str:
        if not (path := typed_path(self.path)):
            raise CrosswordError("give the file a name first")
        return path

    def _resumed(self, resumed: saving.Resumed, autosaved: str) -> Self:
        game, menu, name = resumed.history.now, resumed.menu, resumed.opponent
        rules, opponent = described(game.rules), name if name in self.opponents else self.opponent
        # Under other rules it goes to a new file, so that it can still go on under its own.
        own_file = "" if resumed.missing else autosaved
        state = replace(
            self._begun(resumed.history),
            menu=menu,
            next_rules=game.rules,
            played_by=menu,
            opponent=opponent,
            autosave=self.autosave.resuming(game, opponent, own_file, resumed.data),
            earlier=(),
            remark=f"From here on the game is {rules}." if resumed.missing else "",
            saved=game,
            challenges=resumed.challenges,
        )
        if game.over:
            return state
        if name != opponent:
            said = f"{name} is not in the Opponent menu here, so {opponent} takes over"
            return state.saying(f"Resumed as {rules}. {said}", "warning")
        return state.saying(f"Resumed against {name}: {rules}", "good")

    def _unsaved(self) -> str:
        """What to ask before the person leaves this game, if anything."""
        if not self.game.turns or self.game == self.saved:
            return ""
        if self.autosave.problem:
            return "This game is not saved and could not be autosaved, so it would be lost."
        if self.game.over:
            return ""
        return "This game is not finished or saved to a file of yours. The Games tab will have it."

    def _listing(self) -> Self:
        count = MOST_LISTED if self.tab == GAMES_TAB else 1
        return replace(self, earlier=tuple(islice(self.autosave.earlier_games(), count)))

    def _require_turn(self) -> None:
        if not self.is_persons_turn:
            raise IllegalPlay("the game is over" if self.game.over else "it is not your turn yet")

    def _moved(self, move: MoveLike) -> Self:
        return self._at(self.history.then(after_move(self.game, move, PERSON, self.remark)))

    def _begun(self, history: History[Game]) -> Self:
        empty = Cursor.on(Hand(history.now.board))
        autosave = Autosave(self.autosave.folder)
        state = replace(self, draft=empty, autosave=autosave, remark="", saved=None, tab="")
        return state._listing()._at(history)

    def _at(self, history: History[Game]) -> Self:
        """At another point of the game, with the person's rack and nothing left from before."""
        game = history.now
        hand = self.hand.refilled(game.board, game.rack_tiles[seat_of(game)])
        cursor = replace(self.cursor.over(hand), shown=False, down=False)
        return replace(self.let_go(), history=history, draft=cursor, exchanging=False, job=None)


def _absolute(source: str) -> str:
    """The whole path of a file. The name of a word list stays as it is."""
    return os.path.abspath(as_path(source)) if os.path.isfile(as_path(source)) else source


def _take_reply(state: TableState, move: Move) -> TableState:
    game = after_move(state.game, move, state.opponent, state.remark)
    hand = state.hand.facing(game.board)
    state = replace(state, history=state.history.amended(game), draft=state.cursor.over(hand))
    if game.over:
        return replace(state._at(state.history), notice=None)
    # A refusal was about the turn that has ended. What Save or Resume said still holds.
    return replace(state, notice=None) if state.notice and state.notice.tone == "bad" else state


def _take_hint(state: TableState, move: Move) -> TableState:
    state = replace(state.recall(), exchanging=isinstance(move, Exchange))
    said = f"Hint: {move} for {move.score}" if isinstance(move, Play) else f"Hint: {move}"
    press = "Pass" if isinstance(move, Pass) else "Play" if isinstance(move, Play) else "Exchange"
    return state.with_surface(state.hand.showing(move)).saying(
        f"{said}. Press {press} to follow it"
    )


def _take_review(state: TableState, review: Review) -> TableState:
    replay = ReplayState(
        game=review.game,
        review=review,
        back_label="Back to the game",
        choosing_a_list="in the game's Rules tab, and resume it again",
    )
    return replace(state, above=replay)
