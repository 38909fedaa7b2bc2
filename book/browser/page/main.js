// What the course adds to JupyterLite. The page runs this first, and then starts JupyterLite.

import { startAutosave } from "./autosave.js";
import { offerDownloads, PUBLISHED } from "./download.js";
import { startPython } from "./python.js";
import { createStores, noteServiceWorkerVersion, pythonCanReachFiles } from "./storage.js";

const BOOK = new URL("../../../", import.meta.url);
const WIDE_ENOUGH_FOR_FILES = 1200;
const PHONE = matchMedia("(width < 600px)"); // as in page.css

const openPath = (app) => app.shell.currentWidget?.context?.path ?? "";

function openInBook(path, fragment = "") {
  const page = path.replace(/\.(ipynb|md)$/, ".html");
  window.open(new URL(page + fragment.toLowerCase(), BOOK), "crossword-book");
}

// The manual is only in the book.
function followLinksToTheBook(event) {
  const link = event.target.closest?.("a[href]");
  if (!link?.href.startsWith(PUBLISHED.href)) return;
  const path = link.pathname.slice(PUBLISHED.pathname.length);
  if (!pages.includes(path) || path.endsWith(".ipynb")) return;
  event.preventDefault();
  event.stopPropagation();
  openInBook(path, link.hash);
}

// Each open notebook costs a whole Python, so only the one in front comes back after a reload.
function keepThePathInTheAddress(app) {
  if (openPath(app)) history.replaceState(null, "", `?path=${encodeURIComponent(openPath(app))}`);
}

// JupyterLite opens its list of files along with the notebook that the address names.
// On a phone that list would also cover a file that was opened from it.
function leaveANarrowScreenToTheNotebook(app) {
  app.commands.commandExecuted.connect(async (_, { id, result }) => {
    if (id !== "filebrowser:go-to-path" || innerWidth >= WIDE_ENOUGH_FOR_FILES) return;
    await result;
    app.shell.collapseLeft();
  });
  app.shell.currentChanged.connect(() => PHONE.matches && app.shell.collapseLeft());
}

function warnThatFilesAreNotKept(app) {
  app.commands.execute("apputils:notify", {
    type: "warning",
    message: "my_player.py can't be kept here. Open the course by https, and not in a private window.",
    options: { autoClose: false },
  });
}

async function extend(app) {
  const hasFiles = app.started.then(() => pythonCanReachFiles(app)).catch(() => false);
  startPython(app.serviceManager.sessions, hasFiles);
  startAutosave(app);
  offerDownloads(app);
  leaveANarrowScreenToTheNotebook(app);
  app.commands.addCommand("crossword:book", {
    label: "Book",
    caption: "Read this page in the book, which has every lesson and the manual",
    execute: () => openInBook(pages.includes(openPath(app)) ? openPath(app) : "index.html"),
  });
  noteServiceWorkerVersion();
  await app.restored;
  app.shell.currentChanged.connect(() => keepThePathInTheAddress(app));
  keepThePathInTheAddress(app);
  if (!(await hasFiles)) warnThatFilesAreNotKept(app);
}

const { pages } = await (await fetch(new URL("course.json", import.meta.url))).json();
document.addEventListener("click", followLinksToTheBook, true);
await createStores().catch(console.error); // JupyterLite says so if there is no storage

// JupyterLite sets this just before it starts the application.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    extend(app);
  },
});
