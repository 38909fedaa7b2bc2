"""The moves in an endgame, and the order to try them in. Alpha-beta lives by that order."""

from crossword.engine.compiling import count_bits, kernel, members, unsigned
from crossword.engine.endgame import state
from crossword.engine.endgame.state import INFINITE, Endgame, Entry, Node, Option, Side
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.searches import SearchTable, search_all
from crossword.engine.table import packed
from crossword.engine.table.packed import NO_PLAY, WHERE, Packed, Tiles, score_of
from crossword.engine.table.rack import Subrack, pick_up
from crossword.engine.table.table import MAX_STORED_PLAYS

AHEAD = 1 << 32  # more than any promise
SORTED_MOVES = 24  # past these, a search will try them all anyway


@kernel
def list_moves(words: Words, table: SearchTable, game: Endgame, node: Node) -> int:
    """Put every play, and a pass, in `game.moves` from `node.first` on. Returns where they end."""
    side, found = game.sides[node.player], table.found
    pick_up(table.rack, side.tiles, node.mine)
    found.wanted = found.skipped = 0
    search_all(words, table, words.gaddag != 0)
    count = min(found.count, MAX_STORED_PLAYS, max(0, state.MAX_MOVES - 64 - node.first))
    game.guesses += count < found.count  # with some plays left out, nothing is proved
    for index in range(count):
        move, play = game.moves[unsigned(node.first + index)], found.plays[unsigned(index)]
        move.head, move.tiles = play.head, play.tiles
        move.kept = after_playing(side, node.mine, play.tiles)
    last = game.moves[node.first + count]
    last.head, last.tiles, last.kept = NO_PLAY, 0, node.mine
    return node.first + count + 1


@kernel
def after_playing(side: Side, held: Subrack, tiles: Tiles) -> Subrack:
    """What is left of a player's tiles after placing these, or -1 if one is lacking."""
    while tiles:
        wanted, before = packed.from_rack(packed.first_tile(tiles)), held
        for slot in members(held):
            if side.tiles[unsigned(slot)] == wanted:
                held ^= 1 << slot
                break
        if held == before:
            return -1
        tiles = packed.other_tiles(tiles)
    return held


@kernel
def rate_moves(game: Endgame, node: Node, end: int) -> None:
    """Give each move its promise: its value if the opponent did nothing and blocked nothing."""
    side, subrack = game.sides[node.player], node.mine
    while subrack:  # this visits each subset of `node.mine`
        game.top_score[subrack], game.outlook[subrack], subrack = (
            -1,
            INFINITE,
            (subrack - 1) & node.mine,
        )
    game.outlook[0] = 2 * game.sides[1 - node.player].points[node.theirs]
    for index in range(node.first, end - 1):
        move = game.moves[unsigned(index)]
        used = unsigned(node.mine ^ move.kept)
        game.top_score[used] = max(game.top_score[used], score_of(move.head))
    for index in range(node.first, end):
        move = game.moves[unsigned(index)]
        if game.outlook[move.kept] == INFINITE:
            game.outlook[move.kept] = outlook_of(game, side, node.mine, move.kept)
        move.promise = score_of(move.head) + game.outlook[move.kept]


@kernel
def outlook_of(game: Endgame, side: Side, mine: Subrack, kept: Subrack) -> int:
    """A guess at what keeping some tiles is worth, from the best play that each subrack has now.

    That is half the score for playing them all. If there is no such play, it is half the score
    of some of them, less twice the face value of the rest, less 8.
    """
    whole = game.top_score[lowest_slots(side, mine, kept)]
    if whole >= 0:
        return whole // 2
    best, subrack = -2 * side.points[kept], kept
    while subrack:
        score = game.top_score[lowest_slots(side, mine, subrack)]
        if score >= 0:
            best = max(best, score // 2 - 2 * side.points[kept ^ subrack])
        subrack = (subrack - 1) & kept
    return best - 8


@kernel
def lowest_slots(side: Side, mine: Subrack, subrack: Subrack) -> Subrack:
    """The same tiles as `subrack`, nudged into the lower slots of equal tiles in `mine`.

    With three of a tile it may stop short, which only makes a guess worse.
    """
    for _ in range(count_bits(subrack)):
        for slot in members(subrack & ~1):
            if (mine & ~subrack) & (1 << (slot - 1)) and side.tiles[slot - 1] == side.tiles[slot]:
                subrack ^= 0b11 << (slot - 1)
    return subrack


@kernel
def favour_moves(game: Endgame, node: Node, end: int, beta: int, entry: Entry, known: bool) -> None:
    """Put first a play that goes out and is enough, then the entry's best move, then the killer."""
    killer = game.killers[node.ply]
    for index in range(node.first, end):
        move = game.moves[unsigned(index)]
        if move.kept == 0 and move.promise >= beta:
            move.promise += 8 * AHEAD
        elif known and move.tiles == entry.best.tiles:
            move.promise += 4 * AHEAD * starts_alike(move, entry.best)
        elif move.tiles and move.tiles == killer.tiles:
            move.promise += AHEAD * starts_alike(move, killer)


@kernel
def starts_alike(move: Option, other: Packed) -> bool:
    """Do two moves start on one square, and run the same way?"""
    return (move.head & WHERE) == (other.head & WHERE)


@kernel
def next_move(game: Endgame, node: Node, index: int, end: int) -> Option:
    """Swap the most promising of the moves from `index` on into that place, and return it.

    Most searches stop after a move or two, so this is cheaper than sorting them all.
    """
    if index < node.first + SORTED_MOVES:
        best, promise = index, game.moves[index].promise
        for other in range(index + 1, end):
            if game.moves[unsigned(other)].promise > promise:
                best, promise = other, game.moves[unsigned(other)].promise
        game.moves[end] = game.moves[index]  # that place is free
        game.moves[index] = game.moves[best]
        game.moves[best] = game.moves[end]
    return game.moves[index]


@kernel
def add_killer(game: Endgame, ply: int, move: Option) -> None:
    """Note a move that refuted this node, for its siblings to try."""
    killer = game.killers[ply]
    if move.kept == 0:
        for index in range(state.KILLERS - 1, 0, -1):
            game.out_plays[ply, index] = game.out_plays[ply, index - 1]
        killer = game.out_plays[ply, 0]
    killer.head, killer.tiles = move.head, move.tiles
