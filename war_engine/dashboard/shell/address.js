// One entry in the history for each view. Streamlit pushes an entry for a new path and another for
// its query, in either order, so Back would land on half of one view and half of the next.

const ACTIONS = ["pointerdown", "click", "keydown", "input", "change", "drop"];

const isEmbedKey = (key) => key === "embed" || key === "embed_options";
const isBare = () => [...new URLSearchParams(location.search).keys()].every(isEmbedKey);

// The opening address may be bare, or hold keys that were left out.
function tidy(query) {
  const embedding = [...new URLSearchParams(location.search)].filter(([key]) => isEmbedKey(key));
  const address = new URL(location.href);
  address.search = [new URLSearchParams(embedding).toString(), query].filter(Boolean).join("&");
  history.replaceState(history.state, "", address);
}

// Only the first write after something that the visitor did starts an entry; the rest complete it.
function keepHistory() {
  const kept = { page: null, query: null, path: null, amended: null };
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  let hasActed = false;
  for (const action of ACTIONS) addEventListener(action, () => (hasActed = true), true);
  addEventListener("popstate", () => {
    hasActed = false;
    if (location.pathname === kept.path) kept.amended = null;
  });
  history.pushState = (state, title, url) => {
    const address = new URL(url, location.href);
    const isNewView = hasActed && !isBare() && address.href !== location.href;
    (isNewView ? push : replace)(state, title, url);
    hasActed = false;
  };
  // The server hears nothing of these, such as the round on Watch, until the page is left.
  history.replaceState = (state, title, url) => {
    const before = location.href;
    replace(state, title, url);
    if (location.pathname === kept.path && location.href !== before) {
      kept.amended = { page: kept.page, query: location.search.slice(1) };
    }
  };
  return kept;
}

// Streamlit closes the narrow menu only if the browser calls itself a phone, or on a press outside.
function closeMenuOnChoice() {
  addEventListener("click", ({ target }) => {
    if (!target.closest?.("[data-testid=stSidebarNavLink]")) return;
    const main = document.querySelector("[data-testid=stMain]");
    setTimeout(() => main.dispatchEvent(new MouseEvent("mousedown", { bubbles: true })));
  });
}

// A new session knows none of the page's widgets, so it must open the address before any is used.
function reopenOnReconnecting() {
  addEventListener("message", ({ source, data }) => {
    if (source !== window || data?.type !== "WEBSOCKET_CONNECTED") return;
    history.replaceState(history.state, "", location.pathname + location.search); // With a #, Streamlit ignores it.
    setTimeout(() => dispatchEvent(new PopStateEvent("popstate")));
  });
}

export default function ({ data, setTriggerValue }) {
  if (!window.warLabHistory) {
    tidy(data.query);
    closeMenuOnChoice();
    reopenOnReconnecting();
    window.warLabHistory = keepHistory();
  }
  const kept = window.warLabHistory;
  if (kept.amended && kept.page !== data.page) setTriggerValue("left", kept.amended);
  if (kept.page !== data.page || kept.query !== data.query) kept.amended = null;
  Object.assign(kept, data, { path: location.pathname });
}
