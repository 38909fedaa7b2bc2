// Shows a tool's view, and sends back the actions of its controls. All decisions are Python's.
//
// An element's behaviour can hold:
//   click, input, change, enter, upload   the action for that event
//   repeats          a second click, or a held key, counts too
//   keys, anyKey     actions by key, such as "Shift+ArrowLeft"; the action for all other keys
//   from, place, drop   see drag.js
//   value, checked, markup, reveal, takesFocus   see patch.js
//   name             what tells it apart from its neighbours, so that focus can follow it
//   copy             text for the clipboard
//   later            [milliseconds, action], sent unless another view comes first

const FIELDS = "input, select, textarea";
const BOARD_KEYS = /^(.|Arrow.*|Backspace|Delete|Enter|Escape|Home|End)$/u;
const COMMANDS = new Set(["s", "y", "z"]); // with Ctrl; the browser keeps the others
const WITHOUT_TEXT = "select, [type=checkbox], [type=range]";
const PIXELS_IN_A_DOUBLE_CLICK = 8;
const OTHER_SCRIPT = /^[^\p{Script=Latin}\p{Script=Common}]/u;
const OFFLINE =
  "This tool has stopped, because the connection to the notebook’s kernel is lost. It goes on if " +
  "that comes back. If it doesn’t, start JupyterLab again and reload this page.";
const STOPPED = "This tool has stopped, because the notebook’s kernel was restarted or shut down.";

function render(model, el, kernel) {
  const root = el.appendChild(document.createElement("div"));
  const content = root.appendChild(document.createElement("div"));
  const notice = document.createElement("div");
  notice.className = "cw-stopped";
  notice.role = "alert";
  root.className = "cw-tool";
  root.tabIndex = -1;
  root.dataset.jpSuppressContextMenu = ""; // the browser's own menu has Paste
  const prefix = `cw${Math.random().toString(36).slice(2)}-`;
  let [sent, seen, drawn, timer] = [0, 0, 0];

  const send = (action, element, files) => {
    if (kernel.state !== "live") return;
    sent = Math.max(sent, seen) + 1;
    if (element) Object.assign(element, { lastMessage: sent, unsent: false });
    model.send({ number: sent, action }, undefined, files);
    root.toggleAttribute("data-unanswered", true);
  };
  const goHome = () => (root.querySelector("[data-home]") ?? root).focus({ preventScroll: true });

  const draw = () => {
    const [answered, view, number] = JSON.parse(model.get("page"));
    if (number < drawn) return; // the state that the notebook asked for can come after a newer one
    [seen, drawn] = [answered, number];
    const page = { prefix, seen, reveal: [] };
    const focused = root.contains(document.activeElement) && document.activeElement;
    patchChildren(content, [view], page);
    page.reveal.forEach(reveal);
    root.toggleAttribute("data-unanswered", sent > seen);
    if (focused && page.focus) page.focus.focus({ preventScroll: true });
    else if (focused && !focused.isConnected) refocus(root, focused.behaviour?.name, goHome);
    clearTimeout(timer);
    if (view[2].later) timer = setTimeout(() => send(view[2].later[1]), view[2].later[0]);
  };

  const showKernel = () => {
    const isLive = kernel.state === "live";
    if (!isLive && root.contains(document.activeElement)) root.focus({ preventScroll: true });
    content.inert = !isLive;
    sent = seen;
    root.removeAttribute("data-unanswered");
    notice.textContent = kernel.state === "offline" ? OFFLINE : `${STOPPED} ${model.get("advice")}`;
    isLive ? notice.remove() : root.append(notice);
    if (isLive) model.send({}); // asks for the latest page
  };

  listenToClicks(root, send, goHome, (element) => element.lastMessage > seen);
  listenToFields(root, send);
  listenToKeys(root, send, goHome);
  allowDragging(root, (from, to) => {
    send([...content.firstChild.behaviour.drop, from, to]);
    goHome();
  });
  model.on("change:page", draw);
  kernel.addEventListener("change", showKernel);
  draw();
  showKernel();
  return () => {
    kernel.removeEventListener("change", showKernel);
    clearTimeout(timer);
    model.off("change:page", draw);
  };
}

// If focus fell out of the tool, the next key would be the notebook's.
function refocus(root, name, goHome) {
  const same = name && [...root.querySelectorAll("button")].find((b) => b.behaviour?.name === name);
  same ? same.focus({ preventScroll: true }) : goHome();
}

function listenToClicks(root, send, goHome, isUnanswered) {
  let earlier = {};
  // The notebook would take the focus for its cell.
  root.addEventListener("mousedown", (event) => {
    event.stopPropagation();
    if (having("keepsFocus", event.target)) event.preventDefault();
  });
  root.addEventListener("click", (event) => {
    const element = having("click", event.target);
    // The browser also counts quick taps on two neighbouring tiles as a double click.
    const isNear = Math.hypot(event.x - earlier.x, event.y - earlier.y) < PIXELS_IN_A_DOUBLE_CLICK;
    const isSecond = event.detail > 1 && (isNear || element === earlier.element);
    earlier = { element, x: event.x, y: event.y };
    if (!element) return;
    const { click, repeats, copy } = element.behaviour;
    // After a click, Enter and the arrows are for the board. A list or a field keeps its own.
    const keeps = event.target.closest(`${FIELDS}, [role=listbox]`) || having("keepsFocus", element);
    if (event.detail && !(keeps && root.contains(document.activeElement))) goHome();
    if (element.ariaDisabled === "true") return;
    if (!repeats && (isSecond || isUnanswered(element))) return;
    if (copy) navigator.clipboard?.writeText(copy);
    if (element.nextSibling?.type === "file") element.nextSibling.click();
    send(click, element.matches(FIELDS) ? null : element);
  });
}

function listenToFields(root, send) {
  const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  root.addEventListener("input", ({ target: field }) => {
    const { input, change } = field.behaviour;
    if (input) send([...input, valueOf(field)], field);
    else field.unsent = Boolean(change);
  });
  root.addEventListener("change", async ({ target: field }) => {
    const { change, upload, limit } = field.behaviour;
    if (change && field.unsent) send([...change, valueOf(field)], field);
    if (!upload || !field.files.length) return;
    const [file] = field.files;
    const bytes = await file.slice(0, limit + 1).arrayBuffer(); // enough to be refused
    field.value = ""; // so that the same file can be chosen again
    send([...upload, file.name], null, [bytes]);
  });
  root.addEventListener("focusout", ({ target: field }) => (field.unsent = false));
}

function listenToKeys(root, send, goHome) {
  // JupyterLab looks for this on the focused element before it looks at any of its parents.
  root.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.isComposing) return;
    const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (command && commandKey(event) === "s") event.preventDefault(); // the browser would save the page
    const inField = event.target.matches(FIELDS) && !fieldPassesOn(event, command);
    const action = inField ? fieldAction(event) : keyAction(event, command, goHome);
    if (!action) return;
    event.preventDefault();
    if (event.repeat && event.key === "Enter") return; // or it would make one play after another
    if (action.length) send(action, inField && event.target);
  });
}

// The letter that is pressed with Ctrl. On a layout with no Latin letters, the key's place gives it.
function commandKey({ key, code }) {
  return (OTHER_SCRIPT.test(key) ? code.replace("Key", "") : key).toLowerCase();
}

// Is this one of the tool's keys that the field has no use for?
function fieldPassesOn(event, command) {
  const { key, target: field } = event;
  if (command) return commandKey(event) === "s" || field.matches(WITHOUT_TEXT);
  return field.type === "range" && key === " ";
}

function fieldAction({ key, shiftKey, target: field }) {
  const { enter, change, keys } = field.behaviour;
  if (keys?.[key] && !shiftKey) return keys[key];
  if (key !== "Enter" || shiftKey || field.localName === "select") return null;
  return enter ?? (change && [...change, field.value]);
}

// The action for a key outside the fields: null leaves it to the browser, and [] to nobody.
function keyAction(event, command, goHome) {
  const { shiftKey, repeat, target } = event;
  const key = command && COMMANDS.has(commandKey(event)) ? commandKey(event) : event.key;
  const own = having("keys", target)?.behaviour.keys[shiftKey ? `Shift+${key}` : key];
  if (own && !command) return own;
  if (target.localName === "button" && (key === "Enter" || key === " ")) {
    return repeat && !target.behaviour.repeats ? [] : null;
  }
  const bar = target.closest("[role=toolbar], [role=tablist]");
  if (bar && (key === "ArrowLeft" || key === "ArrowRight")) {
    const buttons = [...bar.querySelectorAll("button")];
    const step = key === "ArrowLeft" ? -1 : 1;
    buttons.at((buttons.indexOf(target) + step) % buttons.length).focus();
    return [];
  }
  if (target.matches(".cw-scrolls:not([role=listbox])") && key.startsWith("Arrow")) return null;
  if (command ? !COMMANDS.has(key) : !BOARD_KEYS.test(key)) return null;
  const screen = having("anyKey", target) ?? target.querySelector(".cw-screen");
  // After typing, Enter is for the word. It must not press Pass again.
  const hasCursor = screen.querySelector("[data-home][aria-activedescendant]");
  if (hasCursor && target.localName === "button" && !command) goHome();
  return [...screen.behaviour.anyKey, key, shiftKey, command];
}
