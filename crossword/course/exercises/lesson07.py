"""Lesson 7: word graphs."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from random import Random
from string import ascii_uppercase
from time import process_time
from types import FrameType
from typing import Any

import crossword as cw
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function, Lesson
from crossword.course.exercises import material, small_game
from crossword.course.figures.graph_contents import (
    as_dictionaries,
    count_nodes,
    endings_of,
    node_after,
    words_in,
)
from crossword.course.figures.graphs import draw_graph
from crossword.course.finished import player
from crossword.course.finished.player import Node, make_dawg
from crossword.course.reference import (
    above_and_below,
    find_anchors,
    left_parts,
    play_points,
    take,
    tiles_for,
)
from crossword.course.spying import spying
from crossword.display.picture import Picture
from crossword.errors import plural
from crossword.steps.row import Row

lesson = Lesson(7)

_MOST_DRAWN, _LONG_LIST = 9, 2000  # words
_MOST_NAMED = 6  # plays
_LOOKUPS = tuple(
    f"core.lexicon.Lexicon.{name}." for name in ("is_word", "next_letters", "prefixes")
)


class _Fault(str):
    """What went wrong in a call, in place of its result."""


def _graph_from(make: Function, words: list[str]) -> Node | _Fault:
    """The answer's graph as dictionaries. Its own `items` runs here, where it can be stopped."""
    before = sorted(words)
    root = make(words)
    if sorted(words) != before:
        return _Fault("changed the list of words, which its caller still needs")
    if not hasattr(root, "items"):
        return _Fault(f"returned {describe(root)}, but should return the root, which has items()")
    try:
        return as_dictionaries(root)
    except (AttributeError, TypeError, ValueError) as error:
        return _Fault(f"returned a graph in which a node gives no (letter, child) pairs: {error}")
    except RecursionError:
        return _Fault("returned a graph with a path that goes round in a circle")


def _fault_in_words(root: Node | _Fault, words: list[str]) -> str:
    if isinstance(root, _Fault):
        return root
    wanted = set(words)
    held = set(islice(words_in(root), len(wanted) + _MOST_DRAWN))
    if held - wanted:
        return f"returned a graph with words that the list lacks: {describe(sorted(held - wanted))}"
    if wanted - held:
        lost = describe(sorted(wanted - held))
        return f'returned a graph that lacks {lost}\nEach word needs a path, with "$" at its end.'
    return ""


def _judge_trie(root: Node | _Fault, words: list[str]) -> str:
    if (fault := _fault_in_words(root, words)) or count_nodes(root) == len(endings_of(words)):
        return fault
    said = f"returned the right words in {plural(count_nodes(root), 'node')}"
    return f"{said}, but a trie has {len(endings_of(words))}: the root, and one for each prefix"


def _judge_dawg(root: Node | _Fault, words: list[str]) -> str:
    """Any graph will do that has the same words and the fewest nodes."""
    if (fault := _fault_in_words(root, words)) or isinstance(root, _Fault):
        return fault
    endings = endings_of(words)
    fewest = len(set(map(frozenset, endings.values())))
    if (nodes := count_nodes(root)) == fewest:
        return ""
    said = f"returned the right words in {plural(nodes, 'node')}, but {fewest} are enough."
    firsts: dict[frozenset[str], str] = {}
    for prefix in sorted(endings, key=len, reverse=True):
        first = firsts.setdefault(frozenset(endings[prefix]), prefix)
        if node_after(root, first) is not node_after(root, prefix):
            said += f"\nThe nodes after {first!r} and after {prefix!r} have the same endings, "
            return said + "so they should be the very same object."
    return said


def _drawn(make: Function, words: list[str]) -> Picture | None:
    return draw_graph(make(words), "A right answer") if 0 < len(words) <= _MOST_DRAWN else None


def _lists(*texts: str) -> list[Case]:
    """The words may come in any order, may repeat, and may have any letters."""
    return [(text.split(),) for text in (*texts, "AT IT AT", "ДА ДАР ЁЖ УЖ", "A>T TA", "")]


def _long_list() -> list[str]:
    """Words with so little in common that their DAWG is a quarter the size of a lexicon's."""
    chance = Random(7)
    return ["".join(chance.choices(ascii_uppercase, k=12)) for _ in range(_LONG_LIST)]


def _seconds(make: Function, lists: list[list[str]]) -> float:
    """CPU time, without the collector's pauses, which depend on all else that is in memory."""
    was_on, start = gc.isenabled(), process_time()
    gc.disable()
    try:
        for words in lists:
            make(words)
    finally:
        if was_on:
            gc.enable()
    return process_time() - start


def _graph_in_time(make: Function, words: list[str]) -> Node | _Fault:
    """The graph, unless the time for each word grows with the list: a lexicon would take minutes.

    Counting lines would miss that, since `node in nodes` is one line however long the list is.
    """
    start, root = process_time(), _graph_from(make, words)
    if len(words) == _LONG_LIST and process_time() - start > 0.5:
        pieces = [words[first::16] for first in range(16)]
        if _seconds(make, [list(words)]) > 3 * _seconds(make, pieces):
            return _Fault(
                "takes far longer for each word as the list grows, so a lexicon would take minutes"
                "\nDoes it go through all the nodes so far? Look each one up in a dictionary."
            )
    return root


def _replaces_branches(words: list[str]) -> Node:
    return {letter: child for word in words for letter, child in player.make_trie([word]).items()}


lesson.part(
    player.make_trie,
    cases=lambda: _lists("AT", "AN AT", "AT ATE", "ATE AT", "AT IT", "NOON NO ON"),
    generate=lambda draw: (material.words(draw),),
    mistake=_replaces_branches,
    run=_graph_from,
    judge=_judge_trie,
    picture=partial(_drawn, player.make_trie),
)


def _dawg_cases() -> list[Case]:
    lists = _lists(
        "AT",
        "AT IT",
        "AT ATE ITS",
        "AT ATE ITE",  # two nodes differ only in "$"
        "AN AT IT IN",  # two nodes have their letters in different orders
        "AT ATE ITE IT",
        "BAT BATS CAT",
        "BAT BATH BATS CAT CATS COT COTS CUT CUTS",
        "RING RINGS RINGING SING SINGS SINGING STRING",
    )
    return [*lists, (_long_list(),)]


def _words_that_rhyme(draw: Draw) -> Case:
    """Words in any order, where different beginnings often have the same endings."""
    starts = "ATES"[: draw.number(1, 3)]
    endings = draw.some(lambda: draw.text("TES", 0, 2), 1, 3)
    words = draw.some(lambda: draw.one_of(starts) + draw.one_of(endings), 1, 7)
    return (list(dict.fromkeys(words + material.words(draw, 0, 2))),)


def _merges_by_letters_alone(words: list[str]) -> Node:
    known: dict[frozenset[str], Node] = {}

    def merged(old: Node) -> Node:
        node = {letter: letter == "$" or merged(child) for letter, child in old.items()}
        return known.setdefault(frozenset(node), node)

    return merged(player.make_trie(words))


lesson.part(
    make_dawg,
    cases=_dawg_cases,
    generate=_words_that_rhyme,
    mistake=_merges_by_letters_alone,
    run=_graph_in_time,
    judge=_judge_dawg,
    picture=partial(_drawn, make_dawg),
)


@lesson.given
@cache
def word_graph(rules: cw.Rules) -> Node:
    """The graph of a game's words. It takes a few seconds, so it is made once."""
    return make_dawg(sorted(rules.lexicon.words))


def graph_plays(board: cw.Board, rack: str) -> list[cw.Play]:
    """Every play on the board, each once."""
    root, nodes, prefixes = word_graph(board.rules), {}, {}

    def follow(node: Node, tiles: str) -> Node:
        for letter in tiles.upper():
            node = dict(node.items()).get(letter, {})
        return node

    def note_prefixes(node: Node, start: str, rack: str) -> None:
        nodes[start], prefixes[start] = node, rack
        for letter, child in node.items():
            if letter != "$":
                for tile in tiles_for(letter, rack):
                    note_prefixes(child, start + tile, take(rack, tile))

    def cross_check(above: str, below: str) -> str:
        if not above and not below:
            return board.rules.alphabet.letters
        edges = [edge for edge in follow(root, above).items() if edge[0] != "$"]
        return "".join(x for x, child in edges if "$" in dict(follow(child, below).items()))

    def extend(row: Row, anchor: int, at: int, node: Node, word: str, rack: str) -> Iterator[str]:
        while tile := row.tile(at):
            at, node, word = at + 1, follow(node, tile), word + tile
        for letter, child in node.items():
            if letter == "$":
                if at > anchor:
                    yield word
            elif (letter in rack or "?" in rack) and row.allows(at, letter):
                for tile in tiles_for(letter, rack):
                    yield from extend(row, anchor, at + 1, child, word + tile, take(rack, tile))

    def in_lines(lines: tuple[str, ...]) -> Iterator[tuple[int, int, str]]:
        anchors = find_anchors(lines)
        for r, line in enumerate(lines):
            columns = [c for c in range(len(line)) if (r, c) in anchors]
            checks = {c + 1: cross_check(*above_and_below(lines, r, c)) for c in columns}
            row = Row(f"|{line}|", checks)
            for anchor in checks:
                for left, rest in left_parts(row, anchor, rack, prefixes).items():
                    node = nodes.get(left) or follow(root, left)
                    for word in extend(row, anchor, anchor, node, left, rest):
                        yield r, anchor - len(left) - 1, word

    note_prefixes(root, "", rack)
    across = [cw.Play(board, (r, c), False, word) for r, c, word in in_lines(board.rows)]
    down = [cw.Play(board, (r, c), True, word) for c, r, word in in_lines(board.columns)]
    single_tiles = [play.placed for play in across if play.tiles_placed == 1]
    return across + [play for play in down if play.placed not in single_tiles]


@cache
def _positions() -> list[cw.Position]:
    """Blanks, long racks and runs that start no word, which the small game seldom has."""
    words = "at ate bat bath be beat beats bet cab cat eat he tab tea the"
    empty = cw.Board(cw.Rules.load(words=cw.Lexicon(words.split())))
    beat = empty.place("8H BEAT")
    return [
        cw.Position(*each)
        for each in [
            (empty, "AT"),
            (beat, "S"),
            (beat, "Q"),
            (beat, "?"),
            (empty.place("8H bEaT"), "AHST"),
            (beat.place("J7 CAB"), "AEHT"),
            (empty.place("8H XZ").place("A1 AT").place("15M HE"), "ABET"),
            (empty.place("H6 BE").place("H9 TS"), "AT"),
            (beat, "T??"),
            (empty, "ABEHSTT"),
        ]
    ]


def _with_one_graph(search: Function, *case: Any) -> Any:
    """The result of a search. On one small case, a second call must not build the graph again."""
    called = set()

    def note(frame: FrameType, event: str, _: Any) -> None:
        called.add(frame.f_code.co_name)

    result = search(*case)
    result = list(result) if isinstance(result, Iterator) else result
    if case[0] in (_positions()[0], _positions()[0].board):
        with spying(note):
            again = search(*case)
            list(again if isinstance(again, Iterator) else ())
    if called & {"make_trie", "make_dawg"}:
        return _Fault("builds a graph on every call, which takes seconds: use word_graph(rules)")
    return result


def _as_listed(play: cw.Play, plays: list[cw.Play]) -> cw.Play:
    """The play as this list has it. A single tile that makes two words has two names."""
    singles = (each for each in plays if each.tiles_placed == 1)
    return next((each for each in singles if play in reference.cross_plays(each)), play)


def _judge_plays(plays: Any, board: cw.Board, rack: str) -> str:
    if isinstance(plays, _Fault):
        return plays
    if plays is None:
        return "returned None. Is a return statement missing?"
    if not isinstance(plays, list | tuple | set) or not all(isinstance(p, cw.Play) for p in plays):
        return f"returned {describe(plays)}\nbut should return a list of cw.Play."
    wanted = reference.find_plays(board, rack, board.rules.lexicon)
    legal = set(wanted)
    counts = Counter(play if play in legal else _as_listed(play, wanted) for play in plays)
    if extra := [play for play in counts if play not in legal]:
        return f"returned plays that this rack can't make here: {_named(extra)}"
    if missing := [play for play in wanted if play not in counts]:
        said = f"found {len(counts)} of {plural(len(wanted), 'play')}, and missed {_named(missing)}"
        if all(map(_touches_a_blank, missing)):
            said += "\nEach meets a blank on the board, which is in lower case. The edges are not."
        return said
    if twice := [play for play in counts if counts[play] > 1]:
        said = f"returned these more than once: {_named(twice)}"
        if any(play.tiles_placed == 1 and reference.cross_plays(play) for play in twice):
            said += "\nA single tile that makes two words is one play. List it across or down."
        return said
    return ""


def _touches_a_blank(play: cw.Play) -> bool:
    squares = (square for word in (play, *reference.cross_plays(play)) for square in word.squares)
    return any(play.board.tiles.get(square, "").islower() for square in squares)


def _named(plays: list[cw.Play]) -> str:
    names = sorted(f"{play.coordinate} {play.tiles}" for play in plays)
    return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


def _board_and_rack(position: cw.Position) -> Case:
    return position.board, position.rack


lesson.part(
    graph_plays,
    cases=lambda: map(_board_and_rack, _positions()),
    generate=lambda draw: _board_and_rack(small_game.position(draw)),
    count=40,
    mistake=lambda board, rack: [play for play in graph_plays(board, rack) if not play.down],
    run=_with_one_graph,
    judge=_judge_plays,
    forbidden=_LOOKUPS,
)


def top_move(position: cw.Position) -> cw.Play | str:
    """The play with the most points, or "pass" if there is no play."""
    return max(graph_plays(position.board, position.rack), key=play_points, default="pass")


def _judge_top_move(move: object, position: cw.Position) -> str:
    if isinstance(move, _Fault):
        return move
    plays = reference.find_plays(position.board, position.rack, position.rules.lexicon)
    move = _as_listed(move, plays) if isinstance(move, cw.Play) else move
    return material.fault_in_choice(move, plays, "pass")


lesson.part(
    top_move,
    cases=lambda: [(position,) for position in _positions()],
    generate=lambda draw: (small_game.position(draw),),
    count=20,
    mistake=lambda position: next(iter(graph_plays(position.board, position.rack)), "pass"),
    run=_with_one_graph,
    judge=_judge_top_move,
    forbidden=_LOOKUPS,
)
