// When a notebook's Python starts.

const KERNEL = "python";

const folderOf = (path) => path.replace(/\/?[^/]*$/, "");

// JupyterLab asks for a kernel only once it has drawn the notebook. So one is started at once for
// the notebook that the address names, and is handed over when a notebook in that folder asks.
// But a kernel that starts before `filesReady` gets none of the reader's files, and keeps none.
export function startPython(sessions, filesReady) {
  const original = sessions.startNew.bind(sessions);
  const startNew = (...options) => filesReady.then(() => original(...options));
  const path = new URLSearchParams(location.search).get("path") ?? "";
  const spare = { path: `${path} (starting)`, name: "", type: "notebook", kernel: { name: KERNEL } };
  let early = path.endsWith(".ipynb") && startNew(spare);

  sessions.startNew = async (asked, ...options) => {
    const suits = asked.kernel?.name === KERNEL && folderOf(asked.path) === folderOf(path);
    if (!early || !suits || asked.type !== spare.type) return startNew(asked, ...options);
    const taken = early;
    early = null;
    const session = await taken;
    await session.setPath(asked.path);
    return session;
  };
}
