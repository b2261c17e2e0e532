// What is in view: the top of a page on arrival, and whatever a button has just changed.

const [TOP_BAR, ROOM_BELOW] = [72, 300];

function reveal(key) {
  const node = document.querySelector(`.st-key-${key}`);
  const { top = TOP_BAR } = node?.getBoundingClientRect() ?? {};
  if (top >= TOP_BAR && top <= innerHeight - ROOM_BELOW) return;
  node?.style.setProperty("scroll-margin-top", `${TOP_BAR}px`);
  node?.scrollIntoView({ block: "start" });
}

// Streamlit closes the narrow menu only if the browser calls itself a phone, or on a press outside.
function closeMenuOnChoice(main) {
  addEventListener("click", ({ target }) => {
    if (!target.closest?.("[data-testid=stSidebarNavLink]")) return;
    setTimeout(() => main().dispatchEvent(new MouseEvent("mousedown", { bubbles: true })));
  });
}

export default function ({ data }) {
  const main = () => document.querySelector("[data-testid=stMain]");
  const before = window.warLabView;
  window.warLabView = data;
  if (!before) closeMenuOnChoice(main);
  else if (before.page !== data.page) main().scrollTo(0, 0);
  else if (data.reveal) reveal(data.reveal);
}
