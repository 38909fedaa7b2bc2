"""axe finds nothing serious on any page of the book, light or dark, narrow or wide."""

import pytest

from book.programs import npm_package
from tests.browser.test_book import pages
from tests.support import one_in

pytestmark = pytest.mark.browser
sites = pytest.importorskip("tests.browser.site")

VIEWS = {
    "dark phone": {"dark": True, "width": 360, "height": 740},
    "light phone": {"dark": False, "width": 360, "height": 740},
    "dark desktop": {"dark": True, "width": 1366, "height": 768},
    "light desktop": {"dark": False, "width": 1366, "height": 768},
}
SERIOUS_FAULTS = """async () => {
    for (const folded of document.querySelectorAll("details")) folded.open = true;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact == "serious" || impact == "critical")
        .map(({ id, nodes }) => [id, nodes.length, nodes[0].html, nodes[0].failureSummary].join());
}"""


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    return npm_package("axe-core", "4.14.1", tmp_path_factory.mktemp("axe")) / "axe.min.js"


@pytest.mark.parametrize("view", VIEWS)
def test_axe_finds_nothing_serious(site, axe, view):
    """One view takes every page, and the others a sample. Each commit moves both on."""
    names = sorted(pages(site))
    if view not in one_in(len(VIEWS), list(VIEWS)):
        names = one_in(13, names)
    faults = []
    with sites.visiting(site, **VIEWS[view]) as page:
        for name in names:
            page.goto(page.top + name + "?q=rack" * (name == "search.html"))
            page.wait_for_function(sites.FIGURES_ARE_DRAWN)
            page.add_script_tag(path=axe)
            faults += [f"{name}: {fault}" for fault in page.evaluate(SERIOUS_FAULTS)]
    assert not faults, "\n".join(faults)
