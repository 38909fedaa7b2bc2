"""Endgames of the small game that plain minimax solves at once, and their perfect moves."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import islice

import crossword as cw
from crossword.course.checking.cases import Draw
from crossword.course.exercises import small_game
from crossword.course.finished.player import (
    Move,
    State,
    after,
    all_moves,
    as_played,
    deal,
    tile_codes,
)

_MOST_STATES = 60  # of a seeded endgame

# Boards and racks. The other rack is what is unseen. In the first seven, equity makes a mistake.
_TRICKY = (
    ("S..../AT.../TEE../.AXE./As...", "ABS"),
    ("E..../AT.../TAb.A/.BEET/..EX.", "SS"),  # only a pass is perfect
    ("...../.E.../.AS.A/.SEAt/.TA.E", "BEX"),  # it takes five turns to see why
    ("..T.E/.tA.A/.ABET/..S../.....", "AEX"),
    ("...../AT.../BATS./EX.E./t..A.", "EES"),
    ("ABeT./.E.../SEE../AT.../X....", "AST"),
    ("E..../AB.../TAb../.TEE./AS...", "AES"),
    # In these it is a mistake to count on an opponent who plays by equity.
    ("...../...S./..SAT/..ATE/TaX.E", "AAE"),
    ("AB.../.E.../SAT../ATE../T.E..", "AX"),
)


@cache
def tricky() -> list[cw.Position]:
    """Endgames that take some looking ahead."""
    boards = ((cw.Board(small_game.rules(), rows=rows.split("/")), rack) for rows, rack in _TRICKY)
    return [cw.Position(board, rack, scores=(30, 34), bag_size=0) for board, rack in boards]


def endgame(draw: Draw) -> cw.Position:
    """An endgame with a choice of moves, and a small tree."""
    return draw.one_of(_endgames()).with_scores((30, 30 + draw.one_of((0, 7, -12, 20))))


@cache
def _endgames() -> list[cw.Position]:
    turns = (turn for seed in range(40) for turn in small_game.game(seed).turns)
    found = (turn.position for turn in turns if not turn.position.bag_size)
    return [each for each in found if _is_small(state_of(each))]


def _is_small(state: State) -> bool:
    return len(every_move(state)) > 1 and not any(islice(_states(state), _MOST_STATES, None))


def _states(state: State) -> Iterator[State]:
    if not state.over:
        yield state
        for move in every_move(state):
            yield from _states(after(state, move))


def state_of(position: cw.Position) -> State:
    """A deal of the position. With the bag empty, there is only one."""
    return deal(position, random.Random(0))


_known_moves: dict[tuple[bytes, str], list[Move]] = {}


def every_move(state: State) -> list[Move]:
    """The moves of a state of the small game, with the lowest scores first."""
    key = state.grid.tobytes(), state.rack
    if key not in _known_moves:
        rows = all_moves(state.grid, state.rack, state.rules).tolist()
        _known_moves[key] = sorted(Move(*row) for row in rows)
    return list(_known_moves[key])


def final_lead(state: State) -> int:
    """The mover's lead at the end, if both players are perfect."""
    if state.over:
        return state.lead
    return max(-final_lead(after(state, move)) for move in every_move(state))


def board_of(state: State) -> cw.Board:
    """The board that a state's grid stands for."""
    tiles = {code: tile for tile, code in tile_codes(state.rules).items()}
    rows = ["".join(tiles[code] for code in row) for row in state.grid[1:-1, 1:-1].tolist()]
    return cw.Board(state.rules, rows=rows)


def name_of(move: Move, state: State) -> str:
    """A move as people write it."""
    return str(as_played(move, state.grid, state.rack, board_of(state)))


def picture(state: State, *_: object) -> object:
    """A state's board and racks."""
    racks = f"{state.rack or 'nothing'} against {state.other_rack or 'nothing'}"
    return board_of(state).show(caption=f"{racks}, lead {state.lead:+}")


def fault_in_choice(name: str, state: State) -> str:
    """What is wrong with the legal move that has this name, if it is not perfect."""
    leads = {name_of(move, state): -final_lead(after(state, move)) for move in every_move(state)}
    best = max(leads, key=leads.__getitem__)
    if leads[name] == leads[best]:
        return ""
    return (
        f"chose {name}, which ends with a lead of {leads[name]:+} if both then play perfectly\n"
        f"but {best} ends with {leads[best]:+}"
    )
