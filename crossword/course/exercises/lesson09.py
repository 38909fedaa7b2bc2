"""Lesson 9: other games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

import numpy as np

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function, Lesson
from crossword.course.exercises import small_game
from crossword.course.finished import player
from crossword.course.finished.player import BLANK, LETTER, ROOT, Move, State, Tables, in_order
from crossword.display.html import Html, beside, table

lesson = Lesson(9)

_RUSSIAN = tuple("АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ")  # Ё is out of its place in Unicode
_ALPHABETS = (("A", "B"), ("T", "E", "A"), ("A", "CH", "Ñ", "O"), _RUSSIAN)
_DEALS = 250  # so many that a fair shuffle is all but sure to put each tile in each place


def _rules(
    letters: dict[str, int], rows: list[str], centre: str, words: list[str], **numbers: int
) -> cw.Rules:
    """A tiny game, with three tiles of each letter, at these values, and a blank."""
    lines = ['based_on = "scrabble"', *(f"{name} = {value}" for name, value in numbers.items())]
    lines += ["[board]", f"rows = {rows}", f'centre = "{centre}"', "[tiles]"]
    lines += [f'"{tile}" = {{ count = 3, value = {value} }}' for tile, value in letters.items()]
    rules = cw.Rules.parse("\n".join([*lines, '"?" = { count = 1, value = 0 }']))
    return replace(rules, words=cw.Lexicon(words))


@cache
def _wide_game() -> cw.Rules:
    """It has a long tile, racks of 4, and a board that is not the same both ways."""
    letters, rows = {"A": 1, "CH": 5, "Ñ": 8, "O": 2, "S": 1}, ["T..d..", ".t...D", "d....."]
    words = "as aso año años cha chao chas ocho ochos os osa oso sao soso"
    return _rules(letters, rows, "B2", words.split(), rack_size=4, bingo=15, scoreless_limit=2)


def _picked_rules() -> list[Case]:
    russian = {letter: 1 + place % 9 for place, letter in enumerate(_RUSSIAN)}
    return [
        (small_game.rules(),),
        (_wide_game(),),
        (_rules(russian, ["d.", ".T", "t.", ".."], "A4", ["ёж", "яд", "юля"], rack_size=2),),
        (_rules({"A": 1, "B": 2}, ["d" + "." * 19 + "Q", "." * 21], "T1", ["ab"], rack_size=8),),
    ]


def _any_rules(draw: Draw) -> Case:
    labels = draw.one_of(_ALPHABETS)
    height, width = draw.number(2, 5), draw.number(2, 5)
    rows = [draw.text("...dtDT", width, width) for _ in range(height)]
    centre = f"{'ABCDE'[draw.number(0, width - 1)]}{draw.number(1, height)}"
    words = draw.some(lambda: "".join(draw.some(lambda: draw.one_of(labels), 2, 3)), 1, 4)
    values = {label: (place + draw.number(0, 3)) % 10 for place, label in enumerate(labels)}
    numbers = {"rack_size": draw.number(2, 8), "bingo": draw.number(0, 60)}
    return (_rules(values, rows, centre, words, **numbers),)


def _judge_codes(codes: Any, rules: cw.Rules) -> str:
    wanted = player.tile_codes(rules)
    if not isinstance(codes, dict):
        return f"returned {describe(codes)}, but should return a dictionary"
    for tile, code in wanted.items():
        if tile not in codes:
            return f"returned no number for {tile!r}, which should have {code}"
        if not isinstance(codes[tile], int | np.integer) or codes[tile] != code:
            return f"gave {tile!r} the number {codes[tile]!r}, but it should have {code}"
    if extra := [tile for tile in codes if tile not in wanted]:
        return f"returned numbers for {describe(extra)}, which are not tiles of this game"
    return ""


def _english_codes(rules: cw.Rules) -> dict[str, int]:
    return player.tile_codes(cw.Rules.load())


lesson.part(
    player.tile_codes,
    cases=_picked_rules,
    generate=_any_rules,
    count=20,
    mistake=_english_codes,
    judge=_judge_codes,
    picture=lambda rules: rules.tiles,
)


def _spelled(tables: Tables, letters: str, node: int, start: str, most: int) -> Iterator[str]:
    """The words of a graph, however its nodes are numbered."""
    if tables.masks[node] & 1:
        yield start
    for code, letter in enumerate(letters if len(start) < most else "", 1):
        child = tables.children[node, code]
        if bool(child) != bool(int(tables.masks[node]) >> code & 1):
            raise ValueError("a mask and its children differ")
        if child:
            yield from _spelled(tables, letters, child, start + letter, most)


def _fault_in_graph(tables: Tables, rules: cw.Rules) -> str:
    words = rules.lexicon.words
    try:
        held = set(_spelled(tables, rules.alphabet.letters, ROOT, "", max(map(len, words)) + 1))
    except (IndexError, ValueError):
        held = set()
    if held == words and not tables.masks[0] and not tables.children[0].any():
        return ""
    return (
        f"its children and masks are not the graph of this game's words, {describe(sorted(words))}"
    )


def _fault_in_premiums(premiums: Any, rules: cw.Rules) -> str:
    side = max(rules.layout.height, rules.layout.width) + 2
    shape = premiums.shape
    if len(shape) != 4 or (shape[0], shape[3]) != (2, 2) or min(shape[1:3]) < side:
        return f"its premiums have the shape {shape}, and this board needs {(2, side, side, 2)}"
    for square, premium in rules.layout.premiums.items():
        r, c = square.row + 1, square.column + 1
        for way, place in [("across", (0, r, c)), ("down", (1, c, r))]:
            if (got := premiums[place].tolist()) != list(premium):
                said = f"premiums{list(place)} is {got}"
                return f"{said}. That is {square} for a play {way}, which has {list(premium)}"
    return ""


def _fault_in_tables(tables: Any, rules: cw.Rules) -> str:
    wanted, codes = player.tables_for(rules), player.tile_codes(rules)
    for name in "children", "masks", "values", "premiums":
        array, kind = getattr(tables, name), getattr(wanted, name).dtype
        if not isinstance(array, np.ndarray) or array.dtype not in (kind, np.int64):
            return f"its {name} should be an array of np.{kind}, as the search expects"
    for tile, code in codes.items():
        if code >= len(tables.values) or tables.values[code] != wanted.values[code]:
            return f"values[{code}] is for {tile!r}, and should be {wanted.values[code]}"
    for name in "centre", "rack_size", "bingo":
        got, right = getattr(tables, name), getattr(wanted, name)
        if got != right or np.array(got).dtype.kind != "i":
            said = f"its {name} is {got!r}, and in this game it should be {right}"
            why = f".\nThat is {rules.layout.centre} in the grid, which has a border all round."
            return said + why * (name == "centre")
    return _fault_in_premiums(tables.premiums, rules) or _fault_in_graph(tables, rules)


def _judge_tables(twice: tuple[Any, Any], rules: cw.Rules) -> str:
    tables, again = twice
    if getattr(tables, "_fields", None) != Tables._fields:
        return f"returned {describe(tables)}, but should return Tables"
    if fault := _fault_in_tables(tables, rules):
        return f"returned Tables, but {fault}"
    if tables is not again:
        return "makes the tables again on every call, which takes seconds: put @cache above it"
    return ""


@cache
def _same_both_ways(rules: cw.Rules) -> Tables:
    tables = player.tables_for(rules)
    return tables._replace(premiums=tables.premiums[[0, 0]])


lesson.part(
    player.tables_for,
    cases=_picked_rules,
    generate=_any_rules,
    count=20,
    mistake=_same_both_ways,
    run=lambda tables_for, rules: (tables_for(rules), tables_for(rules)),
    judge=_judge_tables,
    picture=lambda rules: beside(cw.Board(rules), rules),
)


@cache
def _positions() -> list[cw.Position]:
    """Every turn of a few games under two sets of rules, the emptiest boards first."""
    games = [small_game.game(seed) for seed in range(6)]
    games += [cw.play_game([cw.greedy] * 2, rules=_wide_game(), seed=seed) for seed in range(6)]
    found = [turn.position for game in games for turn in game.turns]
    return sorted(found, key=lambda position: len(position.board.tiles))


def _deal_cases() -> list[Case]:
    small, wide = cw.Board(small_game.rules()).place("3B TEA"), cw.Board(_wide_game())
    positions = [
        cw.Position(small, "AX?", scores=(8, 20), scoreless_turns=1),
        cw.Position(wide, "[CH]OÑS"),
        min(_positions(), key=lambda position: len(position.unseen_tiles)),
        cw.Position(small, "ABE", scores=(30, 5, 20)),
        cw.Position(small, "ABE", scores=(10, 25, 20)),
    ]
    return [(position, Random(1)) for position in positions]


def _dealt_often(deal: Function, position: cw.Position, chance: Random) -> list[Any]:
    """Many deals. The first two are from the same point in the run of random numbers."""
    start, first = chance.getstate(), deal(position, chance)
    chance.setstate(start)
    return [first, *(deal(position, chance) for _ in range(_DEALS))]


def _fault_in_state(state: Any, wanted: State, *, free: tuple[str, ...]) -> str:
    """What is wrong with a state, where the `free` fields may hold any text."""
    if getattr(state, "_fields", None) != State._fields:
        return f"returned {describe(state)}, but should return a State"
    grid = state.grid
    if not isinstance(grid, np.ndarray) or grid.dtype != np.int64:
        return "returned a State whose grid is not an array of np.int64, as grid_of makes"
    if not np.array_equal(grid, wanted.grid):
        return f"returned a State whose grid is\n{grid}\nbut it should be\n{wanted.grid}"
    for name in (name for name in State._fields if name != "grid"):
        got, right = getattr(state, name), getattr(wanted, name)
        is_right = isinstance(got, str) if name in free else got == right
        if not is_right or isinstance(got, float):
            should = "a string" if name in free else describe(right)
            return f"returned a State whose {name} is {describe(got)}, but it should be {should}"
    return ""


def _fault_in_deal(state: Any, wanted: State) -> str:
    if fault := _fault_in_state(state, wanted, free=("other_rack", "bag")):
        return fault
    said = f"dealt the other rack {state.other_rack!r} and the bag {state.bag!r}"
    if in_order(state.other_rack + state.bag) != (
        unseen := in_order(wanted.other_rack + wanted.bag)
    ):
        return f"{said}, but the unseen tiles are {unseen!r}"
    if len(state.bag) != len(wanted.bag):
        return f"{said}, but the position's bag_size is {len(wanted.bag)}"
    return (
        "" if state.other_rack == in_order(state.other_rack) else f"{said}: put the rack in_order"
    )


def _judge_deals(states: list[Any], position: cw.Position, chance: Random) -> str:
    wanted = player.deal(position, Random(0))
    if fault := next(filter(None, (_fault_in_deal(state, wanted) for state in states)), ""):
        return fault
    if states[0].bag != states[1].bag:
        return "gave two deals for the same seed: take every random choice from chance"
    places = {
        "on the other rack": "".join(state.other_rack for state in states),
        "at the front of the bag": "".join(state.bag[:1] for state in states),
        "at the back of the bag": "".join(state.bag[-1:] for state in states),
    }
    for place, seen in places.items():
        if seen and (never := set(position.unseen_tiles) - set(seen)):
            return (
                f"never put {min(never)!r} {place}, in {_DEALS} deals: shuffle all the unseen tiles"
            )
    return ""


def _sorts_the_bag(position: cw.Position, chance: Random) -> State:
    state = player.deal(position, chance)
    return state._replace(bag=in_order(state.bag))


lesson.part(
    player.deal,
    cases=_deal_cases,
    generate=lambda draw: (draw.one_of(_positions()), Random(draw.number(0, 99))),
    count=10,
    mistake=_sorts_the_bag,
    run=_dealt_often,
    judge=_judge_deals,
)


def _move_of(play: cw.Play, rack: str) -> Move:
    """A play as the compiled search would give it, with no need to compile that."""
    codes, kept, tiles = player.tile_codes(play.board.rules), (1 << len(rack)) - 1, 0
    for tile in play.placed.values():
        held = "?" if tile.islower() else tile
        kept -= next(1 << i for i in range(len(rack)) if rack[i] == held and kept >> i & 1)
        tiles = tiles * 128 + codes[tile]
    line, along = play.start.transposed() if play.down else play.start
    return Move(play.score, kept, int(play.down), line + 1, along + len(play.tiles) + 1, tiles)


def _turn(draw: Draw) -> Case:
    """A state and any move in it: a play, an exchange or a pass."""
    position = draw.one_of(_positions())
    state = player.deal(position, Random(draw.number(0, 9)))
    state = state._replace(scoreless=draw.number(0, position.rules.scoreless_limit - 1))
    plays = sorted(cw.all_plays(position.board, position.rack), key=str)
    whole = (1 << len(state.rack)) - 1
    if plays and draw.chance(0.6):
        return state, _move_of(draw.one_of(plays), state.rack)
    can_exchange = len(state.bag) >= position.rules.rack_size
    return state, Move(0, whole - draw.number(0, whole * can_exchange), 0, 0, 0, 0)


def _after_cases() -> list[Case]:
    board = cw.Board(small_game.rules())
    state = State(board.rules, player.grid_of(board), "AET", "?BX", "SEATE", 5, 1)
    at, tea = (_move_of(cw.score(board, play).play, "AET") for play in ("3B AT", "C2 TEA"))
    passing, exchange = Move(0, 0b111, 0, 0, 0, 0), Move(0, 0b100, 0, 0, 0, 0)
    wide = player.deal(cw.Position(cw.Board(_wide_game()), "AAOS"), Random(0))
    return [
        (state, at),
        (state, passing),
        (state, exchange),
        (state._replace(bag="S"), tea),  # the bag runs out, and the game goes on
        (state._replace(bag=""), at),
        (state._replace(bag=""), tea),
        (state._replace(scoreless=2), passing),
        (state._replace(scoreless=3), passing),
        (state._replace(scoreless=3), exchange),
        (state._replace(scoreless=3), at),
        (state._replace(rack="??E"), _move_of(cw.score(board, "3B ?a?t").play, "??E")),
        (wide._replace(scoreless=1), passing._replace(kept=0b1111)),
    ]


def _and_its_grid(after: Function, state: State, move: Move) -> tuple[Any, Any]:
    return after(state, move), state.grid


def _judge_after(result: tuple[Any, Any], state: State, move: Move) -> str:
    (got, old_grid), wanted = result, player.after(state, move)
    if not np.array_equal(old_grid, state.grid):
        return "changed the grid of the state that it was given, which its caller still needs"
    if fault := _fault_in_state(got, wanted, free=("bag",)):
        if move.tiles and not move.points and getattr(got, "scoreless", 0):
            fault += "\nA play sets scoreless to 0, even if it scores no points."
        facts = (f"{name}={getattr(state, name)!r}" for name in State._fields[2:-1])
        return f"{fault}\nBefore the move: {', '.join(facts)}"
    stays = max(0, len(state.bag) - len(player.tiles_in(state.rack, ~move.kept)))
    if got.bag[:stays] != wanted.bag[:stays] or in_order(got.bag) != in_order(wanted.bag):
        return f"returned a State whose bag is {got.bag!r}, but it should be {wanted.bag!r}"
    return ""


def _turn_picture(state: State, move: Move) -> Html:
    rules = state.rules
    letters = "." + rules.alphabet.letters
    lines = [
        "".join(letters[code & LETTER].lower() if code > BLANK else letters[code] for code in line)
        for line in state.grid[1:-1, 1:-1].tolist()
    ]
    board = cw.Board(rules, rows=lines)
    played = player.as_played(move, state.grid, state.rack, board)
    facts = [(name, getattr(state, name)) for name in State._fields[2:-1]]
    facts += [("rules.scoreless_limit", rules.scoreless_limit), ("the move", str(played))]
    shown = board.show(played) if isinstance(played, cw.Play) else board
    return beside(shown, table(["Before the move", ""], facts), rules.tiles)


def _keeps_the_lead(state: State, move: Move) -> State:
    following = player.after(state, move)
    return following._replace(lead=-following.lead)


lesson.part(
    player.after,
    cases=_after_cases,
    generate=_turn,
    mistake=_keeps_the_lead,
    run=_and_its_grid,
    judge=_judge_after,
    picture=_turn_picture,
)
