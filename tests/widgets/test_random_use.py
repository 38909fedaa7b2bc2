"""Each tool under random use of whatever its view offers, with what must hold after every step."""

import os
import re
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import crossword as cw
from crossword.core.tiles import from_rack
from crossword.errors import collect_warnings
from crossword.widgets.game_review.entry import EntryState
from crossword.widgets.game_table.view import table_view
from crossword.widgets.position_solver.results import listed
from crossword.widgets.shell.history import History
from tests.formats.records import LINE
from tests.support import ROOT, oracle
from tests.widgets.user import User, text_of, walk

EXAMPLES = int(os.environ.get("CROSSWORD_EXAMPLES", "12"))
RECORD = (ROOT / "data" / "games" / "corner.gcg").read_bytes()
KEYS = [*"aehlstcQZ?[] 7ñ", "^z", "^y", "Enter", "Escape", "Backspace", "Delete", "End"]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
TEXTS = ["", "aest", "Q?", "[ch]a", "A/B", "12", "-3", "H8", "<b>", "short.txt", "mine.toml"]
TEXTS += ["my-game.gcg", "no/such.gcg", LINE, f"{LINE} bdn wwf;", oracle("endgames")[2]["cgp"]]
# The others cost seconds to load or to play.
OPTIONS = {"", "scrabble", "wwf11", "spanish", "beginner", "greedy", "equity", "score", "file"}
OPTIONS |= {"board", "rack", "their_rack", "double", "five", "off", "turn", "5"}
FOR_PROGRAMMERS = re.compile(r"Rules\.load|--\w|\w=\w|cw\.|\(\)|Error\b|Traceback")


def one_of(data, options):
    return options[data.draw(st.integers(0, len(options) - 1))]


class Using(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.inside, self.seen = chdir(self.folder.name), []
        self.inside.__enter__()
        Path("short.txt").write_text("at\nta\nhe\neh\nes\nest\nset\n")
        Path("mine.toml").write_text('based_on = "wwf11"\nbingo = 7')

    def teardown(self):
        self.inside.__exit__()
        self.folder.cleanup()

    @property
    def state(self):
        return self.user.tool.state

    def offered(self, behaviour, *tags):
        every = (each for each in walk(self.user.view) if each[2].get(behaviour))
        return [each for each in every if each[0] in tags or not tags]

    def send(self, action):
        self.seen.append(action)
        self.user.send(action)

    @rule(data=st.data(), kind=st.sampled_from(["button", "tab", "slot", "key", "square", "entry"]))
    def click(self, data, kind):
        if controls := [each for each in self.user.having(kind) if "click" in each[2]]:
            self.send(one_of(data, controls)[2]["click"])

    @rule(data=st.data())
    def click_what_an_earlier_view_offered(self, data):
        if self.seen:
            self.user.send(one_of(data, self.seen))

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=4))
    def press(self, keys):
        self.user.press(*keys)

    @rule(data=st.data())
    def drag(self, data):
        if sources := self.offered("from"):
            targets = self.offered("place", *one_of(data, [["div"], ["button", "span"]]))
            targets = targets or self.offered("place")  # a score sheet has no rack
            self.send(["drop", one_of(data, sources)[2]["from"], one_of(data, targets)[2]["place"]])

    @rule(data=st.data())
    def fill(self, data):
        tag, attributes, behaviour, options = one_of(
            data, self.offered("input") + self.offered("change")
        )
        values = {"checkbox": [True, False], "range": ["0", "7", "99"]}.get(attributes.get("type"))
        if tag == "select":
            values = [each[1]["value"] for each in options if each[1]["value"] in OPTIONS]
        action = behaviour.get("input") or behaviour["change"]
        self.send([*action, one_of(data, values or TEXTS)])

    @invariant()
    def messages_speak_of_the_tools_own_controls(self):
        assert not FOR_PROGRAMMERS.search(self.user.verdict + self.user.read("problem"))

    @invariant()
    def every_control_has_a_name(self):
        view = self.user.view
        labelled = [inner for each in walk(view) if each[0] == "label" for inner in each[3]]
        for each in walk(view):
            if each[0] in ("button", "input", "select", "textarea") and "hidden" not in each[1]:
                assert each[1].get("aria-label") or text_of(each).strip() or each in labelled


class Solving(Using):
    @initialize(rules=st.sampled_from(["scrabble", "wwf11", "spanish"]))
    def start(self, rules):
        self.user = User(cw.solver(cw.Position(cw.Board(rules), "AEST")))

    @rule(data=st.data())
    def a_drag_between_the_rack_and_an_empty_square_keeps_every_tile(self, data):
        def tiles():
            position = self.user.tool.position
            return Counter(from_rack("".join(position.board.tiles.values())) + position.rack_tiles)

        before, board = tiles(), self.state.setup.board
        square = ["square", *one_of(data, [s for s in board.premiums if s not in board.tiles])]
        sources = [each[2]["from"] for each in self.offered("from", "button", "span")]
        if sources := [source for source in sources if source[0] != "letter"]:
            self.user.drag(one_of(data, sources), one_of(data, [square, ["rack", 1]]))
            assert tiles() == before

    @invariant()
    def undo_and_redo_are_exact(self):
        if (history := self.state.history).past:
            assert self.state.acted("undo").cursor == history.past[-1]
            assert self.state.acted("undo").acted("redo").history == history

    @invariant()
    def the_menu_is_what_is_in_use(self):
        assert self.state.setup.menu.load() == self.user.tool.position.rules

    @invariant()
    def results_belong_to_the_position(self):
        results, position = self.state.results, self.user.tool.position
        if not results:
            assert not self.user.tiles("new")
            assert self.state.failure or not position.rack
        elif not results.is_list:
            assert results.query.position == position
            cw.validate(position.board, results.moves[0], rack=position.rack)
        else:
            assert results == listed(self.state.query)


class Playing(Using):
    @initialize(seed=st.integers(0, 9), rules=st.sampled_from(["scrabble", "wwf11"]))
    def start(self, seed, rules):
        self.user = User(cw.play_against(cw.greedy, rules=rules, seed=seed))

    @precondition(lambda self: not self.state.above)
    @rule(turns=st.sampled_from([1, 1, 2, 9]))
    def follow_hints(self, turns):
        for _ in range(turns):
            before = self.state.history
            if self.state.is_persons_turn:
                self.user.click("Hint")
                self.user.click("Pass" if "Press Pass" in self.user.verdict else "Play")
                undone = self.state.acted("take_back")
                assert (undone.game, undone.history.past) == (before.now, before.past)
                assert undone.acted("redo").history == self.state.history

    @precondition(lambda self: not self.state.above)
    @rule()
    def save_and_resume(self):
        self.user.fill("File", "my-game.gcg").click("Save")
        if self.state.question:
            self.user.click("Replace it")
        later = User(cw.play_against(seed=0)).click("Resume").tool.state
        now, history = self.state, self.state.history
        assert (later.game, later.opponent) == (now.game, now.opponent)
        assert later.game._bag == now.game._bag
        assert [game.position for game in later.history.past] == [g.position for g in history.past]
        assert later.next_rules == now.game.rules

    @invariant()
    def the_game_is_on_disk(self):
        state, files = self.state, self.state.autosave
        if state.game.turns and state.game != state.saved:
            file = files.taken_back if state.history.future else files.whole
            assert file.is_intact()
            lines = len(re.findall(rb"\n ?>", file.data)) - file.data.count(b" -- ")
            assert lines == len(state.game.events)

    @invariant()
    def tiles_are_conserved(self):
        game, hand = self.state.game, self.state.hand
        on_board = from_rack("".join(game.board.tiles.values()))
        assert Counter(on_board + "".join(game.racks) + game._bag.tiles) == game.rules.tiles.counts
        if not self.state.above:
            shown = self.user.rack.replace(".", "") + from_rack("".join(hand.laid.values()))
            assert sorted(shown + hand.set_aside) == sorted(game.racks[0])
            assert len(self.user.tiles()) == len(on_board) + len(hand.laid)

    @invariant()
    def the_view_is_the_same_whatever_the_opponent_holds(self):
        state, game = self.state, self.state.game
        if game.over:
            return
        other = game.changed(rack_tiles=(game.rack_tiles[0], "Q" * len(game.rack_tiles[1])))
        history = History(other, state.history.past, state.history.future)
        assert table_view(state) == table_view(type(state)(**vars(state) | {"history": history}))
        if review := state.above:
            assert not review.game.racks[1]
            for turn in review.game.turns:
                assert not turn.racks[1]
                assert turn.player == 0 or not (turn.position.rack or turn.move.leave)


class Reviewing(Using):
    @initialize()
    def start(self):
        Path("my-game.gcg").write_bytes(RECORD)
        self.user = User(cw.reviewer()).upload("first.gcg", b"\n".join(RECORD.split(b"\n")[:9]))

    @precondition(lambda self: not self.state.above)
    @rule(end=st.integers(0, 400))
    def upload_part_of_a_record(self, end):
        self.user.upload(f"{end}.gcg", RECORD[:end])

    @rule(data=st.data())
    def click_the_chart(self, data):
        if marks := self.offered("click", "rect"):
            self.send(one_of(data, marks)[2]["click"])

    @invariant()
    def the_review_is_of_the_file_that_is_named(self):
        state = self.state
        if state.review is None:
            assert state.failure
            assert state.above or not self.user.having("chart")
        elif not state.above:
            assert self.user.read("aside").startswith(state.file.name)
            assert len(state.review) <= state.file.data.count(b"\n>")

    @invariant()
    def what_is_drawn_belongs_to_the_turn(self):
        state = self.state
        if state.picked is not None and not state.above:
            move, position = state.alternatives[state.picked], state.event.position
            assert self.user.tiles().keys() == set(map(str, position.board.place(move).tiles))


class Entering(Using):
    @initialize(turns=st.sampled_from([0, 4, 99]))
    def start(self, turns):
        lines = RECORD.split(b"\n")[: 6 + turns]
        self.user = User(cw.reviewer()).upload("first.gcg", b"\n".join(lines)).click("Correct")

    @precondition(lambda self: isinstance(self.state.above, EntryState))
    @rule(rack=st.sampled_from(["AEST", "Q?"]), sure=st.booleans())
    def type_a_move(self, rack, sure):
        if not self.state.above.above:
            move = cw.best_play(self.state.above.draft.surface.board, rack) or "-2"
            self.user.fill("Rack", rack * sure).fill("Move", str(move)).press("Enter")

    @invariant()
    def a_sound_sheet_is_on_disk_as_it_is(self):
        entry = self.state.above
        is_changed = isinstance(entry, EntryState) and entry.history.past and entry.sheet.lines
        if is_changed and not entry.reading.problem:
            with collect_warnings():
                game = cw.read_game(entry.autosave.path, rules=entry.rules)
            assert list(map(str, game.events)) == list(map(str, entry.reading.game.events))
            assert game.scores == entry.reading.game.scores


@pytest.mark.parametrize("threads", [True, False], ids=["threads", "no-threads"])
@pytest.mark.parametrize("machine", [Solving, Playing, Reviewing, Entering])
def test_random_use(machine, threads, request):
    if not threads:
        request.getfixturevalue("no_threads")
    budget = settings(
        max_examples=EXAMPLES if threads else EXAMPLES // 3,
        stateful_step_count=40,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],  # shrinking one failure takes minutes
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=budget)
