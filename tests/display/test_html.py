import re

import crossword as cw
from crossword.course import lesson_board, table
from crossword.display.html import card
from crossword.steps.board import cross_checks

HOSTILE = "<script>alert('x')</script>"


def values():
    game = cw.Game(players=[HOSTILE, "B"], seed=1).play("8H TEUGH")
    plays = cw.all_plays(game.board, "BE?")
    score = cw.score(game.board, plays[0])
    return [game, game.position, game.board, game.rules, game.rules.tiles, plays, plays[0], score]


def test_values_draw_themselves_with_markup_that_an_untrusted_notebook_keeps():
    for value in values():
        html = value._repr_html_()
        assert "<table" in html
        assert not re.search(r"<style|<svg|<script|var\(|class=", html)
        assert "0x" not in repr(value)


def test_users_text_is_escaped():
    game = values()[0]
    for html in (
        game.score_sheet().markup,
        game.board.show(caption=HOSTILE).markup,
        table([HOSTILE], [[HOSTILE]]).markup,
        cw.replay(game).still(),
    ):
        assert "&lt;script" in html
        assert "<script" not in html


def test_a_board_does_not_rely_on_colour():
    html = cw.Board().show("8G QuIZ").markup
    assert html.count("3W") == 8
    assert html.count("<th scope=row") == html.count("<th scope=col") == 15
    assert "<i><b>u</b></i>" in html
    assert html.count(">10</sub>") == 2
    assert html.count("inset 0 0 0 2px") == 4


def test_cross_checks_are_written_on_their_squares():
    board = lesson_board()
    html = board.show(anchors=cross_checks(board), rows=[2]).markup
    assert ">MNX<" in html
    assert 'title="A B M O"' in html
    assert html.count("<th scope=row") == 1


def test_what_an_anchor_has_no_room_for_is_written_below_the_board():
    board = cw.Board().place("8H A")
    anchors = {"G8": "ABDEFHKLMNPTYZ", "I7": "AEIO", "G7": "", "G9": "X"}
    html = board.show(anchors=anchors).markup
    assert "2L<br>✕" in html
    assert "2L<br>X" in html
    key = html.partition("</table>")[2]
    assert "✕ is none" in key
    assert "I7 (2L): A E I O<br>G8: A B D E F H K L M N P T Y Z<" in key


def test_tables_and_cards_take_the_colour_of_the_page():
    html = card(table(["Word"], [["CAT"], ["DOG"], ["EEL"]], marked=2).markup)
    body = re.sub(r"<tr[^>]*><th.*?</tr>", "", html)
    assert not re.search(r"color:#|background:#\w{6}\b", body)
