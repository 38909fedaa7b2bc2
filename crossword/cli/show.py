"""`crossword show`: a whole game, one turn of it, or a position."""

from argparse import Namespace

from crossword.cli.inputs import game_or_position_from, turn_index
from crossword.cli.outputs import check_outputs, require_suffix
from crossword.cli.terminal import print_board, print_columns, print_json, printable
from crossword.core.position import Position
from crossword.errors import CrosswordError, plural
from crossword.files import replacing
from crossword.formats.cgp import to_cgp
from crossword.formats.svg import picture_of
from crossword.game.events import Turn, points_of, turn_numbers
from crossword.game.game import SHEET_HEADINGS, Game, sheet_rows


def show(options: Namespace) -> None:
    """Print a recorded game, or the position at one of its turns. Save either as a picture."""
    require_suffix("--svg", options.svg, ".svg")
    check_outputs(options, options.svg)
    game = game_or_position_from(options)
    if isinstance(game, Position):
        _show_position(game, options)
    elif options.turn is None:
        _show_game(game, options)
    else:
        _show_turn(game, turn_index(game, options.turn), options)


def _show_position(position: Position, options: Namespace) -> None:
    if options.turn is not None:
        raise CrosswordError("--turn is for a game, and this is one position")
    _save(position, [], options)
    if options.json:
        print_json({"cgp": to_cgp(position)})
    else:
        print_board(position.board)
        print(f"\n{printable(to_cgp(position))}")


def _show_turn(game: Game, index: int, options: Namespace) -> None:
    turn = game.turns[index]
    _save(turn.position, _names_from(game, turn.player), options)
    if options.json:
        facts = {"turn": index + 1, "player": turn.player, "rack": turn.rack, "move": str(turn)}
        print_json(facts | {"points": points_of(turn), "cgp": to_cgp(turn.position)})
    else:
        print_position(game, index)


def print_position(game: Game, index: int) -> None:
    """Print what a player saw at one turn, and the move that they made."""
    turn = game.turns[index]
    position, names = turn.position, _names_from(game, turn.player)
    print_board(position.board)
    scores = ", ".join(map("{} {}".format, names, position.scores))
    holding = f", holding {turn.rack}," if turn.rack else ""
    print(f"\n{printable(to_cgp(position))}\n")
    print(printable(f"Turn {index + 1}: {scores}; {plural(position.bag_size, 'tile')} in the bag"))
    print(printable(f"{names[0]}{holding} played {turn} for {points_of(turn)}"))


def _show_game(game: Game, options: Namespace) -> None:
    _save(game.position, _names_from(game, game.player), options)
    if options.json:
        events = [
            {
                "player": event.player,
                "rack": event.rack if isinstance(event, Turn) else "",
                "event": str(event),
                "points": points_of(event),
                "scores": event.scores,
                "note": event.note,
            }
            for event in game.events
        ]
        print_json(
            {"players": game.names, "scores": game.scores, "over": game.over, "events": events}
        )
        return
    rows = zip(turn_numbers(game.events), sheet_rows(game), strict=True)
    print_columns(SHEET_HEADINGS, [(number, *row[1:]) for number, row in rows])
    print()
    print_board(game.board)
    scores = ", ".join(map("{} {}".format, game.names, game.scores))
    print(f"\n{'Final score' if game.over else 'Unfinished'}: {printable(scores)}")


def _names_from(game: Game, player: int) -> list[str]:
    return [*game.names[player:], *game.names[:player]]


def _save(position: Position, names: list[str], options: Namespace) -> None:
    if options.svg:
        with replacing(options.svg) as file:
            file.write(picture_of(position, names=names).encode())
