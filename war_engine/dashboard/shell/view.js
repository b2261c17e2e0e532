// What is in view, and where the keyboard is: after a new page, a new answer or a button that has gone.
const [TOP_BAR, ROOM_BELOW] = [60, 300];
const HEADLINES = "[class*=st-key-answer], .st-key-verdict [data-testid=stAlert]";
const CONTROLS = "h2, button:enabled, input:enabled, textarea, [role=slider]";

const one = (selector) => document.querySelector(selector);
const isShown = (node) => node.offsetParent;
const headline = () => [...document.querySelectorAll(HEADLINES)].find(isShown);

function reveal(node) {
  const { top = TOP_BAR } = node?.getBoundingClientRect() ?? {};
  if (top >= TOP_BAR && top <= innerHeight - ROOM_BELOW) return;
  node?.style.setProperty("scroll-margin-top", `${TOP_BAR + 12}px`);
  node?.scrollIntoView({ block: "start" });
}

// Scrolling would take the page's own controls from under the visitor, so a copy comes to them.
function headlineCopier() {
  const copy = Object.assign(document.createElement("div"), { className: "headline-copy", hidden: true, ariaHidden: "true" });
  copy.onclick = () => reveal(headline(), (copy.hidden = true));
  document.body.append(copy);
  return (view) => {
    const node = headline();
    if (!node || !view.hasActed) return (copy.hidden = true), (copy.dataset.words = node?.textContent ?? "");
    const { top, bottom } = node.getBoundingClientRect();
    const isCovered = innerWidth <= 768 && one("[data-testid=stSidebar][data-collapsed=false]");
    const isNews = !copy.hidden || copy.dataset.words !== node.textContent;
    copy.hidden = !isNews || (top >= TOP_BAR && bottom <= innerHeight && !isCovered);
    copy.dataset.words = node.textContent;
  };
}

// When a control is drawn afresh or taken away, the browser would send the keyboard back to the top.
function focusKeeper() {
  let last;
  const nameOf = (node) => node.ariaLabel ?? node.textContent;
  addEventListener("focusin", ({ target }) => {
    const around = [];
    for (let node = target.parentElement; node; node = node.parentElement) around.push(node);
    last = target.matches(":focus-visible") && target.closest(".stApp") && { target, around, page: location.pathname };
  });
  addEventListener("pointerdown", () => (last = null), true);
  return () => {
    if (!last || last.page !== location.pathname || (last.target.isConnected && !last.target.disabled)) return;
    if (![document.body, last.target].includes(document.activeElement)) return;
    const nearby = last.around.filter((node) => node.isConnected).flatMap((node) => [...node.querySelectorAll(CONTROLS)]).filter(isShown);
    const isFinished = one(".stApp").dataset.testScriptState === "notRunning";
    const next = nearby.find((node) => nameOf(node) === nameOf(last.target)) ?? (isFinished && nearby[0]);
    if (!next) return;
    if (next.matches("h2")) next.tabIndex = -1;
    next.focus();
  };
}

function watch(view) {
  const [copyHeadline, keepFocus] = [headlineCopier(), focusKeeper()];
  let frame;
  const look = () => (frame ??= requestAnimationFrame(() => ((frame = null), copyHeadline(view), keepFocus())));
  new MutationObserver(look).observe(one(".stApp"), {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["data-test-script-state", "data-collapsed"],
  });
  addEventListener("scroll", look, true);
  const note = ({ target }) => {
    view.hasActed = true;
    // A menu's list is outside both.
    if (target.closest?.("[data-testid=stSidebar], [data-testid=stMain]")) view.isInSidebar = !target.closest("[data-testid=stMain]");
  };
  for (const action of ["pointerdown", "keydown"]) addEventListener(action, note, true);
  return view;
}

export default function ({ data }) {
  const view = (window.warLabView ??= watch({ ...data }));
  if (view.page !== data.page) {
    one("[data-testid=stMain]").scrollTo(0, 0);
    view.hasActed = false;
  } else if (data.reveal) reveal(one(`.st-key-${data.reveal}`));
  else if (view.settings !== data.settings && view.isInSidebar) reveal(headline() ?? one("h1"));
  Object.assign(view, data);
}
