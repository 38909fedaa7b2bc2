"""How the game table looks. It is drawn from the game as the person sees it."""

from collections.abc import Iterable

from crossword.core.moves import Play
from crossword.core.position import Position
from crossword.errors import plural
from crossword.game.events import Turn, points_of, turn_numbers
from crossword.game.game import Game
from crossword.widgets.components.autosave import EarlierGame
from crossword.widgets.components.controls import (
    aside,
    button,
    field,
    layout,
    menu,
    path_start,
    prose,
    row,
    suggestions,
    tabs,
    verdict,
    waiting,
)
from crossword.widgets.components.move_view import (
    HELP,
    about_the_move,
    exchange_button,
    rack_row,
    tray_view,
)
from crossword.widgets.components.rules_menu import described, ending_in, rules_view
from crossword.widgets.components.tables import sheet
from crossword.widgets.components.tiles import (
    board_view,
    players_view,
    tiles_view,
    unseen_view,
)
from crossword.widgets.game_table.challenging import RULES
from crossword.widgets.game_table.seats import PERSON, as_seen, mover_of, seat_of
from crossword.widgets.game_table.state import GAMES_TAB, MOST_LISTED, TableState
from crossword.widgets.shell.nodes import Child, Node, do, node
from crossword.widgets.shell.screen import sentence


def table_view(state: TableState) -> Node:
    """The board, the rack and the moves, beside the scores, the verdict and the game's controls."""
    game, hand, history = as_seen(state.game), state.hand, state.history
    last = game.turns[-1] if game.turns else None
    placed = last.move.placed if last and isinstance(last.move, Play) and not last.withdrawn else ()
    is_turn = state.is_persons_turn
    left = [
        board_view(game.board, new=hand.laid, last=placed, editor=state),
        rack_row(state),
        node(
            "div.row.even.game-moves",
            button("Play", do(TableState.play), enabled=is_turn, primary=True),
            exchange_button(state, do(TableState.exchange), is_turn),
            button("Pass", do(TableState.pass_turn, len(game.events)), enabled=is_turn),
            button("Challenge", do(TableState.challenge), enabled=state.can_challenge)
            if state.challenges
            else None,
            button("Hint", do(TableState.hint), enabled=is_turn),
            button("Take back", do(TableState.take_back), enabled=history.past, repeats=True),
            button("Redo", do(TableState.redo), enabled=history.future, repeats=True),
        ),
    ]
    bag_size = state.game.position.bag_size
    marked, racks = (None, _final_racks(game)) if game.over else (game.player, [])
    opponents = {name: name for name in state.opponents}
    path = {"input": do(TableState.type_path), "enter": do(TableState.enter_path)}
    side = [
        players_view(_seats(state), game.scores, marked, None if game.over else bag_size, racks),
        node("div.latest", "Last move: ", prose(_told(game, last))) if last else _offer(state),
        _verdict(state),
        _not_autosaved(state.autosave.problem),
        tray_view(state),
        tabs(
            state,
            {
                "Score sheet": lambda: [_score_sheet(game)],
                "Unseen": lambda: unseen_view(_persons_position(game, bag_size)),
                "Rules": lambda: _rules(state),
                GAMES_TAB: lambda: _games(state),
            },
        ),
        row(
            menu("Opponent", opponents, state.opponent, do(TableState.choose_opponent)),
            button("New game", do(TableState.new_game)),
            button("Review", do(TableState.review), enabled=last),
        ),
        row(
            field("File", state.path, on=path, list="games"),
            button("Save", do(TableState.save)),
            button("Resume", do(TableState.resume)),
            suggestions("games", ending_in(state.files, ".gcg")),
        ),
        path_start(),
    ]
    return layout("Game", left, side, anyKey=do(TableState.press), drop=do(TableState.drop))


def _seats(state: TableState) -> list[str]:
    """Each seat's name, with who plays in it now if that is someone else."""
    game = state.game
    playing = (PERSON if i == seat_of(game) else state.opponent for i in range(len(game.names)))
    pairs = zip(playing, game.names, strict=True)
    return [name if game.over or who == name else f"{who}, for {name}" for who, name in pairs]


def _offer(state: TableState) -> Node:
    """The last game, until a move is made in this one."""
    if not state.earlier:
        return node("div.latest")
    return _earlier_game(state.earlier[0], "Last game: ", name="Last game")


def _earlier_game(game: EarlierGame, title: str = "", name: str = "") -> Node:
    resume = do(TableState.resume, game.name)
    go_on = button(
        "Open" if game.over else "Continue", resume, hint=game.summary, name=name or game.name
    )
    return node("div.earlier", node("span", title, game.summary), go_on)


def _games(state: TableState) -> Iterable[Child]:
    yield from map(_earlier_game, state.earlier)
    if len(state.earlier) == MOST_LISTED:
        yield aside(
            f"These are the last {MOST_LISTED}. For an older one, give its path as the File."
        )
    none = "" if state.earlier else "There are no earlier games. "
    yield aside(f"{none}Each game is autosaved after every move, in {state.autosave.folder}")


def _not_autosaved(problem: str) -> Child:
    text = f"This game is not being autosaved. {sentence(problem)}"
    return node("div.problem", text, role="alert") if problem else None


def _persons_position(game: Game, bag_size: int) -> Position:
    return Position(game.board, game.racks[seat_of(game)], scores=game.scores, bag_size=bag_size)


def _final_racks(game: Game) -> list[Child]:
    rules = game.rules
    return [tiles_view(rules.tiles, r, "Rack", size="small") for r in game.rack_tiles]


def _told(game: Game, turn: Turn) -> str:
    points = f" for {points_of(turn)}" if isinstance(turn.move, Play) else ""
    return f"{mover_of(game, turn)}, {turn}{points}"


def _verdict(state: TableState) -> Node:
    game, tasks = state.game, state.wanted()
    if state.failure:
        advice = "Press Take back, or choose another opponent."
        return verdict(state, "bad", f"Your opponent failed. {sentence(state.failure)} {advice}")
    if game.over:
        return verdict(state, "plain", node("b", "Game over. "), _result(game))
    thinking = waiting(tasks[0]) if tasks else None
    tone, said = about_the_move(state, any_words=bool(state.challenges))
    if said or thinking:
        return verdict(state, tone, thinking, *said)
    return verdict(state, tone, node("b", "Your turn. "), HELP)


def _result(game: Game) -> str:
    seat = seat_of(game)
    lead = game.scores[seat] - max(game.scores[:seat] + game.scores[seat + 1 :])
    if not lead:
        return "It is a tie."
    return f"You {'won' if lead > 0 else 'lost'} by {plural(abs(lead), 'point')}."


def _score_sheet(game: Game) -> Node:
    rows = [
        (number, mover_of(game, e), str(e), points_of(e), e.scores[e.player])
        for number, e in zip(turn_numbers(game.events), game.events, strict=True)
    ]
    return sheet("Score sheet", ("", "Player", "Move", "Points", "Total"), rows, ends=True)


def _rules(state: TableState) -> Iterable[Child]:
    yield row(menu("Challenges", RULES, state.challenges, do(TableState.choose_challenges)))
    yield from rules_view(state.menu, TableState.change_rules, state.files)
    yield aside(f"This game: {described(state.game.rules)}.")
    if state.next_rules != state.game.rules:
        yield aside(f"Press New game to play {described(state.next_rules)}.")
