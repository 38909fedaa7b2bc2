"""Lesson 8, as a reader might answer it: one plain loop from every square that can start a word."""

# ruff: noqa: F821

import numpy as np
from numba import njit


def letters_in(mask):
    digits = bin(mask)[2:][::-1]
    return "".join(chr(64 + bit) for bit in range(1, len(digits)) if digits[bit] == "1")


def graph_arrays(words, codes):
    width = max(code for tile, code in codes.items() if tile.isupper()) + 1
    rows, masks, numbers = [[0] * width], [0], {}

    def number(node):
        if id(node) not in numbers:
            mine = numbers[id(node)] = len(rows)
            rows.append([0] * width)
            masks.append(int("$" in node))
            for letter in sorted(node.keys() - {"$"}, reverse=True):
                rows[mine][codes[letter]] = number(node[letter])
                masks[mine] += 2 ** codes[letter]
        return numbers[id(node)]

    number(make_dawg(words))
    return np.array(rows, np.int32), np.array(masks, np.int64)


def packed_words(tiles, tables):
    found, level = {}, [(ROOT, tuple(range(len(tiles))), 0)]
    while level:
        node, places, word = level.pop(0)
        if tables.masks[node] % 2:
            found[word] = sum(2**place for place in places)
        for place in places:
            rest, blank = tuple(p for p in places if p != place), tiles[place] == BLANK
            for letter in np.flatnonzero(tables.children[node]).tolist():
                if blank or letter == tiles[place]:
                    tile = letter + BLANK * int(blank)
                    level.append((tables.children[node, letter], rest, word * 128 + tile))
    return [(kept, word) for word, kept in found.items()]


@njit
def cross_checks(grid, tables):
    height, width = grid.shape
    checks = np.zeros((height, width), np.int64)
    beside = np.full((height, width), -1)
    for r in range(1, height - 1):
        for c in range(1, width - 1):
            if grid[r, c] != 0:
                continue
            if grid[r - 1, c] == 0 and grid[r + 1, c] == 0:
                checks[r, c] = ANY
                continue
            top = r
            while grid[top - 1, c] != 0:
                top -= 1
            for letter in range(1, tables.children.shape[1]):
                node, i, points = ROOT, top, 0
                while i == r or grid[i, c] != 0:
                    node = tables.children[node, letter if i == r else grid[i, c] & LETTER]
                    points += tables.values[grid[i, c]]
                    i += 1
                beside[r, c] = points
                if tables.masks[node] & 1:
                    checks[r, c] += 1 << letter
    return checks, beside


@njit
def words_from(start, anchor, line, checks, tiles, tables):
    children, masks = tables.children, tables.masks
    found = []
    todo = [(start, ROOT, 2 ** len(tiles) - 1, 0)]
    while len(todo) > 0:
        at, node, kept, placed = todo.pop()
        if line[at] != 0:
            if children[node, line[at] & LETTER] != 0:
                todo.append((at + 1, children[node, line[at] & LETTER], kept, placed))
            continue
        if at > anchor and masks[node] & 1:
            found.append((at, kept, placed))
        allowed, tried = masks[node] & checks[at], 0
        for place in range(len(tiles) - 1, -1, -1):
            tile = tiles[place]
            if not kept & (1 << place) or tried & (1 << (tile & LETTER)):
                continue
            tried |= 1 << (tile & LETTER)
            rest = kept - (1 << place)
            if tile == BLANK:
                for letter in range(1, children.shape[1]):
                    if allowed & (1 << letter):
                        child = children[node, letter]
                        todo.append((at + 1, child, rest, placed * 128 + letter + BLANK))
            elif allowed & (1 << tile):
                todo.append((at + 1, children[node, tile], rest, placed * 128 + tile))
    return found


@njit
def word_points(line, end, tiles, beside, premiums, tables):
    total, multiplier, extra, count = 0, 1, 0, 0
    for square in range(end - 1, 0, -1):
        if line[square] != 0:
            total += tables.values[line[square]]
        elif tiles == 0:
            break
        else:
            points = tables.values[tiles % 128] * premiums[square, 0]
            tiles //= 128
            total += points
            multiplier *= premiums[square, 1]
            count += 1
            if beside[square] != -1:
                extra += (points + beside[square]) * premiums[square, 1]
    if count == tables.rack_size:
        extra += tables.bingo
    return total * multiplier + extra


@njit
def anchor_grid(grid, tables):
    anchors = np.zeros_like(grid)
    for r in range(1, grid.shape[0] - 1):
        for c in range(1, grid.shape[1] - 1):
            if grid[r, c] == 0:
                anchors[r, c] = grid[r - 1, c] + grid[r + 1, c] + grid[r, c - 1] + grid[r, c + 1]
    if not grid.any():
        anchors[tables.centre] = 1
    return anchors


@njit
def grid_moves(grid, tiles, tables):
    moves = [(0, 2 ** len(tiles) - 1, 0, 0, 0, 0)]
    anchors = anchor_grid(grid, tables)
    for down in range(2):
        checks, beside = cross_checks(grid, tables)
        for r in range(1, len(grid) - 1):
            line, premiums = grid[r], tables.premiums[down, r]
            for start in range(1, len(line) - 1):
                anchor = start
                while anchor < len(line) and not anchors[r, anchor]:
                    anchor += 1
                if line[start - 1] or anchor == len(line):
                    continue
                if not line[start] and anchor - start >= len(tiles):
                    continue
                for end, kept, placed in words_from(start, anchor, line, checks[r], tiles, tables):
                    if not down and placed < 128 and beside[r, anchor] >= 0:
                        continue  # a single tile that makes two words is listed down
                    points = word_points(line, end, placed, beside[r], premiums, tables)
                    moves.append((points, kept, down, r, end, placed))
        grid, anchors = grid.T.copy(), anchors.T.copy()
    return np.array(moves)


def top_move(position):
    grid = grid_of(position.board)
    moves = all_moves(grid, position.rack_tiles, position.rules)
    if len(moves) == 1:
        return "pass"
    last_best = np.flatnonzero(moves[:, 0] == moves[:, 0].max())[-1]
    return as_played(Move(*moves[last_best]), grid, position.rack_tiles, position.board)
