// What JupyterLite's kernel calls in place of Pyodide's own loader.

import { loadPyodide as loadOriginal } from "./pyodide.mjs";

async function download(archive) {
  const response = await fetch(new URL(archive, import.meta.url));
  if (!response.ok) throw new Error(`${response.url} could not be downloaded: reload the page`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

// Pyodide would unzip each wheel in Python, which takes longer than starting Python does.
// `_merge_wheels` in runtime.py gives the form of the bytes.
function install(FS, folder, bytes) {
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const made = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) FS.mkdirTree(parent);
    made.add(parent);
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}

// Pyodide remembers every file that it has seen. Asked about one that has since gone from the
// file list, JupyterLite never replies, and the kernel hangs.
function noticeDeletedFiles(FS) {
  const remembered = FS.lookupNode;
  FS.lookupNode = (folder, name) => {
    const node = remembered(folder, name);
    const drive = folder.node_ops.fs; // only JupyterLite's folders have this
    if (!drive || drive.API.lookup(drive.realPath(node)).ok) return node;
    FS.hashRemoveNode(node);
    return FS.lookup(folder, name);
  };
}

// `packages` names what the archive holds, which tells the kernel not to install them.
export async function loadPyodide({ archive, packages, ...options }) {
  const env = { ...options.env, NUMBA_DISABLE_JIT: "1" }; // see modules/numba.py
  const [pyodide, bytes] = await Promise.all([loadOriginal({ ...options, env }), download(archive)]);
  install(pyodide.FS, pyodide.runPython("__import__('site').getsitepackages()[0]"), bytes);
  pyodide.pyimport("start_kernel"); // see modules/
  noticeDeletedFiles(pyodide.FS);
  return pyodide;
}
