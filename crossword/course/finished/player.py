"""My Scrabble player. To watch it play a game, run: python my_player.py [SEED]"""

from __future__ import annotations

import json
import math
import random
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit

import crossword as cw

Array = np.ndarray
Node = dict[str, Any]
Values = dict[str, float]

# Lesson 7: word graphs


def make_trie(words: Iterable[str]) -> Node:
    """A tree of dictionaries, with a branch for each letter. "$" marks the end of a word."""
    root: Node = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = True
    return root


def make_dawg(words: Iterable[str]) -> Node:
    """The smallest graph of these words: nodes that have the same endings become one."""
    known: dict[frozenset[tuple[str, int]], Node] = {}

    def merged(old: Node) -> Node:
        node = {letter: letter == "$" or merged(child) for letter, child in old.items()}
        signature = frozenset((letter, id(child)) for letter, child in node.items())
        return known.setdefault(signature, node)

    return merged(make_trie(words))


# Lesson 8: speed

# A letter is a number from 1, and a blank adds BLANK to it. `tile & LETTER` takes that off again.
# A mask has a bit for each letter, and bit 0 says that a word ends. Node 0 leads nowhere.
ROOT, BLANK, LETTER, ANY = 1, 64, 63, -2


class Tables(NamedTuple):
    """A game's words and rules, as numbers."""

    children: np.ndarray  # by node and letter
    masks: np.ndarray  # by node
    values: np.ndarray  # by tile
    premiums: np.ndarray  # by direction, line and square: the letter's multiplier and the word's
    centre: tuple[int, int]
    rack_size: int
    bingo: int


class Move(NamedTuple):
    """A play, or with no tiles an exchange or a pass."""

    points: int
    kept: int  # a bit for each place on the rack
    down: int
    line: int
    end: int  # the square after the word
    tiles: int  # those that are placed, as digits in base 128


def graph_arrays(words: Iterable[str], codes: dict[str, int]) -> tuple[Array, Array]:
    """The graph of these words as two arrays: each node's children, and its mask."""
    graph = make_dawg(words)
    nodes, numbers = [{}, graph], {id(graph): ROOT}
    for node in nodes:  # the list grows as the loop goes
        for letter, child in node.items():
            if letter != "$" and numbers.setdefault(id(child), len(nodes)) == len(nodes):
                nodes.append(child)
    children = np.zeros((len(nodes), 1 + max(code & LETTER for code in codes.values())), np.int32)
    masks = np.zeros(len(nodes), np.int64)
    for number, node in enumerate(nodes):
        for letter, child in node.items():
            masks[number] |= 1 if letter == "$" else 1 << codes[letter]
            if letter != "$":
                children[number, codes[letter]] = numbers[id(child)]
    return children, masks


def grid_of(board: cw.Board) -> Array:
    """The board as numbers, with an empty border all round."""
    codes = tile_codes(board.rules)
    grid = np.zeros((len(board.rows) + 2, len(board.columns) + 2), np.int64)
    grid[1:-1, 1:-1] = [[codes[tile] for tile in row] for row in board.rows]
    return grid


@njit
def cross_checks(grid: Array, tables: Tables) -> tuple[Array, Array]:
    """For plays across: each empty square's mask, and the points above and below it, or -1."""
    children, masks, values = tables.children, tables.masks, tables.values
    checks, beside = np.zeros_like(grid), np.full_like(grid, -1)
    for r in range(1, grid.shape[0] - 1):
        for c in range(1, grid.shape[1] - 1):
            top, bottom, node = r, r + 1, ROOT
            while grid[top - 1, c]:
                top -= 1
            while grid[bottom, c]:
                bottom += 1
            if grid[r, c] or bottom - top == 1:
                checks[r, c] = 0 if grid[r, c] else ANY
                continue
            beside[r, c] = 0
            for i in range(top, bottom):
                beside[r, c] += values[grid[i, c]]
            for i in range(top, r):
                node = children[node, grid[i, c] & LETTER]
            for letter in range(1, children.shape[1]):
                end = children[node, letter]
                for i in range(r + 1, bottom):
                    end = children[end, grid[i, c] & LETTER]
                checks[r, c] |= (masks[end] & 1) << letter
    return checks, beside


@njit(inline="always")
def word_points(
    line: Array, end: int, tiles: int, beside: Array, premiums: Array, tables: Any
) -> int:
    """The points for a word, for its cross words and for a bingo."""
    main, times, cross, placed = 0, 1, 0, 0
    while tiles or line[end - 1]:
        end -= 1
        if line[end]:
            main += tables.values[line[end]]
            continue
        value = tables.values[tiles & 127] * premiums[end, 0]
        main, times, placed, tiles = main + value, times * premiums[end, 1], placed + 1, tiles >> 7
        if beside[end] >= 0:
            cross += (beside[end] + value) * premiums[end, 1]
    return main * times + cross + (tables.bingo if placed == tables.rack_size else 0)


BIT_NUMBER = np.zeros(67, np.int64)  # no two powers of 2 up to 2**65 are the same modulo 67
BIT_NUMBER[[2**bit % 67 for bit in range(BLANK)]] = range(BLANK)


@njit(inline="always")
def branch(
    todo: list[Any], letters: int, at: int, node: int, kept: int, tiles: int, hand: Any
) -> None:
    """Add to `todo` each way to put one of these letters on square `at`."""
    children, places = hand
    while letters:
        letter = BIT_NUMBER[(letters & -letters) % 67]
        letters &= letters - 1
        for blank in (0, BLANK):
            mine = kept & places[blank or letter]
            if mine:
                child, rest = np.int64(children[node, letter]), kept - (mine & -mine)
                todo.append((at + 1, child, rest, tiles * 128 + letter + blank))


@njit
def line_plays(
    plays: list[Any], down: int, r: int, line: Array, row: Any, rack: Any, tables: Tables
) -> None:
    """Add each play in one line to `plays`."""
    (checks, beside, centre), (playable, places, left_parts) = row, rack
    children, masks, premiums = tables.children, tables.masks, tables.premiums[down, r]
    hand, whole, room = (children, places), len(playable) - 1, 0
    todo = [(0, ROOT, whole, 0)][:0]  # empty, but of a type that Numba can see
    for anchor in range(1, len(line) - 1):
        touches = line[anchor - 1] or line[anchor + 1] or beside[anchor] >= 0 or anchor == centre
        if line[anchor] or not touches:
            room = 0 if line[anchor] else room + 1
            continue
        start, node = anchor, ROOT
        while line[start - 1]:
            start -= 1
        for c in range(start, anchor):
            node = children[node, line[c] & LETTER]
        branch(todo, masks[node] & playable[whole] & checks[anchor], anchor, node, whole, 0, hand)
        for length, letters, node, kept, tiles in left_parts:
            if length > room:
                break
            branch(todo, letters & checks[anchor], anchor, node, kept, tiles, hand)
        room = 0
        while todo:
            at, node, kept, tiles = todo.pop()
            while line[at]:
                node, at = children[node, line[at] & LETTER], at + 1
            is_also_across = down and tiles < 128 and beside[anchor] >= 0
            if masks[node] & 1 and not is_also_across:
                points = word_points(line, at, tiles, beside, premiums, tables)
                plays.append((points, kept, down, r, at, tiles))
            branch(todo, masks[node] & playable[kept] & checks[at], at, node, kept, tiles, hand)


@njit
def read_rack(rack: Array, tables: Tables) -> tuple[Array, Array, list[Any]]:
    """The letters that each subset can play, each tile's places, and the prefixes by length."""
    playable, places = np.zeros(1 << len(rack), np.int64), np.zeros(BLANK + 1, np.int64)
    for place, tile in enumerate(rack):
        places[tile] |= 1 << place
        for kept in range(1 << place):
            playable[kept | 1 << place] = playable[kept] | (ANY if tile == BLANK else 1 << tile)
    todo, prefixes, done = [(0, ROOT, len(playable) - 1, 0)], [], 0
    while done < len(todo):
        length, node, kept, tiles = todo[done]
        letters, done = tables.masks[node] & playable[kept], done + 1
        if letters and length:
            prefixes.append((length, letters, node, kept, tiles))
        branch(todo, letters, length, node, kept, tiles, (tables.children, places))
    return playable, places, prefixes


@njit
def grid_moves(grid: Array, tiles: Array, tables: Tables) -> Array:
    """A pass and then every play, each as a row with the numbers of a `Move`."""
    rack, moves = read_rack(tiles, tables), [(0, (1 << len(tiles)) - 1, 0, 0, 0, 0)]
    for down in range(2):
        lines = grid.T.copy() if down else grid
        checks, beside = cross_checks(lines, tables)
        for r in range(1, len(lines) - 1):
            centre = tables.centre[1 - down] if r == tables.centre[down] and not grid.any() else 0
            line_plays(moves, down, r, lines[r], (checks[r], beside[r], centre), rack, tables)
    return np.array(moves)


def all_moves(grid: Array, rack: str, rules: cw.Rules) -> Array:
    """The compiled search, for a rack of letters."""
    codes = tile_codes(rules)
    moves: Array = grid_moves(grid, np.array([codes[t] for t in rack], np.int64), tables_for(rules))
    return moves


def grid_after(grid: Array, move: Move) -> Array:
    """A new grid, with the move's tiles on it."""
    grid, square, tiles = grid.copy(), move.end, move.tiles
    line = grid[:, move.line] if move.down else grid[move.line]
    while tiles:
        square -= 1
        if not line[square]:
            tiles, line[square] = divmod(tiles, 128)
    return grid


def tiles_in(rack: str, places: int) -> str:
    """The tiles in these places on the rack."""
    return "".join(tile for place, tile in enumerate(rack) if places >> place & 1)


def as_played(move: Move, grid: Array, rack: str, board: cw.Board) -> cw.Play | cw.Exchange | str:
    """The move as the referee takes it."""
    if not move.tiles:
        given_up = board.rules.alphabet.show(tiles_in(rack, ~move.kept))
        return cw.Exchange(given_up) if given_up else "pass"
    grid, start, letters = grid_after(grid, move), move.end, board.rules.alphabet.letters
    line = (grid[:, move.line] if move.down else grid[move.line]).tolist()
    while line[start - 1]:
        start -= 1
    tiles = (
        letters[c - 1] if c < BLANK else letters[c - BLANK - 1].lower()
        for c in line[start : move.end]
    )
    square = (start - 1, move.line - 1) if move.down else (move.line - 1, start - 1)
    return cw.Play(board, square, bool(move.down), "".join(tiles), move.points)


# The version from lesson 8.
def top_move(position: cw.Position) -> cw.Play | cw.Exchange | str:
    """The play with the most points, or "pass" if there is no play."""
    grid, rack = grid_of(position.board), position.rack_tiles
    moves = all_moves(grid, rack, position.rules)
    best = 1 + moves[1:, 0].argmax() if len(moves) > 1 else 0
    return as_played(Move(*moves[best].tolist()), grid, rack, position.board)


# Lesson 9: other games


@cache
def tile_codes(rules: cw.Rules) -> dict[str, int]:
    """The number of each tile in this game."""
    codes = {letter: code for code, letter in enumerate(rules.alphabet.letters, 1)}
    blanks = {letter.lower(): BLANK + code for letter, code in codes.items()}
    return codes | blanks | {"?": BLANK, ".": 0}


@cache
def tables_for(rules: cw.Rules) -> Tables:
    """The tables of a game. They take a few seconds, so they are made once."""
    codes, layout = tile_codes(rules), rules.layout
    children, masks = graph_arrays(sorted(rules.lexicon.words), codes)
    values = np.zeros(2 * BLANK, np.int64)
    for tile, value in rules.tiles.values.items():
        values[codes[tile]] = value
    side = max(layout.height, layout.width) + 2
    premiums = np.ones((2, side, side, 2), np.int64)
    for (r, c), premium in layout.premiums.items():
        premiums[0, r + 1, c + 1] = premiums[1, c + 1, r + 1] = premium
    centre = layout.centre.row + 1, layout.centre.column + 1
    return Tables(children, masks, values, premiums, centre, rules.rack_size, rules.bingo)


class State(NamedTuple):
    """A game for two with nothing hidden, from the side of the player on turn."""

    rules: cw.Rules
    grid: np.ndarray
    rack: str
    other_rack: str
    bag: str
    lead: int = 0
    scoreless: int = 0
    over: bool = False


def in_order(tiles: Iterable[str]) -> str:
    """The tiles, sorted, so that equal racks are equal strings."""
    return "".join(sorted(tiles))


def deal(position: cw.Position, chance: random.Random) -> State:
    """One way that the hidden tiles may lie."""
    hidden = list(position.unseen_tiles)
    chance.shuffle(hidden)
    bag, theirs = "".join(hidden[: position.bag_size]), hidden[position.bag_size :]
    racks = in_order(position.rack_tiles), in_order(theirs)
    lead, grid = position.scores[0] - max(position.scores[1:]), grid_of(position.board)
    return State(position.rules, grid, *racks, bag, lead, position.scoreless_turns)


def after(state: State, move: Move) -> State:
    """The state after a move, from the other player's side."""
    rules, used = state.rules, tiles_in(state.rack, ~move.kept)
    rack = in_order(tiles_in(state.rack, move.kept) + state.bag[: len(used)])
    bag = state.bag[len(used) :] + ("" if move.tiles else used)
    lead, scoreless = state.lead + move.points, 0 if move.tiles else state.scoreless + 1
    over = not rack or scoreless >= rules.scoreless_limit
    if over:
        lead += rules.tiles.value(state.other_rack) * (1 if rack else 2) - rules.tiles.value(rack)
    grid = grid_after(state.grid, move)
    return State(rules, grid, state.other_rack, rack, bag, -lead, scoreless, over)


# Lesson 10: leaves


def paired_match(
    first: Callable[..., Any], second: Callable[..., Any], seeds: Iterable[int], rules: Any = None
) -> list[tuple[int, int]]:
    """For each seed, how far `first` ends ahead when it starts, and when `second` starts."""
    pairs = []
    for seed in seeds:
        mine, theirs = cw.play_game([first, second], rules=rules, seed=seed).scores
        swapped = cw.play_game([second, first], rules=rules, seed=seed).scores
        pairs.append((mine - theirs, swapped[1] - swapped[0]))
    return pairs


def win_rate(pairs: list[tuple[int, int]]) -> tuple[float, float]:
    """The share of the games that were won, with a draw as half, and two standard errors."""
    shares = [sum((spread > 0) + (spread >= 0) for spread in pair) / 4 for pair in pairs]
    return statistics.mean(shares), 2 * statistics.stdev(shares) / math.sqrt(len(shares))


@cache
def learned(rules: cw.Rules, kind: str) -> Values:
    """The values of this kind that my_values.json has for these rules, or none."""
    file = Path(__file__).with_name("my_values.json")
    kept = json.loads(file.read_bytes()) if file.exists() else {}
    values: Values = kept.get(f"{rules.name} {kind}", {})
    return values


def keep(rules: cw.Rules, kind: str, values: Values) -> None:
    """Put these values in my_values.json, beside the others."""
    file = Path(__file__).with_name("my_values.json")
    kept = json.loads(file.read_bytes()) if file.exists() else {"version": 1}
    kept[f"{rules.name} {kind}"] = {name: round(float(x), 2) for name, x in values.items()}
    file.write_text(json.dumps(kept), "utf-8")
    learned.cache_clear()


def subsets(rack: str) -> list[str]:
    """Every choice of the tiles. The bits of its index are the places that it takes."""
    found = [""]
    for tile in rack:
        found += [each + tile for each in found]
    return found


@cache
def contains(size: int) -> Array:
    """A table of whether each subset of a rack contains each other."""
    places = np.arange(1 << size)
    return np.array(places[:, None] & places == places, float)


def leave_table(rack: str, terms: Mapping[str, float]) -> Array:
    """What each subset of the rack is worth: the sum of the terms for its own subsets."""
    return np.asarray(contains(len(rack)) @ [terms.get(each, 0.0) for each in subsets(rack)])


def equities(state: State, leaves: Values) -> tuple[Array, Array]:
    """The moves, with the best exchange in place of the pass if there is one, and their worth."""
    rules, moves = state.rules, all_moves(state.grid, state.rack, state.rules)
    if state.bag:
        worth = leave_table(state.rack, leaves)
    else:  # a tile that is kept now may well be counted against me
        worth = -10 - 2 * leave_table(state.rack, rules.tiles.values)
        worth[0] = 2 * rules.tiles.value(state.other_rack)
    worth[-1] = -1000  # a pass keeps every tile
    if len(state.bag) >= rules.exchange_minimum and state.scoreless + 1 < rules.scoreless_limit:
        fits = contains(len(state.rack)).sum(1) >= 2.0 ** (len(state.rack) - len(state.bag))
        moves[0, 1] = np.where(fits, worth, -np.inf).argmax()
    return moves, (moves[:, 0] + worth[moves[:, 1]]).round(2)


def best_by_equity(state: State, leaves: Values) -> tuple[Move, float]:
    """The move whose points and leave are worth the most together, and that worth."""
    moves, worth = equities(state, leaves)
    return Move(*moves[worth.argmax()].tolist()), float(worth.max())


def self_play(rules: cw.Rules, leaves: Values, chance: random.Random) -> Iterator[State]:
    """The turns of game after game, while the bag can still fill two racks."""
    while True:
        state = deal(cw.Game(rules, seed=chance.randrange(10**9)).position, chance)
        while len(state.bag) >= 2 * rules.rack_size and not state.over:
            yield state
            state = after(state, best_by_equity(state, leaves)[0])


def fit_leaves(racks: list[tuple[str, float]]) -> Values:
    """Terms that explain the racks' equities. A term that was seldom seen stays near 0."""
    mean = sum(equity for _, equity in racks) / len(racks)
    terms: Values = {}
    for size in 1, 2, 3:
        gains = defaultdict(list)
        for rack, equity in racks:
            for tiles in combinations(rack, size):
                gains["".join(tiles)].append(equity - mean)
        for name, seen in gains.items():
            explained = sum(terms.get(each, 0) for each in subsets(name))
            terms[name] = (sum(seen) - len(seen) * explained) / (len(seen) + 200)
    return terms


def learn_leaves(rules: cw.Rules, generations: Iterable[int], seed: int) -> Values:
    """Leave values from random racks on my own boards. Each generation plays by the last one's."""
    chance = random.Random(seed)
    leaves: Values = {}
    for size in generations:
        racks = []
        for state in islice(self_play(rules, leaves, chance), size // 10):
            for _ in range(10):
                tiles = state.rack + state.other_rack + state.bag
                rack = in_order(chance.sample(tiles, rules.rack_size))
                racks.append((rack, best_by_equity(state._replace(rack=rack), leaves)[1]))
        leaves = fit_leaves(racks)
    return leaves


# Lesson 11: simulation

ON_TURN = 18  # points that the next turn is worth to whoever has it


def candidates(state: State, leaves: Values, most: int, within: float) -> dict[Move, float]:
    """The moves that are `within` points of the best equity, best first, with their equities."""
    moves, worth = equities(state, leaves)
    best = np.argsort(-worth, kind="stable")[:most]
    return {Move(*moves[i].tolist()): worth[i] for i in best if worth[i] >= worth.max() - within}


def win_chance(lead: float, unseen: int) -> float:
    """The chance of winning with this lead. The more tiles are left, the less a lead means."""
    return (1 + math.tanh(lead / math.sqrt(136 + 164 * unseen))) / 2


def rollout(state: State, move: Move, leaves: Values) -> tuple[float, int]:
    """My lead after the move and two replies, or at the end if that is near; and the tiles left."""
    state, side, turns, kept = after(state, move), -1, 0, 0.0
    while not state.over and (turns < 2 or len(state.bag) < state.rules.rack_size):
        move, equity = best_by_equity(state, leaves)
        kept += side * (equity - move.points)
        state, side, turns = after(state, move), -side, turns + 1
    if state.over:
        return side * state.lead, 0
    return side * (state.lead + ON_TURN) + kept, len(state.bag) + state.rules.rack_size


def race(
    moves: dict[Move, float], deals: Iterator[State], budget: int, outcome: Callable[..., float]
) -> Move:
    """The move with the best total, from its head start and `budget` calls of `outcome`.

    Each round gives every move the same deals, and then drops the worse half.
    """
    totals, left, rounds = dict(moves), list(moves), math.ceil(math.log2(len(moves)))
    for _ in range(rounds):
        for state in islice(deals, budget // rounds // len(left)):
            for move in left:
                totals[move] += outcome(state, move)
        left = sorted(left, key=totals.__getitem__, reverse=True)[: (len(left) + 1) // 2]
    return left[0]


# Lesson 12: the endgame


def endgame_move(start: State, budget: int) -> Move:
    """The best move by alpha-beta, one turn deeper each time, until `budget` searches are done."""
    widths = 150, 15, 10, 8, 8, 5, 5  # the moves to try on each turn; after those, only the first
    table: dict[object, list[Move]] = {}  # the moves of a state, best first

    def ordered(state: State) -> list[Move]:
        key = state.grid.tobytes(), state.rack, state.other_rack, state is start
        if key not in table:
            moves, worth = equities(state, {})
            order = np.argsort(-worth, kind="stable")[: widths[state is not start]]
            table[key] = [Move(*row) for row in moves[order].tolist()]
        return table[key]

    def search(state: State, turn: int, depth: int, alpha: float, beta: float) -> float:
        if state.over or len(table) > budget:
            return state.lead
        moves, best = ordered(state), -math.inf
        for move in moves[: widths[turn] if turn < depth else 1]:
            value = -search(after(state, move), turn + 1, depth, -beta, -max(alpha, best))
            if value > best and len(table) <= budget:
                best = value
                moves.insert(0, moves.pop(moves.index(move)))
            if best >= beta:
                break
        return best

    for depth in range(1, len(widths) + 1):
        search(start, 0, depth, -math.inf, math.inf)
    return ordered(start)[0]


# Lesson 13: the board


def board_features(state: State) -> Values:
    """What the board offers the player on turn: hooks, lone tiles, and the premiums near them."""
    tables, codes = tables_for(state.rules), tile_codes(state.rules)
    found: Values = defaultdict(float)
    unseen = state.rack + state.bag
    shares = [(codes[tile], count / len(unseen)) for tile, count in sorted(Counter(unseen).items())]
    for down, grid in enumerate([state.grid, state.grid.T.copy()]):
        checks, beside = cross_checks(grid, tables)
        lines, premiums, masks = grid.tolist(), tables.premiums[down].tolist(), checks.tolist()
        for r, c in np.argwhere(checks).tolist():
            line, step = lines[r], 1 if lines[r][c + 1] else -1
            if beside[r, c] >= 0:
                fitting = [(code, share) for code, share in shares if masks[r][c] >> code & 1]
                kind = "corner" if line[c + step] else "hook"
                amount = 1 - (1 - sum(share for _, share in fitting)) ** tables.rack_size
                for code, share in fitting:
                    found[f"{kind} tiles {premiums[r][c]}"] += share * tables.values[code] ** 2
            elif line[c + step] and not line[c + 2 * step]:
                kind, amount = "tile", 1
            else:
                continue
            near = [c]
            for step in -1, 1:
                for square in range(c + step, c + 8 * step, step):
                    if masks[r][square] != ANY or line[square + step]:
                        break
                    near.append(square)
            found[f"{kind} room {min(len(near), 8)}"] += amount
            for square in near:
                if premiums[r][square] != [1, 1]:
                    found[f"{kind} {premiums[r][square]} at {abs(square - c)}"] += amount
    return found


def features_after(state: State, move: Move) -> Values:
    """The features of the board that a move leaves, for the tiles that I can't see."""
    return board_features(state._replace(grid=grid_after(state.grid, move), rack=state.other_rack))


def board_labels(
    state: State, moves: dict[Move, float], leaves: Values, chance: random.Random
) -> list[float]:
    """How far each move's rollouts end above its equity, as a mean over three common deals."""
    labels, size = -np.array([*moves.values()]), len(state.other_rack)
    for _ in range(3):
        hidden = "".join(chance.sample(state.other_rack + state.bag, size + len(state.bag)))
        dealt = state._replace(other_rack=in_order(hidden[:size]), bag=hidden[size:])
        labels += [rollout(dealt, move, leaves)[0] / 3 for move in moves]
    return list(labels)


def fit_board(turns: list[tuple[list[Values], list[float]]], penalty: float) -> Values:
    """A weight for each feature, by least squares, with a penalty on each weight's square."""
    names = sorted({name for moves, _ in turns for features in moves for name in features})
    products, sums = penalty * np.eye(len(names)), np.zeros(len(names))
    for moves, labels in turns:
        rows = np.array([[features.get(name, 0.0) for name in names] for features in moves])
        rows = rows - rows.mean(0)  # only the differences within a turn count, so its luck cancels
        products, sums = products + rows.T @ rows, sums + rows.T @ labels
    return dict(zip(names, np.linalg.solve(products, sums).tolist(), strict=True))


def learn_board(rules: cw.Rules, turns: int, seed: int) -> Values:
    """Weights for the features, from the turns of my own games in which moves are close."""
    chance, leaves, examples = random.Random(seed), learned(rules, "leaves"), []
    for state in islice(self_play(rules, leaves, chance), turns):
        if len(moves := candidates(state, leaves, 4, 8)) > 1:
            features = [features_after(state, move) for move in moves]
            examples.append((features, board_labels(state, moves, leaves, chance)))
    return fit_board(examples, 100)


def with_board(state: State, moves: dict[Move, float], weights: Values) -> dict[Move, float]:
    """The moves, each with the worth of its board added."""
    return {
        move: equity + sum(weights.get(k, 0) * x for k, x in features_after(state, move).items())
        for move, equity in moves.items()
    }


# Lesson 14: inference


def regret(before: State, play: cw.Play, leave: str, leaves: Values) -> float:
    """The equity that a play gave up, if whoever made it in this state kept this leave."""
    played = "".join("?" if tile.islower() else tile for tile in play.placed.values())
    best = best_by_equity(before._replace(rack=in_order(played + leave)), leaves)[1]
    return max(0.0, best - play.score - float(leave_table(in_order(leave), leaves)[-1]))


def likely_leaves(
    position: cw.Position, leaves: Values, chance: random.Random, slack: float = 4
) -> Values:
    """Leaves that the opponent may have kept, each weighed by how well it explains their play."""
    play = position.last_turn
    if not isinstance(play, cw.Play) or not 0 < position.rules.rack_size - play.tiles_placed <= 3:
        return {"": 1}  # a longer leave has too many possibilities for a small sample
    before = deal(position, chance)._replace(grid=grid_of(play.board))
    size = position.rules.rack_size - play.tiles_placed
    drawn = Counter(in_order(chance.sample(position.unseen_tiles, size)) for _ in range(100))
    return {
        leave: count * (math.exp(-regret(before, play, leave, leaves) / slack) + 0.01)  # a slip
        for leave, count in drawn.items()
    }


def deal_holding(position: cw.Position, chance: random.Random, leave: str) -> State:
    """A deal in which the opponent's rack has this leave in it."""
    hidden = list((Counter(position.unseen_tiles) - Counter(leave)).elements())
    chance.shuffle(hidden)
    bag, drawn = "".join(hidden[: position.bag_size]), hidden[position.bag_size :]
    return deal(position, chance)._replace(other_rack=in_order([*leave, *drawn]), bag=bag)


# Lesson 15: the tournament


# The version from lesson 15.
def strategy(position: cw.Position) -> cw.Play | cw.Exchange | str:
    """The move that this file makes in a match or a tournament."""
    rules, chance = position.rules, random.Random(position.rack + "".join(position.board.rows))
    state, leaves = deal(position, chance), learned(rules, "leaves")

    def outcome(dealt: State, move: Move) -> float:
        return win_chance(*rollout(dealt, move, leaves))

    if len(position.scores) > 2:  # looking ahead needs one opponent
        move = best_by_equity(state, leaves)[0]
    elif not state.bag:
        move = endgame_move(state, 5000)
    else:
        moves = candidates(state, leaves, 16, 10 if len(state.bag) > 14 else 30)
        moves = with_board(state, moves, learned(rules, "board"))
        move, unseen = max(moves, key=moves.__getitem__), len(state.bag) + rules.rack_size
        # Think longest where a point is worth most: in a close game, and near its end.
        lead = state.lead + moves[move] - ON_TURN
        point = win_chance(lead + 1, unseen) - win_chance(lead, unseen)
        budget = min(800, int(5_000_000 * point**2))
        if len(moves) > 1 and budget >= 100:
            likely = likely_leaves(position, leaves, chance)
            kept = chance.choices(list(likely), list(likely.values()), k=budget)
            deals = (deal_holding(position, chance, leave) for leave in kept)
            # My first guess counts for as many deals as there are tiles in the bag.
            starts = {each: len(state.bag) * point * worth for each, worth in moves.items()}
            move = race(starts, deals, budget, outcome)
    return as_played(move, state.grid, state.rack, position.board)


def main(seed: int) -> None:
    """Play a game of this player against itself, and print it."""
    game = cw.play_game([strategy, strategy], seed=seed)
    for turn in game.turns:
        print(f"Player {turn.player + 1}: {turn.move}", turn.score)
    print(f"Final scores with seed {seed}: {game.scores[0]} to {game.scores[1]}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
