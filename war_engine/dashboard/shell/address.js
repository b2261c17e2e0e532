// One entry in the history for each view, and each page's last address for as long as the tab lives.

const ACTIONS = ["pointerdown", "click", "keydown", "input", "change", "drop"];
const MEMORY = "war-lab-pages";

const isEmbedKey = (key) => key === "embed" || key === "embed_options";
const keysOf = (query) => [...new URLSearchParams(query)];
const withoutEmbedding = (query) => new URLSearchParams(keysOf(query).filter(([key]) => !isEmbedKey(key)));
const sorted = (query = "") => JSON.stringify(keysOf(query).sort());
const isBare = () => !withoutEmbedding(location.search).size;

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(MEMORY)) ?? {};
  } catch {
    return {}; // A frame on another site may have no storage.
  }
}

function remember(last) {
  try {
    sessionStorage.setItem(MEMORY, JSON.stringify(last));
  } catch {
    // Then the pages are remembered only until a reload.
  }
}

function forget() {
  try {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith("war-lab-text")) sessionStorage.removeItem(key);
  } catch {
    // Then nothing was kept.
  }
}

// The opening address may be bare, or hold keys that were left out.
function tidy(query) {
  const embedding = keysOf(location.search).filter(([key]) => isEmbedKey(key));
  const address = new URL(location.href);
  address.search = [new URLSearchParams(embedding).toString(), query].filter(Boolean).join("&");
  history.replaceState(history.state, "", address);
}

// Streamlit pushes an entry for a new path and another for its query, in either order. Only the first
// write after something that the visitor did starts an entry, and the rest complete it.
function keepHistory(kept) {
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  const rememberAddress = () => {
    if (location.pathname !== kept.path) return;
    kept.last[kept.page] = withoutEmbedding(location.search).toString();
    remember(kept.last);
  };
  addEventListener("pagehide", () => new URLSearchParams(location.search).has("show") || rememberAddress());
  let hasActed = false;
  for (const action of ACTIONS) addEventListener(action, () => (hasActed = true), true);
  addEventListener("popstate", () => (hasActed = false));
  history.pushState = (state, title, url) => {
    const address = new URL(url, location.href);
    const isNewView = hasActed && !isBare() && address.href !== location.href;
    (isNewView ? push : replace)(state, title, url);
    hasActed = false;
    dispatchEvent(new Event("war-lab-address"));
  };
  // Streamlit hears nothing of these, such as the round on Watch.
  history.replaceState = (state, title, url) => {
    const before = location.href;
    replace(state, title, url);
    if (location.href === before) return;
    rememberAddress();
    // A host that frames the app, as Community Cloud does, copies this to its own address.
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search }, "*");
    dispatchEvent(new Event("war-lab-address"));
  };
}

// A new session knows none of the page's widgets, so it must open the address before any is used.
function reopenOnReconnecting() {
  addEventListener("message", ({ source, data }) => {
    if (source !== window || data?.type !== "WEBSOCKET_CONNECTED") return;
    dispatchEvent(new Event("war-lab-reopening"));
    // Streamlit ignores this if the address has a #.
    history.replaceState(history.state, "", location.pathname + location.search);
    dispatchEvent(new PopStateEvent("popstate"));
  });
}

export default function ({ data: { page, last, resets }, setTriggerValue }) {
  if (!window.warLabHistory) {
    keepHistory((window.warLabHistory = { last: recall(), told: last, resets }));
    // This script may have loaded after the visitor's first action, which then wrote the address.
    if (sorted(location.search) === sorted(new URL(performance.getEntriesByType("navigation")[0].name).search)) tidy(last[page]);
    reopenOnReconnecting();
  }
  const kept = window.warLabHistory;
  if (resets > kept.resets) {
    kept.last = {};
    forget();
  }
  // A page may write its address after this has run, so there may be news of the page just left.
  for (const [name, query] of Object.entries(last)) {
    if (query !== kept.told[name] || !kept.last[name]) kept.last[name] = query;
  }
  if (kept.page !== page) kept.last[page] = last[page];
  Object.assign(kept, { page, told: last, resets, path: location.pathname });
  if (!new URLSearchParams(last[page]).has("show")) remember(kept.last);
  const better = Object.entries(kept.last).filter(([name, query]) => name !== page && sorted(query) !== sorted(last[name]));
  // Each is sent once to a session, even if the server does not take it as it is.
  const message = JSON.stringify([better, Object.keys(last)]);
  if (better.length && message !== kept.sent) {
    kept.hasRecalled = true;
    dispatchEvent(new Event("war-lab-recalling"));
    setTriggerValue("last", Object.fromEntries(better));
  }
  kept.sent = message;
}
