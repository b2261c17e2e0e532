// What is in view: the top of a page on arrival, and whatever a button has just changed.

const ROOM_BELOW = 300;

function reveal(key) {
  const node = document.querySelector(`.st-key-${key}`);
  const { top = 0 } = node?.getBoundingClientRect() ?? {};
  if (top < 0 || top > innerHeight - ROOM_BELOW) node.scrollIntoView({ block: "start" });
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
