"""How a replay looks."""

from collections.abc import Iterable, Sequence

from crossword.analysis import comparison
from crossword.analysis.comparison import Outlook
from crossword.analysis.review import Review
from crossword.core.moves import Move, Play, tiles_used
from crossword.errors import plural
from crossword.game.events import Event, Turn, points_of, turn_numbers
from crossword.widgets.components.controls import (
    Panels,
    aside,
    back_button,
    button,
    by_device,
    layout,
    prose,
    row,
    tabs,
    verdict,
)
from crossword.widgets.components.heat import heat_board, heat_key
from crossword.widgets.components.playback import chart, playback_behaviour, playback_controls
from crossword.widgets.components.tables import Row, arithmetic, breakdown, choices, meanings, sheet
from crossword.widgets.components.tiles import board_view, players_view, tiles_view
from crossword.widgets.game_review.state import ReplayState
from crossword.widgets.shell.nodes import Child, Node, do, node
from crossword.widgets.shell.screen import Tone, sentence

_MILLISECONDS = 1200
_REPLIES = "Replies"


def replay_view(state: ReplayState, top: Sequence[Child] = (), more: Panels | None = None) -> Node:
    """The board and its playback, beside the players, the verdict, the tabs and a chart."""
    review, move = state.review, _shown_move(state)
    panels: Panels = {
        "All turns": lambda: [_turns(state)],
        "Score": lambda: [breakdown(move) or aside("Go to a play to see its sum.")],
    }
    if review is not None:
        summary: Panels = {"Summary": lambda: _summary(state, review)}
        replies: Panels = {} if review.quick else {_REPLIES: lambda: _replies(state)}
        panels = {"Best moves": lambda: _best_moves(state, review), **replies, **panels, **summary}
    position, event = state.position, state.event
    note = event and event.note
    placed = move.placed if isinstance(move, Play) else None
    rack = tiles_view(
        position.rules.tiles,
        position.rules.read_rack(event.rack) if isinstance(event, Turn) else position.rack_tiles,
        "Rack",
        tiles_used(move, position.rules) if move else "",
    )
    outlook = _outlook(state) if state.tab == _REPLIES else None
    left = [
        heat_board(position.board, outlook.move, outlook.covered)
        if outlook
        else board_view(position.board, new=placed),
        row(rack, button("Open in the solver", do(ReplayState.open_in_solver))),
        playback_controls(state, "Move"),
        None if review is None else _study(state),
    ]
    side = [
        back_button(state),
        *top,
        _players(state),
        _verdict(state, move),
        tabs(state, {**panels, **(more or {})}),
        # It is beneath the lists, so that they don't move under the pointer as its length changes.
        node("div.note", node("b", "Note: "), note) if note else None,
        _chart(state),
    ]
    name = "Replay" if review is None else "Review"
    return layout(name, left, side, **playback_behaviour(state, _MILLISECONDS))


def _shown_move(state: ReplayState) -> Move | None:
    if state.picked is not None:
        return state.alternatives[state.picked]
    event = state.event
    return event.move if isinstance(event, Turn) and not event.withdrawn else None


def _outlook(state: ReplayState) -> Outlook | None:
    """What follows the move on show, if it was one of the two that were compared."""
    outlooks = state.outlooks
    if state.picked is None:
        return outlooks[0] if outlooks else None
    return next((each for each in outlooks if each.move == state.alternatives[state.picked]), None)


def _study(state: ReplayState) -> Node:
    mistakes, review = state.mistakes, state.review or ()
    left = sum(each.waiting for each in review)
    return row(
        button("Next mistake", do(ReplayState.next_mistake), enabled=mistakes, repeats=True),
        button("Solve as a puzzle", do(ReplayState.set_puzzles), enabled=state.frame in mistakes),
        node("span.aside.waiting", f"{plural(left, 'turn')} to go") if left else None,
    )


def _replies(state: ReplayState) -> Iterable[Child]:
    judged, outlooks, shown = state.judgement(state.event), state.outlooks, _outlook(state)
    if judged is None or judged.comparison is None:
        yield aside("Go to a turn that was simulated, to see where the replies land.")
        return
    picks = [do(ReplayState.pick, state.frame, state.alternatives.index(e.move)) for e in outlooks]
    rows = [each.row() for each in outlooks]
    if judged.chances:  # the solver knows better than the rollouts
        solved = {each.move: f"{each.win_chance:.1%}" for each in judged.chances}
        rows = [
            (r[0], solved.get(e.move, r[1]), *r[2:]) for e, r in zip(outlooks, rows, strict=True)
        ]
    keys = {"ArrowUp": picks[0], "ArrowDown": picks[1]}
    picked = outlooks.index(shown) if shown else None
    yield choices(_REPLIES, comparison.HEADINGS, rows, picked, picks.__getitem__, keys)
    yield heat_key("replies that land there")
    yield meanings(comparison.HEADINGS, f"Over {judged.comparison.deals:,} deals.")


def _scores(state: ReplayState, frame: int) -> tuple[int, ...]:
    return state.game.events[frame - 1].scores if frame else state.game.opening_scores


def _players(state: ReplayState) -> Node:
    game, coming, rules = state.game, state.coming, state.game.rules
    moment = state.event if isinstance(state.event, Turn) else coming or game
    racks = [
        tiles_view(rules.tiles, rules.read_rack(rack), "Holding", size="small")
        for rack in moment.racks
    ]
    bag_size = None if game.over and not coming else (coming or game).position.bag_size
    marked = state.event.player if state.event else None
    return players_view(game.names, _scores(state, state.frame), marked, bag_size, racks)


def _verdict(state: ReplayState, move: Move | None) -> Node:
    event, judged = state.event, state.judgement(state.event)
    if state.failure:
        return verdict(state, "bad", sentence(state.failure))
    if event is None:
        warnings = " ".join(state.all_remarks)
        start = by_device(
            keys="Press Play or Next to go through the game, or click the chart.",
            touch="Tap Play or Next to go through the game, or tap the chart.",
        )
        return verdict(state, "warning" if warnings else "plain", warnings or start)
    sums = arithmetic(move) if isinstance(move, Play) else None
    if move and isinstance(event, Turn) and move != event.move and state.tab != _REPLIES:
        instead = f"In its place: {move} for {move.score}"
        return verdict(state, "plain", node("b", prose(instead)), sums)
    said = node(
        "b", f"{state.game.names[event.player]}: ", prose(f"{event} for {points_of(event)}")
    )
    if judged is None:
        return verdict(state, "plain", said, sums)
    is_bad = judged.is_mistake or judged.repeated or judged.phonies
    tone: Tone = "bad" if is_bad else "good" if judged.is_judged else "plain"
    return verdict(state, tone, said, node("div.judgement", prose(judged.verdict)))


def _turns(state: ReplayState) -> Node:
    def line(number: int | str, event: Event) -> Row:
        judged = state.judgement(event)
        lost = f"{judged.loss:.0f}" if judged and judged.loss >= 1 else ""
        lost = f"{judged.chance_lost:.1%}" if judged and judged.chance_lost >= 0.001 else lost
        lost = "…" if judged and judged.waiting else lost
        return number, state.game.names[event.player], str(event), points_of(event), lost

    headings = ("", "Player", "Move", "Points", "Lost")[: 4 if state.review is None else 5]
    numbered = zip(turn_numbers(state.game.events), state.game.events, strict=True)
    rows = [line(*each)[: len(headings)] for each in numbered]
    arrows = {"ArrowUp": do(ReplayState.step, -1), "ArrowDown": do(ReplayState.step, 1)}
    picked = state.frame - 1 if state.frame else None
    return choices("Turns", headings, rows, picked, lambda i: do(ReplayState.go_to, i + 1), arrows)


def _best_moves(state: ReplayState, review: Review) -> Iterable[Child]:
    judged = state.judgement(state.event)
    if judged is None or judged.skipped or judged.waiting:
        return _summary(state, review)
    best_equity = judged.alternatives[0].equity or 0
    is_loss_of_equity = judged.loss and not (
        judged.endgame or judged.repeated or judged.turn.withdrawn or judged.comparison
    )
    best = "best" if judged.turn.position.bag_size or judged.exact else "best found"

    def line(move: Move) -> Row:
        was_made, equity = move == judged.turn.move, move.equity
        if equity is None and was_made and is_loss_of_equity:
            equity = best_equity - judged.loss
        mark = "played" if was_made else best if move == judged.best else ""
        return str(move), move.score, move.leave, "" if equity is None else f"{equity:.1f}", mark

    headings, rows = ("Move", "Score", "Leave", "Equity", ""), list(map(line, state.alternatives))
    table = choices(
        "Best moves",
        headings,
        rows,
        state.picked,
        lambda i: do(ReplayState.pick, state.frame, i),
        {},
    )
    return table, meanings(headings)


def _summary(state: ReplayState, review: Review) -> Iterable[Child]:
    names, *figures = zip(*review.summary(), strict=True)
    titles = "Turns reviewed", *review.headings[2:]
    rows = [(title, *each) for title, each in zip(titles, figures, strict=True)]
    headings = (f"{name} " for name in names)  # the space keeps "Move" from being set as a move
    yield sheet("Totals", ("", *headings), rows)
    if state.frame:  # at the start, the verdict has them
        yield from map(aside, state.all_remarks)


def _chart(state: ReplayState) -> Child:
    """There is room for one, except beside the replies."""
    review = state.review
    if review is None or not review.chances or state.tab == "Summary":
        return _scores_chart(state)
    return None if state.tab == _REPLIES and not review.quick else _chances_chart(state, review)


def _scores_chart(state: ReplayState) -> Node:
    history = [_scores(state, frame) for frame in range(state.last + 1)]
    lines = zip(state.game.names, zip(*history, strict=True), strict=True)
    return chart("Scores", list(lines), state.frame)


def _chances_chart(state: ReplayState, review: Review) -> Node:
    line = state.game.names[0], [100 * chance for chance in review.chances]
    return chart("Chance of winning, %", [line], state.frame, (0, 100))
