// Saving open files as the reader types, and keeping them the same in every tab.
//
// JupyterLab's own autosave starts a save while the last is unfinished, and then takes that one
// for somebody else's change. It also judges a change by its time, so that merely opening a
// notebook in a second tab is a conflict, and either answer to its dialog may lose work.

const INTERVAL = 1000; // milliseconds

const documents = new Set();
const otherTabs = new BroadcastChannel(import.meta.url);

// What the reader typed in a file. A notebook's outputs can be made again.
export const typedText = (content) =>
  content.cells ? JSON.stringify(content.cells.map((c) => [c.source].flat().join(""))) : content;

class OpenDocument {
  #queue = Promise.resolve();
  #stored; // the file's time and text when this tab last read or wrote it

  constructor(app, context, format) {
    Object.assign(this, { app, context, format, write: context.save.bind(context) });
    this.#stored = { time: context.contentsModel.last_modified, text: this.#text() };
    context.save = () => this.#inTurn(() => this.#save());
  }

  // Show what another tab or Python has written, unless there are edits here.
  refresh() {
    return this.#inTurn(async () => {
      const file = await this.#changedFile();
      if (file && this.#text() === this.#stored.text) this.#load(file);
    });
  }

  async #save() {
    const file = await this.#changedFile();
    if (file && this.#text() === this.#stored.text) return this.#load(file);
    if (file && this.#text() !== file.text) await this.#keepCopy();
    const text = this.#text();
    this.context.lastModifiedCheckMargin = Infinity; // the texts have just been compared
    await this.write();
    this.#stored = { time: this.context.contentsModel.last_modified, text };
  }

  #inTurn(task) {
    const locked = () => navigator.locks?.request(`save ${this.context.path}`, task) ?? task();
    return (this.#queue = this.#queue.then(locked, locked));
  }

  #text() {
    const { model } = this.context;
    return this.format === "json" ? typedText(model.toJSON()) : model.toString();
  }

  // The stored file, if something else has changed its text.
  async #changedFile() {
    const get = (options) => this.app.serviceManager.contents.get(this.context.path, options);
    const time = (await get({ content: false }).catch(() => null))?.last_modified;
    if (!time || time === this.#stored.time) return null;
    const { content } = await get({ content: true, format: this.format });
    const text = typedText(content).replace(/\r\n?/g, "\n");
    return text === this.#stored.text ? null : { time, text, content };
  }

  #load({ time, text, content }) {
    const { model } = this.context;
    if (this.format === "json") model.fromJSON(content);
    else model.fromString(text);
    model.dirty = false;
    this.#stored = { time, text };
  }

  async #keepCopy() {
    const { path } = this.context;
    const copy = await this.app.serviceManager.contents.copy(path, path.replace(/\/?[^/]*$/, ""));
    this.app.commands.execute("apputils:notify", {
      type: "warning",
      message: `This file was also changed elsewhere. That version is kept as ${copy.name}.`,
      options: { autoClose: false },
    });
  }
}

export function saveAll() {
  const changed = [...documents].filter(({ context }) => context.model.dirty && context.canSave);
  return Promise.all(changed.map(({ context }) => context.save()));
}

export function startAutosave(app) {
  const known = new WeakSet();
  for (const [factory, format] of Object.entries({ Notebook: "json", Editor: "text" })) {
    app.docRegistry.addWidgetExtension(factory, {
      createNew(_, context) {
        if (known.has(context)) return; // a second view of one file
        known.add(context);
        context.ready.then(() => {
          const opened = new OpenDocument(app, context, format);
          documents.add(opened);
          context.disposed.connect(() => documents.delete(opened));
        });
      },
    });
  }

  const refresh = (path) => documents.forEach((each) => each.context.path === path && each.refresh());
  otherTabs.onmessage = ({ data }) => refresh(data);
  app.serviceManager.contents.fileChanged.connect((_, { newValue }) => {
    if (!newValue) return;
    refresh(newValue.path);
    otherTabs.postMessage(newValue.path);
  });

  const save = async () => {
    const isOn = app.commands.isToggled("docmanager:toggle-autosave");
    if (isOn) await saveAll().catch(console.error); // JupyterLab has shown the error
  };
  const saveAndWait = () => save().then(() => setTimeout(saveAndWait, INTERVAL));
  saveAndWait();
  document.addEventListener("visibilitychange", save); // a hidden tab's timers are slowed
}
