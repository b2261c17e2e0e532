// Small helpers for building the page. The scripts are joined into one module: see components.py.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);

const grouped = (number) => number.toLocaleString("en-US");
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Unlike `disabled`, this keeps the keyboard's place when a button runs out of use.
function setAvailable(control, available) {
  control.setAttribute("aria-disabled", String(!available));
}

function button(content, action, attributes = {}) {
  const onclick = () => {
    if (node.getAttribute("aria-disabled") !== "true") action();
  };
  const node = html("button", { type: "button", onclick, ...attributes }, content);
  return node;
}

function checkbox(label, action) {
  const input = html("input", { type: "checkbox", onchange: () => action(input.checked) });
  return { input, node: html("label", { class: "check" }, input, label) };
}

const TAKES_EVERY_KEY =
  "input:not([type=checkbox]), textarea, select, [contenteditable], [role=slider], " +
  "[role=listbox], [role=option], [role=menu], [role=radio], [role=tab], [role=dialog] *";
const TAKES_SPACE = "button, summary, input, [role=button]";
const TAKES_ENTER = "button, summary, a, [role=button]";

// Keys work anywhere on the page, except in a control that has its own use for them.
function listenForKeys(actionFor) {
  const listener = (event) => {
    const target = event.composedPath()[0];
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actionFor(key);
    const taken = { " ": TAKES_SPACE, Enter: TAKES_ENTER }[key];
    const isScrubber = target.matches?.(".scrubber");
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!isScrubber && (target.matches?.(TAKES_EVERY_KEY) || (taken && target.matches?.(taken)))) {
      return;
    }
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}

// After a click or a tap on a control, Space and Enter go back to meaning "play".
function keepKeysAfterClicks(root) {
  let byPointer = false;
  const refocus = () => byPointer && root.focus({ preventScroll: true });
  root.addEventListener("pointerdown", () => (byPointer = true));
  root.addEventListener("keydown", () => (byPointer = false));
  root.addEventListener("change", refocus);
  root.addEventListener("click", (event) => event.target.closest("button") && refocus());
}

// Streamlit calls a component again on every rerun, but cleans up only once.
const mounted = new WeakMap();

function component(View) {
  return ({ parentElement, data, setTriggerValue }) => {
    if (!mounted.has(parentElement)) {
      const view = new View();
      mounted.set(parentElement, view);
      parentElement.append(view.node);
      keepKeysAfterClicks(view.node);
      if (document.activeElement.matches("body, a")) view.node.focus({ preventScroll: true });
    }
    const view = mounted.get(parentElement);
    view.send = (message) => setTriggerValue("message", message);
    view.update(data);
    return () => {
      view.close();
      view.node.remove();
      mounted.delete(parentElement);
    };
  };
}
