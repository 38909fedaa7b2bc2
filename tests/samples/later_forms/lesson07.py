# ruff: noqa: F821
"""Lesson 7, right, but with a class for a node, no trie behind the DAWG, and a plainer search."""

from collections import defaultdict
from string import ascii_uppercase

import crossword as cw


class Place:
    __slots__ = ("edges", "is_end")

    def __init__(self):
        self.edges, self.is_end = {}, False

    def items(self):
        if self.is_end:
            yield "$", None
        yield from self.edges.items()


def make_trie(words):
    root = Place()
    for word in reversed(words):
        place = root
        for letter in word:
            if letter not in place.edges:
                place.edges[letter] = Place()
            place = place.edges[letter]
        place.is_end = True
    return root


def place_for(endings, made):
    if endings not in made:
        place, groups = Place(), defaultdict(set)
        for ending in endings - {""}:
            groups[ending[0]].add(ending[1:])
        place.is_end = "" in endings
        place.edges = {first: place_for(frozenset(rest), made) for first, rest in groups.items()}
        made[endings] = place
    return made[endings]


def make_dawg(words):
    return place_for(frozenset(words), {})


def walk(place, tiles):
    for tile in tiles:
        place = place and dict(place.items()).get(tile.upper())
    return place


def ends_here(place):
    return place is not None and any(letter == "$" for letter, _ in place.items())


def grow(line, fits, at, place, word, rack, touched):
    if at < len(line) and line[at] != ".":
        if child := walk(place, line[at]):
            yield from grow(line, fits, at + 1, child, word + line[at], rack, touched)
        return
    if touched and ends_here(place):
        yield word
    for letter, child in place.items() if at < len(line) else ():
        if letter in fits.get(at, ascii_uppercase):
            for tile in tiles_for(letter, rack):
                rest, is_in = take(rack, tile), touched or at in fits
                yield from grow(line, fits, at + 1, child, word + tile, rest, is_in)


def starts_and_words(lines, rack, root):
    fits = defaultdict(dict)
    for r, c in find_anchors(lines):
        above, below = above_and_below(lines, r, c)
        fits[r][c] = [
            x
            for x in ascii_uppercase
            if not above + below or ends_here(walk(root, above + x + below))
        ]
    for r in fits:
        for c in range(max(fits[r]) + 1):
            if c == 0 or lines[r][c - 1] == ".":
                for word in grow(lines[r], fits[r], c, root, "", rack, False):
                    yield r, c, word


def graph_plays(board, rack):
    root, plays = word_graph(board.rules), {}
    for down, lines in [(False, board.rows), (True, board.columns)]:
        for r, c, word in starts_and_words(lines, rack, root):
            play = cw.Play(board, (c, r) if down else (r, c), down, word)
            plays.setdefault(frozenset(play.placed.items()), play)
    return list(plays.values())


def top_move(position):
    ranked = sorted(graph_plays(position.board, position.rack), key=play_points)
    return ranked[-1] if ranked else "pass"
