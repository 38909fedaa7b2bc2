"""The tools as their kernel starts, works, stops and is gone."""

import pytest

from tests.support import sampled

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
lab = pytest.importorskip("tests.browser.lab")
screens = pytest.importorskip("tests.browser.screen")

SESSION = "jupyterapp.shell.currentWidget.sessionContext"
KERNEL = f"{SESSION}.session.kernel"
# As when the page asks for every widget's state just as this one is made, and the answer is slow.
LATE_STATE = """from ipywidgets import Widget
from crossword.course import search_stepper

display(search_stepper(cw.Board().place("8H CAT"), "AS", row=8))
first, open_comm = {}, Widget.open
Widget.open = lambda widget: (open_comm(widget), first.update(page=getattr(widget, "page", "")))
tool = cw.solver(cw.Position(cw.Board(), "CAT"))
tool.wait()
send_late = lambda: tool.comm.send({"method": "update", "state": first})
send_late()
tool"""
ENDS = {
    "restart": f"{SESSION}.restartKernel()",
    "restart from another window": f"""fetch(`/api/kernels/${{{KERNEL}.id}}/restart`, {{
        method: "POST",
        headers: {{ Authorization: `token ${{jupyterapp.serviceManager.serverSettings.token}}` }},
    }})""",
    "death": f"{KERNEL}.requestExecute({{ code: 'import os; os._exit(1)' }})",
    "shutdown": f"{SESSION}.shutdown()",
}


def run(page, code):
    page.evaluate(f"code => {KERNEL}.requestExecute({{ code }}).done.then(() => 0)", code)


@pytest.mark.parametrize("end", sampled(ENDS, len(ENDS)))
def test_a_tool_draws_and_is_live_for_as_long_as_its_kernel_and_then_leaves_its_still(end):
    with screens.open_tool("solver", LATE_STATE) as screen:
        page = screen.page
        stopped, stills = page.locator(".cw-stopped"), page.locator(".cw-spare-still:visible")
        screen.says("20 plays")
        run(page, "send_late()")
        assert "20 plays" in screen.verdict.inner_text()

        busy = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.1)"
        page.evaluate(f"code => void {KERNEL}.requestExecute({{ code }})", busy)
        page.context.set_offline(True)
        page.evaluate(f"{KERNEL}._ws.onclose({{ code: 1006 }})")  # as the browser would in time
        expect(stopped).to_contain_text(["the connection", "the connection"])
        page.context.set_offline(False)
        expect(stopped).to_have_count(0)
        screen.field("Rack").fill("at")
        page.wait_for_timeout(1500)
        assert not stopped.count()
        (page.folder / "go").touch()
        screen.says("8 plays")

        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        page.reload()
        screen.says("8 plays")
        expect(page.locator(".cw-tool")).to_have_count(2)
        assert (stopped.count(), stills.count()) == (0, 0)

        page.evaluate(f"{ENDS[end]}, 0")
        expect(stopped).to_contain_text(["run the cells", "run the cells"])
        expect(page.locator(".cw-tool > [inert]")).to_have_count(2)
        lab.keep_picture(page, "stopped")
        if end == "restart":
            lab.run_all(page)
            screen.says("20 plays")
            assert not stopped.count()
        page.reload()
        expect(stills).to_contain_text(["Found so far", "still picture"])
        expect(page.get_by_text("Error displaying widget")).to_have_count(2)
        expect(page.get_by_text("Error displaying widget").filter(visible=True)).to_have_count(0)
