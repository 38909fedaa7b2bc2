"""Solving an endgame: alpha-beta over both racks, deepened until its value is proved.

Two passes in a row end the search. That gives the same value as the rules' longer limit: a
player who would rather play than pass on a later turn could as well have played on the first.
"""

from crossword.engine.compiling import entry_point, kernel, wide
from crossword.engine.endgame import moves, state
from crossword.engine.endgame.state import INFINITE, PROVED, UNKNOWN, Endgame, Node, Option
from crossword.engine.interface import Numbers
from crossword.engine.lexicon.words import ALL_LETTERS, IS_WORD, Words, follow
from crossword.engine.plays.searches import SearchTable
from crossword.engine.table.board import SQUARES, Board, Square, start_of
from crossword.engine.table.packed import Packed, first_tile, letter_of, other_tiles, score_of
from crossword.engine.table.placing import load_board, make_play, take_back


@entry_point
def search_root(
    words: Words, table: SearchTable, game: Endgame, board: Numbers, at: Numbers
) -> int:
    """Search from a board. `at` has a node's first six fields, the depth, alpha and beta."""
    load_board(words, table.board, board, ALL_LETTERS)
    key = game.racks_key
    for square in range(SQUARES):
        if table.board.tile[square] and square < table.board.twin[square]:
            key ^= tile_key(table.board, square, table.board.tile[square])
    root = Node(at[0], at[1], at[2], at[3], at[4], at[5], key, wide(0), wide(0))
    return search(words, table, game, root, at[6], at[7], at[8])


@kernel
def search(
    words: Words, table: SearchTable, game: Endgame, node: Node, depth: int, alpha: int, beta: int
) -> int:
    """The node's value if it lies between `alpha` and `beta`, and otherwise a bound beyond them."""
    game.nodes += 1
    game.stopped |= game.nodes > game.node_limit
    key, guesses = state.key_of(node), game.guesses
    if node.ply:
        value = going_out_again(words, table, game, node, beta)
        value = state.recall(game, key, depth, alpha, beta) if value == UNKNOWN else value
        if value != UNKNOWN:
            return value

    end, entry = moves.list_moves(words, table, game, node), state.entry_for(game, key)
    moves.rate_moves(game, node, end)
    moves.favour_moves(game, node, end, beta, entry, entry.key == key)
    best, best_move = -INFINITE, game.moves[node.first]
    for index in range(node.first, end):
        move, earlier_guesses = moves.next_move(game, node, index, end), game.guesses - guesses
        value = value_at_once(game, node, move, depth)
        if value == UNKNOWN:
            child, score = node_after(table.board, game, node, move, end), score_of(move.head)
            filled = make_play(words, table.board, move.head, move.tiles)
            # After the first move, ask only whether this one is any better. Mostly it is not.
            floor = max(alpha, best)
            for ceiling in (beta if index == node.first else floor + 1, beta):
                low, high = score - ceiling, score - floor
                value = score - search(words, table, game, child, depth - 1, low, high)
                if game.stopped or not ceiling <= value < beta:
                    break
            take_back(words, table.board, move.head, filled)
        if game.stopped:
            return best
        if value > best:
            best, best_move = value, move
            if node.ply == 0:
                game.best.head, game.best.tiles = move.head, move.tiles
        if value >= beta:
            game.guesses -= earlier_guesses  # one refutation is a proof, whatever came before it
            moves.add_killer(game, node.ply, move)
            break

    lower, upper = best if best > alpha else -INFINITE, best if best < beta else INFINITE
    state.remember(game, key, PROVED if game.guesses == guesses else depth, lower, upper, best_move)
    return best


@kernel
def value_at_once(game: Endgame, node: Node, move: Option, depth: int) -> int:
    """A move's value if it ends the game, a guess if the search stops here, or else UNKNOWN."""
    their_points = game.sides[1 - node.player].points[node.theirs]
    if move.kept == 0:
        return score_of(move.head) + 2 * their_points
    if not move.tiles and node.passes == 1:
        return their_points - game.sides[node.player].points[node.mine]
    if depth > 1:
        return UNKNOWN
    game.guesses += 1
    return score_of(move.head) + game.outlook[move.kept]


@kernel
def node_after(board: Board, game: Endgame, node: Node, move: Option, first: int) -> Node:
    """Where a move leads. Call this before making it."""
    key, square, tiles = node.board_key, start_of(board, move.head) - 1, move.tiles
    while tiles:
        square = board.next_empty[square]
        key, tiles = key ^ tile_key(board, square, first_tile(tiles)), other_tiles(tiles)
    mine, theirs = node.my_score + score_of(move.head), node.their_score
    if mine > 0:
        mine = theirs = state.SCORED
    allowed = game.passes_allowed if mine or theirs else state.PASSES_THAT_END_A_SEARCH
    passes, ply = allowed if move.tiles else node.passes - 1, node.ply + 1
    return Node(1 - node.player, node.theirs, move.kept, passes, theirs, mine, key, ply, first)


@kernel
def tile_key(board: Board, square: Square, tile: int) -> int:
    """A number for a tile on a square, in either copy. A board's key is the XOR of them all."""
    return state.hashed((min(square, board.twin[square]) << 8) | tile)


@kernel
def going_out_again(words: Words, table: SearchTable, game: Endgame, node: Node, beta: int) -> int:
    """The value of going out as a sibling did, if that reaches `beta`; or UNKNOWN.

    Most nodes end here, with no need to list their moves.
    """
    bonus = 2 * game.sides[1 - node.player].points[node.theirs]
    for index in range(state.KILLERS):
        play = game.out_plays[node.ply, index]
        if play.tiles and moves.after_playing(game.sides[node.player], node.mine, play.tiles) == 0:
            value = score_here(words, table, play) + bonus
            if value >= beta:
                return value
    return UNKNOWN


@kernel
def score_here(words: Words, table: SearchTable, play: Packed) -> int:
    """What a play from a similar board scores on this one, or UNKNOWN if it is not legal here."""
    board, square, tiles = table.board, start_of(table.board, play.head), play.tiles
    node, main, times, cross, placed, touches = words.dawg, 0, 1, 0, 0, False
    if board.tile[square - 1]:
        return UNKNOWN
    while node and (tiles or board.tile[square]):
        tile = wide(board.tile[square])
        touches |= tile != 0 or board.cross_times[square] != 0
        if tile:
            main += board.tile_points[tile]
        else:
            tile, tiles, placed = first_tile(tiles), other_tiles(tiles), placed + 1
            points, times = board.tile_points[tile], times * board.word_premium[square]
            main += points * board.letter_premium[square]
            cross += points * board.cross_times[square] + board.cross_points[square]
        node = follow(words, node, board.allowed[square] & (1 << letter_of(tile)))
        square += 1
    bingo = table.rules.bingo * (placed == table.rules.rack_size)
    return main * times + cross + bingo if touches and node & IS_WORD else UNKNOWN
