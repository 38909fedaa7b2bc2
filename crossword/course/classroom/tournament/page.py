"""The page to show in class: the standings, and replays that need no script."""

import math
from collections.abc import Callable, Iterator, Mapping
from html import escape

from crossword.core.moves import Play
from crossword.core.rules import Rules
from crossword.course.classroom.documents import page
from crossword.course.classroom.tournament.games import Record
from crossword.course.classroom.tournament.own_code import described
from crossword.course.classroom.tournament.ranking import FINAL, HEADINGS, Place, Results
from crossword.display import palette
from crossword.errors import plural
from crossword.game.game import Game

Naming = Callable[[str], str]  # gives a player's name as the page shows it, ready for HTML

_LEADERS = 4  # the players whose games may be replayed
_STYLE = f"""
body {{ max-width: 62em; font-size: 20px }}
.wide {{ overflow-x: auto }}
.list {{ border-collapse: collapse; width: 100% }}
.list th {{ background: {palette.FRAME}; color: {palette.FRAME_TEXT} }}
.list th, .list td {{ padding: .25em .5em; text-align: right; white-space: nowrap }}
.list tr > :nth-child(2) {{ text-align: left; white-space: normal; min-width: 5em }}
.list tr:nth-child(odd) {{ background: {palette.PAPER} }}
small {{ display: block; color: {palette.MUTED} }}
.scale {{ position: relative; min-width: 8em; height: .8em; background: {palette.RULE} }}
.scale div {{ position: absolute; height: 100%; background: {palette.SERIES[0]} }}
.scale .rate {{ width: 3px; margin: -.2em 0 0 -1px; height: 1.2em; background: {palette.INK} }}
.replays {{ display: flex; flex-wrap: wrap; gap: 0 2em; align-items: start }}
.replay {{ width: 471px; max-width: 100%; font-size: 17px }}
.turns {{ display: flex; flex-wrap: wrap }}
.turns > input {{ flex: 1 1 0; min-width: 0; margin: .5em 0; accent-color: {palette.FRAME} }}
.turn {{ display: none; order: 1; width: 100% }}
input:checked + .turn {{ display: block }}
.turn nav {{ display: flex; gap: .4em; margin-bottom: .4em }}
.turn label {{ flex: 1; padding: .55em 0; text-align: center; border-radius: 4px; cursor: pointer;
  user-select: none; background: {palette.FRAME}; color: {palette.FRAME_TEXT} }}
.turn p {{ margin: .3em 0 }}
@media (max-width: 900px) {{ body {{ font-size: 15px }} .scale {{ min-width: 4em }} }}
@media (max-width: 640px) {{
  .list th, .list td {{ padding: .25em }}
  .list tr > :is(:nth-child(4), :nth-child(5), :nth-child(n + 8)) {{ display: none }} }}
"""


def ranking_page(results: Results, rules: Rules, aliases: Mapping[str, str]) -> bytes:
    """The standings in large type. With `aliases` it has no name, and nothing that leads to one."""

    def shown(name: str) -> str:
        return escape(aliases.get(name, name))

    parts = [
        "<p>Luck has a large part in this game. <b>Could be</b> gives the places that a player may "
        "truly deserve, 95 times in 100, and <b>Best?</b> is its chance of being the strongest. "
        "Players whose places overlap can't be told apart.</p>"
    ]
    for title, about, places in stages(results, lambda name: aliases.get(name, name)):
        table = _table(places, results, shown)
        parts.append(f"<h2>{title}</h2><p>{escape(about)}</p>{table}")
    if results.absent:
        parts.append(f"<h2>Not ranked</h2><ul>{''.join(sorted(_absent(results, shown)))}</ul>")
    games = enumerate(_best_games(results).items())
    if replays := [_replay(f"g{n}", title, game, rules, shown) for n, (game, title) in games]:
        parts.append(f'<h2>Replays</h2><div class="replays">{"".join(replays)}</div>')
    if results.clock < math.inf:
        parts.append(f"<p>Each entrant had {results.clock:g} s of CPU time for a game.</p>")
    if not aliases:  # the seed and a list of the class would give the key
        parts.append(f"<p>To play the same games again: <code>{results.repeat}</code></p>")
    return page("Class tournament", "\n".join(parts), _STYLE)


def stages(results: Results, shown: Naming = str) -> Iterator[tuple[str, str, list[Place]]]:
    """The title of each table, what its players played, and its rows."""
    others, plan = " and ".join(map(shown, results.fixed)), results.plan
    if plan is None:
        games = plural(next(iter(results.standings.matches.values())).games, "game")
        yield "Standings", f"Each played {games} against {others or 'each other'}.", results.places
        return
    if finalists := [place for place in results.places if place.stage == FINAL]:
        about = f"The best qualifiers played {plan.final} games against each other."
        yield "The final", about, finalists
    if rest := results.places[len(finalists) :]:
        about = f"Everyone played the same {plan.qualifying} deals against {others}."
        yield "The qualifying round", about, rest


def _table(places: list[Place], results: Results, shown: Naming) -> str:
    """The rows, with each interval drawn on a scale from 0 to 100%."""
    headings = [*HEADINGS[:4], "0 to 100%", *HEADINGS[4:]]
    rows = ["".join(f"<th>{heading}</th>" for heading in headings)]
    for place in sorted(places, key=lambda place: (place.rank, shown(place.name))):
        cells = [escape(str(cell)) for cell in place.cells()]
        uses = described(results.uses.get(place.name, {}), briefly=True)
        cells[1] = shown(place.name) + (f"<small>{escape(uses)}</small>" if uses else "")
        bar = f'<div style="left:{place.low:.1%};width:{place.high - place.low:.1%}"></div>'
        tick = f'<div class="rate" style="left:{place.win_rate:.1%}"></div>'
        cells.insert(4, f'<div class="scale">{bar}{tick}</div>')
        rows.append("".join(f"<td>{cell}</td>" for cell in cells))
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="wide"><table class="list">{body}</table></div>'


def _absent(results: Results, shown: Naming) -> Iterator[str]:
    """An error's own words are left to the CSV, since they may have a name in them."""
    for each in results.absent:
        why = f"is barred: it {escape(described(each.uses, briefly=True))}"
        yield f"<li>{shown(each.name)} {why if each.uses else 'could not play'}.</li>"


def _best_games(results: Results) -> dict[Record, str]:
    """Up to three whole games of the leaders, between two of them if they met, with titles."""
    leaders, winner = {place.name for place in results.places[:_LEADERS]}, results.places[0].name
    whole = [each for each in results.records if not each.forfeiter and max(each.scores) > 0]
    games = [each for each in whole if leaders.issuperset(each.names)]
    games = games or [each for each in whole if not leaders.isdisjoint(each.names)]
    best: dict[Record, str] = {}
    if wins := [each for each in games if winner in each.names and each.spread(winner) > 0]:
        best[max(wins, key=lambda game: max(game.scores))] = "The winner's best game"
    if games:
        closest = min(games, key=lambda game: (abs(game.spread(game.names[0])), -sum(game.scores)))
        best.setdefault(closest, "The closest game")
        best.setdefault(max(games, key=lambda game: sum(game.scores)), "The most points")
    return best


def _replay(key: str, title: str, record: Record, rules: Rules, shown: Naming) -> str:
    """A radio button for each turn shows its board. So the arrow keys step through them, too."""
    names = [shown(name) for name in record.names]
    frames, turns = list(_frames(record.replayed(rules), names)), []
    last = len(frames) - 1
    for number, frame in enumerate(frames):
        steps = {"Start": 0, "Back": max(number - 1, 0), "Next": min(number + 1, last), "End": last}
        labels = "".join(f'<label for="{key}-{to}">{text}</label>' for text, to in steps.items())
        turns.append(
            f'<input type="radio" name="{key}" id="{key}-{number}" aria-label="Step {number + 1}"'
            f'{" checked" * (number == 0)}><div class="turn"><nav>{labels}</nav>{frame}</div>'
        )
    result = f"{names[0]}: {record.scores[0]}, {names[1]}: {record.scores[1]}"
    return (
        f'<section class="replay"><h3>{title}</h3><p>{result}</p>'
        f'<div class="turns">{"".join(turns)}</div></section>'
    )


def _frames(game: Game, names: list[str]) -> Iterator[str]:
    def score(scores: tuple[int, ...]) -> str:
        return f"<p>{names[0]}: <b>{scores[0]}</b>, {names[1]}: <b>{scores[1]}</b></p>"

    for number, turn in enumerate(game.turns, 1):
        board = turn.position.board.show(turn.move if isinstance(turn.move, Play) else None)
        said = f"{number}. {names[turn.player]}, with {escape(turn.position.rack)}:"
        move = f"<b>{escape(str(turn.move))}</b> for {turn.score}"
        yield f"{board.markup}<p>{said} {move}</p>{score(turn.scores)}"
    ending = "<p>The end, with the tiles left on the racks counted.</p>"
    yield f"{game.board.show().markup}{ending}{score(game.scores)}"
