// The reader's work as a zip file, to hand in or to keep.

import { saveAll, typedText } from "./autosave.js";
import { downloadZip } from "./client-zip.js";

export const PUBLISHED = new URL("../../files/", import.meta.url);
const DOWNLOAD = "crossword:download";

const reminded = new Set(); // the lessons that have asked for a download since the last one
const downloaded = new Map(); // the text of each notebook in that download
let reminder;

async function* filesIn(contents, folder) {
  const { content } = await contents.get(folder, { content: true });
  for (const entry of content.filter(({ name }) => !/^(\.|__pycache__$)/.test(name))) {
    if (entry.type === "directory") yield* filesIn(contents, entry.path);
    else yield entry;
  }
}

// A notebook that was only read or run holds none of the reader's work.
async function isAsPublished(path, notebook) {
  const published = await fetch(new URL(path, PUBLISHED)).catch(() => null);
  const original = published?.ok && (await published.json().catch(() => null));
  return Boolean(original?.cells) && typedText(original) === typedText(notebook);
}

// Unlike `contents.get`, this needs no network for a file that the browser has.
async function* readersFiles(contents, openPath) {
  for await (const { path, type } of filesIn(contents, "")) {
    const address = await contents.getDownloadUrl(path);
    if (!address.startsWith("blob:") && path !== openPath) continue; // only on the site
    const file = await (await fetch(address)).blob();
    URL.revokeObjectURL(address);
    const notebook = type === "notebook" && (await new Response(file).json().catch(() => null));
    if (notebook?.cells) {
      downloaded.set(path, typedText(notebook));
      if (path !== openPath && (await isAsPublished(path, notebook))) continue;
    }
    yield { name: path, input: file };
  }
}

async function download(app) {
  await saveAll();
  const files = readersFiles(app.serviceManager.contents, app.shell.currentWidget?.context?.path);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await downloadZip(files).blob());
  link.download = "crossword-work.zip";
  link.click();
  reminded.clear();
  dismissReminder(app);
}

function reportFailure(app, error) {
  const message = `Nothing was downloaded: ${error.message}`;
  app.commands.execute("apputils:notify", { type: "error", message, options: { autoClose: false } });
}

function dismissReminder(app) {
  if (reminder) app.commands.execute("apputils:dismiss-notification", { id: reminder });
}

// A lesson ends with its last check, and then the player's card. Exercises after that are optional.
function closingCells(notebook) {
  const code = notebook.cells.filter((cell) => cell.cell_type === "code");
  const sources = code.map((cell) => [cell.source].flat().join("").trim());
  const checks = sources.flatMap((source, index) => (/^check\(/m.test(source) ? [index] : []));
  const card = sources.lastIndexOf("my_player");
  const last = checks.findLast((index) => index < card) ?? checks.at(-1);
  const closing = last === undefined ? [] : sources.slice(last);
  return closing.filter((source) => source !== "my_player"); // the card opens a lesson too
}

async function remindAtTheEnd(app, { path, model }, code) {
  if (reminded.has(path)) return;
  const notebook = model.toJSON();
  if (!closingCells(notebook).includes(code.trim())) return;
  if (downloaded.get(path) === typedText(notebook)) return;
  if ((await navigator.storage?.persisted()) || (await isAsPublished(path, notebook))) return;
  if (reminded.has(path)) return;
  reminded.add(path);
  dismissReminder(app);
  const action = { label: "Download a copy", commandId: DOWNLOAD, displayType: "accent" };
  reminder = await app.commands.execute("apputils:notify", {
    type: "warning",
    message: "Before you go, download a copy of your work. This browser may clear it, even within a week.",
    options: { autoClose: false, actions: [action] },
  });
}

export function offerDownloads(app) {
  app.commands.addCommand(DOWNLOAD, {
    label: "Download my work",
    caption: "A zip file of this notebook, every other that you changed, my_player.py and your own files",
    execute: () => download(app).catch((error) => reportFailure(app, error)),
  });
  navigator.storage?.persist();
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(_, context) {
      context.sessionContext.iopubMessage.connect((_, { header, content }) => {
        if (header.msg_type === "execute_input") remindAtTheEnd(app, context, content.code);
      });
    },
  });
}
