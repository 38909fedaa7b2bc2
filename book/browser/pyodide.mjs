// Takes the place of Pyodide's loader, so that Python notices when the reader deletes a file.
//
// Pyodide remembers every file that it has seen. Asked about one that has since gone from the
// file list, JupyterLite never replies, and the kernel hangs.

import { loadPyodide as loadOriginal } from "./pyodide-original.mjs";

export async function loadPyodide(options) {
  const env = { ...options.env, NUMBA_DISABLE_JIT: "1" }; // see modules/numba.py
  const pyodide = await loadOriginal({ ...options, env });
  const { FS } = pyodide;
  const remembered = FS.lookupNode;
  FS.lookupNode = (folder, name) => {
    const node = remembered(folder, name);
    const drive = folder.node_ops.fs; // only JupyterLite's folders have this
    if (!drive || drive.API.lookup(drive.realPath(node)).ok) return node;
    FS.hashRemoveNode(node);
    return FS.lookup(folder, name);
  };
  return pyodide;
}
