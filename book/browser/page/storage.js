// Getting the browser's storage ready, so that both JupyterLite and Python can keep files in it.

const LITE = new URL("../../", import.meta.url);
const DATABASE = `JupyterLite Storage - ${LITE.pathname}`;
const STORES = ["files", "checkpoints", "counters", "settings", "local-forage-detect-blob-support"];
const SERVICE_WORKER = new URL("service-worker.js?enableCache=false", LITE);
const SERVICE_WORKER_PLUGIN = "@jupyterlite/application-extension:service-worker-manager";

const missingStores = (database) => STORES.filter((name) => !database.objectStoreNames.contains(name));

function openDatabase(version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, version);
    request.onupgradeneeded = () => {
      for (const name of missingStores(request.result)) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// JupyterLite adds each store when it first needs it. That closes the database in every other
// tab, which may then fail to load or save. So all are made at once, before it starts.
export async function createStores() {
  const database = await openDatabase();
  database.close();
  if (missingStores(database).length) (await openDatabase(database.version + 1)).close();
}

// JupyterLite notes its worker's version only on a second visit, and until then takes the worker
// for an old one. So a second tab would remove the worker that the first tab's Python is using.
export function noteServiceWorkerVersion() {
  const { appVersion } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  localStorage[`${SERVICE_WORKER}-version`] ??= appVersion;
}

// Python reaches the files through a service worker. A new JupyterLite replaces it, so
// `navigator.serviceWorker.ready` may name one that is gone. Only its manager knows.
export async function pythonCanReachFiles(app) {
  if (!navigator.serviceWorker) return false;
  const token = app.pluginRegistry._plugins.get(SERVICE_WORKER_PLUGIN).provides;
  await (await app.resolveRequiredService(token)).ready;
  const { installing, waiting, active } = await navigator.serviceWorker.getRegistration();
  const worker = installing ?? waiting ?? active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker.state === "activated";
}
