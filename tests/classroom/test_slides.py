import json
import shutil

import pytest

from crossword.cli import main
from crossword.course.classroom.editions.slides import slides_of
from tests.support import NOTEBOOKS


def text(source, **metadata):
    return {"cell_type": "markdown", "source": source, "metadata": metadata}


def code(source, shown, **metadata):
    outputs = [{"data": {"text/plain": shown}}]
    return {"cell_type": "code", "source": source, "metadata": metadata, "outputs": outputs}


def test_a_marked_cell_is_the_picture_and_the_prose_around_it_is_the_notes():
    first, second = slides_of(
        [
            text("Before."),
            text("Press a key.", tags=["notebook-only"]),
            code("1 < 2", "<True>", slide={"title": "<b> and `x`", "ask": "Why?", "answer": "So."}),
            text("After."),
            code("unmarked", "unmarked"),
            text("### Exercise 1: take\n\nThe task."),
            code("def take(): ...", ""),
        ]
    )
    assert (first.title, first.picture) == (
        "&lt;b&gt; and <code>x</code>",
        "<pre>&lt;True&gt;</pre>",
    )
    assert (first.ask, first.answer) == ("Why?", "So.")
    assert [note.strip() for note in first.notes] == ["<p>Before.</p>", "<p>After.</p>"]
    assert second.title == "Exercise 1: take"
    assert "take" in second.picture
    assert "The task." in second.notes[0]


@pytest.mark.parametrize("after", ["check_tidy(my_player)", "def strategy(position): ..."])
def test_an_exercise_that_no_stub_explains_shows_the_start_of_its_task(after):
    task = text("### Exercise 1: it\n\nSee [one](01.ipynb) and [two](https://a.test).\n\nMore.")
    [slide] = slides_of([task, code(after, "")])
    assert 'See one and <a href="https://a.test">two</a>.' in slide.picture
    assert "More." not in slide.picture


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_lesson_is_a_lecture(path):
    slides = slides_of(json.loads(path.read_bytes())["cells"][1:])
    ideas = [slide for slide in slides if not slide.is_exercise]
    assert sum(bool(slide.picture) for slide in ideas) >= 6
    assert sum(bool(slide.ask) for slide in ideas) >= 4
    for slide in slides:
        assert slide.title
        assert slide.ask or not slide.answer
        assert "still picture" not in slide.picture
        assert "result is stored" not in slide.picture


def test_a_long_solution_goes_over_several_screens():
    shown = (
        "<pre>" + "\n\n\n".join(f"def {name}():" + "\n    step" * 10 for name in "abc") + "</pre>"
    )
    solution = code("show_solution('a')", "") | {"outputs": [{"data": {"text/html": shown}}]}
    [slide] = slides_of([text("### Exercise 1: it"), solution])
    assert [screen.count("step") for screen in slide.solution] == [20, 10]


# For each slide: how far its picture was scaled, and whether all of it shows on the screen.
MEASURE = """() => Reveal.getSlides().map(slide => {
    const {h, v} = Reveal.getIndices(slide);
    Reveal.slide(h, v);
    const all = [...slide.querySelectorAll("h1, h2, .picture, .picture *, .room")];
    const fits = all.map(each => each.getBoundingClientRect()).every(
        box => box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight
    );
    const picture = slide.querySelector(".picture");
    const shows = fits && (!picture || picture.offsetWidth > 100);
    return [Number(picture?.style.scale ?? 1), shows, h, all[0].innerText];
})"""


@pytest.mark.browser
def test_the_slides_work_with_no_network_and_no_picture_is_shrunk(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    assert main(["lessons", str(tmp_path), "--slides"]) == 0
    decks = sorted(tmp_path.glob("slides/*.html"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_context(offline=True).new_page(), []
        page.on("pageerror", faults.append)
        page.on("requestfailed", faults.append)
        for path in decks:
            page.goto(path.as_uri())
            page.wait_for_function("Reveal.isReady()")
            page.keyboard.press("ArrowRight")
            assert page.evaluate("Reveal.getIndices().h") == 1
            measured = page.evaluate(MEASURE)
            faults += [(path.stem, *each) for each in measured if each[0] < 1 or not each[1]]
        page.goto(decks[1].as_uri())
        page.wait_for_function("Reveal.isReady()")
        with page.expect_popup() as speaker:
            page.keyboard.press("s")
        expect(speaker.value.locator("#speaker-controls")).to_contain_text("You will be able to")
    assert faults == []
