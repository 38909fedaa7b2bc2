"""The site keeps every answer."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.course.readers import other_form
from tests.support import NOTEBOOKS, ROOT

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
firefox = pytest.importorskip("tests.browser.firefox")
lab = pytest.importorskip("tests.browser.lab")
sites = pytest.importorskip("tests.browser.site")

LESSON = "01-rack-words"
PARTS = {
    1: "take prefix_table tiles_for find_words rack_prefixes",
    2: "letters_that_fit room_on_left left_parts extend_right row_plays",
    3: "find_anchors above_and_below make_row plays_across find_plays",
    4: "main_word_points cross_plays play_points best_play make_play",
    5: "top_move leave_after final_scores play_game",
}
DATABASE = f"JupyterLite Storage - {sites.SUB_PATH}lite/"

# A save that outlasts the autosave's interval, as one does now and then on a slow machine.
SLOW_SAVES = """() => {
    const contents = jupyterapp.serviceManager.contents, save = contents.save.bind(contents);
    contents.save = async (path, options) => {
        const saved = await save(path, options);
        if (path.endsWith('.ipynb')) await new Promise(resolve => setTimeout(resolve, 2500));
        return saved;
    };
}"""
DATABASE_VERSION = (
    "name => indexedDB.databases().then(all => all.find(d => d.name == name).version)"
)
# What an earlier site left: only the stores that JupyterLite had needed so far, and these files.
EARLIER_STORAGE = """([database, files]) => new Promise(resolve => {
    const request = indexedDB.open(database, 4), time = new Date().toISOString();
    request.onupgradeneeded = () => {
        for (const name of ['local-forage-detect-blob-support', 'settings', 'checkpoints'])
            request.result.createObjectStore(name);
        const store = request.result.createObjectStore('files');
        for (const [path, text] of Object.entries(files)) store.put({
            name: path, path, created: time, last_modified: time, type: 'file', writable: true,
            format: 'base64', content: btoa(text), size: text.length, mimetype: 'text/plain',
        }, path);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""
EARLIER_TAKE = (
    'def take(rack, tile):\n    return rack.replace(tile if tile in rack else "?", "", 1)'
)
SLOW_SERVICE_WORKER = """{
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    navigator.serviceWorker.register = url =>
        new Promise(resolve => setTimeout(resolve, 6000)).then(() => register(url));
}"""


def start(page, name=LESSON):
    """Wait for a lesson's Python, and run its first cell."""
    sites.wait_for_python(page, name)
    sites.run_cells(page, sites.cells(page)[0]["source"])


def solve(page, name):
    lab.type_over(page, f"def {name}(", other_form(name))
    said = str(sites.run_cells(page, other_form(name), f"check({name})"))
    assert f"{name}: correct" in said
    assert "Saved in my_player.py" in said


def card(page):
    return str(sites.run_cells(page, "my_player"))


def sources(page):
    return [cell["source"] for cell in sites.cells(page)]


def wait_until_saved(page):
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


@sites.in_turn(0)
def test_all_24_parts_are_kept_through_reloads_and_the_download_plays(site, tmp_path):
    solved = 0
    with sites.visiting(site) as page:
        reminder = page.get_by_text("download a copy of your work")
        for lesson, names in PARTS.items():
            page.goto(sites.address_of(page.top, NOTEBOOKS[lesson].stem))
            start(page, NOTEBOOKS[lesson].stem)
            for name in names.split():
                assert not reminder.is_visible()
                solve(page, name)
                solved += 1
                if solved in (2, 13):
                    wait_until_saved(page)
                    page.reload()
                    start(page, NOTEBOOKS[lesson].stem)
                    assert other_form(name) in sources(page)
                    assert f"{solved} of its 24 parts" in card(page)
            expect(reminder).to_be_visible()
            wait_until_saved(page)
        sites.download(page, "Download a copy").extractall(tmp_path)
        expect(reminder).to_be_hidden()
    assert not sites.fetched_numpy(page)
    lessons = [path.name for path in NOTEBOOKS[1:6]]
    names = sorted(path.name for path in tmp_path.iterdir())
    assert solved == 24
    assert names == [*lessons, "my_player.py", "my_player_history.txt"]
    assert "borrow" not in (tmp_path / "my_player.py").read_text("utf-8")
    game = subprocess.check_output([sys.executable, "my_player.py", "7"], cwd=tmp_path, text=True)
    assert "Final scores with seed 7" in game


def test_a_slow_machine_keeps_its_work_on_a_first_visit_and_asks_nothing(site):
    with sites.visiting(site) as page:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(sites.address_of(page.top, LESSON))
        sites.wait_for_notebook(page, LESSON)
        page.evaluate(SLOW_SAVES)
        start(page)
        for name in ("take", "tiles_for"):
            solve(page, name)
            assert page.locator(".jp-Dialog").all_inner_texts() == []
        work = sites.download(page)
    for name in ("take", "tiles_for"):
        assert f"def {name}(" in work.read("my_player.py").decode()
        assert json.dumps(other_form(name)) in work.read(f"{LESSON}.ipynb").decode()


def test_two_tabs_of_one_lesson_lose_nothing(site):
    def wait_for_cell(page, source):
        shown = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.source)"
        page.wait_for_function(f"source => {shown}.includes(source)", arg=source)

    with sites.visiting(site) as first:
        second = first.context.new_page()
        first.goto(sites.address_of(first.top, LESSON))
        first.evaluate("navigator.serviceWorker.ready.then(found => window.registered = found)")
        second.goto(sites.address_of(first.top, LESSON))
        for page, name in ((first, "take"), (second, "tiles_for")):
            page.locator(".jp-Cell").first.click()  # a tab that loaded behind another has no focus
            start(page)
            solve(page, name)
            wait_for_cell(second if page is first else first, other_form(name))
        assert "2 of its 24 parts" in card(first)

        # Neither tab has taken the database or the service worker from under the other.
        assert first.evaluate(DATABASE_VERSION, DATABASE) == 1
        assert first.evaluate(
            "navigator.serviceWorker.getRegistration().then(r => r == registered)"
        )

        # Both are edited before either can save.
        hold = (
            "name => new Promise(got => navigator.locks.request(name, () => new Promise(done => {"
        )
        first.evaluate(hold + "window.release = done; got(); })))", f"save {LESSON}.ipynb")
        lab.type_over(first, "def find_words", "# in the first tab")
        lab.type_over(second, "def find_words", "# in the second tab")
        first.evaluate("release()")
        for page in (first, second):
            wait_until_saved(page)
            assert page.locator(".jp-Dialog").all_inner_texts() == []
        notices = [page.get_by_text("(copy).ipynb.").count() for page in (first, second)]
        assert sum(notices) == 1
        work = sites.download(second)
    kept = "".join(work.read(f"{LESSON}{end}.ipynb").decode() for end in ("", " (copy)"))
    assert "# in the first tab" in kept
    assert "# in the second tab" in kept


def test_an_earlier_sites_work_carries_on_beside_the_readers_own_files(site):
    player = (ROOT / "tests/browser/earlier_player.txt").read_text("utf-8")
    with sites.visiting(site) as page:
        page.goto(f"{page.top}index.html")
        files = {"my_player.py": player, ".my_player.py.lock": "42\nemscripten\n"}
        page.evaluate(EARLIER_STORAGE, [DATABASE, files])
        page.add_init_script(SLOW_SERVICE_WORKER)
        page.goto(sites.address_of(page.top, LESSON))
        start(page)
        assert "1 of its 24 parts" in card(page)

        # An editor that is open on the player shows each new part, so it can't save an old version.
        open_file = "path => jupyterapp.commands.execute('docmanager:open', {path}).then(w => w.id)"
        editor = page.locator(f'[id="{page.evaluate(open_file, "my_player.py")}"]')
        expect(editor).to_contain_text("import")
        page.evaluate("void (window.editor = jupyterapp.shell.currentWidget.context.model)")
        page.evaluate(open_file, f"{LESSON}.ipynb")
        solve(page, "tiles_for")
        page.wait_for_function("editor.toString().includes('def tiles_for(') && !editor.dirty")

        own = "import os\nos.mkdir('data')\nopen('data/bytes', 'wb').write(bytes(range(256)))"
        sites.run_code(page, own)
        sites.run_code(page, "%%writefile helpers.py\nNAME = 'Zoë'")
        page.context.set_offline(True)
        work = sites.download(page)
        page.context.set_offline(False)

        # The reader starts again, by deleting the player in the file list.
        page.evaluate("jupyterapp.serviceManager.contents.delete('my_player.py')")
        assert "Saved in my_player.py" in str(sites.run_cells(page, "check(tiles_for)"))
        assert "1 of its 24 parts" in card(page)
    names = [f"{LESSON}.ipynb", "data/bytes", "helpers.py", "my_player.py", "my_player_history.txt"]
    assert sorted(work.namelist()) == names
    assert work.read("data/bytes") == bytes(range(256))
    assert work.read("helpers.py").decode() == "NAME = 'Zoë'\n"
    assert EARLIER_TAKE in work.read("my_player.py").decode()


def test_firefox_keeps_the_work_for_good_when_its_reader_agrees(site, tmp_path):
    with sites.serving(site) as top, firefox.firefox(top, tmp_path) as page:
        page.goto(sites.address_of(top, LESSON))
        start(page)
        solve(page, "take")
        solve(page, "tiles_for")
        wait_until_saved(page)
        page.reload()
        start(page)
        assert other_form("tiles_for") in sources(page)
        solve(page, "rack_prefixes")
        assert "3 of its 24 parts" in card(page)
        assert page.evaluate("navigator.storage.persisted()")
        assert "download a copy" not in page.evaluate("document.body.innerText")
        page.evaluate("jupyterapp.commands.execute('crossword:download')")
        firefox.eventually(lambda: zipfile.is_zipfile(tmp_path / "crossword-work.zip"))
    player = zipfile.ZipFile(tmp_path / "crossword-work.zip").read("my_player.py").decode()
    assert all(f"def {name}(" in player for name in ("take", "tiles_for", "rack_prefixes"))
