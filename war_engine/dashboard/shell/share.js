const FRAME_MARGIN = 260; // room for the title, the settings and the link back
const PANEL_HEIGHT = 600; // On a lower screen it scrolls.

function publicLink(keys = {}) {
  const address = new URL(location.href);
  // Community Cloud serves the app in a frame under /~/+, which is not part of its public address.
  address.pathname = address.pathname.replace("/~/+/", "/");
  // Whoever opens the link should get the whole page, with its menu.
  for (const key of ["embed", "embed_options", "show", "before"]) address.searchParams.delete(key);
  for (const [key, value] of Object.entries(keys)) address.searchParams.set(key, value);
  return address.href;
}

// Read at once, because a chart may be drawn again while the panel is open.
function describe(plot) {
  const [, name] = plot.closest("[class*=st-key-]").className.match(/st-key-(\S+?)(-interim\d+)?(\s|$)/);
  return { name, title: plot.layout.meta.title, height: plot.clientHeight + FRAME_MARGIN };
}

function frameCode({ name, title, height }) {
  const frame = Object.assign(document.createElement("iframe"), {
    src: publicLink({ show: name, embed: "true" }),
    title,
    width: "100%",
    height,
  });
  frame.setAttribute("style", "border: 0");
  return frame.outerHTML;
}

const THIS_COMPUTER = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const OWN_NETWORK =
  /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+){2}|\[f[cde].*|[\w-]+|.*\.(local|lan|internal|home\.arpa))$/;

// Why the link may not open for a friend, if it may not.
function doubtAbout(link, longest) {
  const { hostname } = new URL(link);
  const doubts = [
    THIS_COMPUTER.test(hostname) ? "This link opens only on this computer." : OWN_NETWORK.test(hostname) && "This link opens only on your own network.",
    link.length > longest && `It has ${link.length.toLocaleString("en")} characters, and many servers refuse a link past ${longest.toLocaleString("en")}.`,
  ].filter(Boolean);
  return doubts.length ? `${doubts.join(" ").replace(/^It/, "This link")} To show a friend, send the file.` : "";
}

async function save(button, longest) {
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Saving once the page is finished…" });
  try {
    await window.warLabSavePage(publicLink, !doubtAbout(publicLink(), longest));
  } finally {
    Object.assign(button, { disabled: false, textContent: label });
  }
}

function fill(panel, opener, longest) {
  const plots = [...document.querySelectorAll(".js-plotly-plot")].filter((plot) => plot.layout).map(describe);
  const choice = panel.querySelector("select");
  panel.querySelector(".embed").hidden = !plots.length;
  choice.replaceChildren(...plots.map(({ title }) => new Option(title)));
  // The address goes on changing while the panel is open, as when Watch plays on.
  panel.refresh = choice.onchange = () => {
    panel.querySelector("input").value = publicLink();
    if (plots.length) panel.querySelector("textarea").value = frameCode(plots[choice.selectedIndex]);
  };
  panel.refresh();
  const [status, link, file] = ["[role=status]", ".link", ".file"].map((part) => panel.querySelector(part));
  const leftOut = document.querySelector(".not-in-link")?.textContent ?? "";
  status.textContent = `${leftOut} ${doubtAbout(publicLink(), longest)}`.trim();
  status.hidden = !status.textContent;
  status.after(...(status.hidden ? [link, file] : [file, link]));
  panel.querySelector(".online").hidden = ![THIS_COMPUTER, OWN_NETWORK].some((local) => local.test(location.hostname));
  const { bottom, right } = opener.getBoundingClientRect();
  const top = Math.max(8, Math.min(bottom + 4, innerHeight - PANEL_HEIGHT));
  Object.assign(panel.style, { inset: `${top}px auto auto max(0.5rem, ${right}px - 24rem)`, maxHeight: `calc(100dvh - ${top + 8}px)` });
}

async function copy(button, field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP. The text is left selected.
    field.focus();
    return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

export default function ({ parentElement, data: longest }) {
  const back = parentElement.querySelector("a");
  if (back) {
    back.href = publicLink();
    return;
  }
  const [opener, panel] = [".open", "[popover]"].map((part) => parentElement.querySelector(part));
  opener.onclick = () => fill(panel, opener, longest);
  panel.ontoggle = ({ newState }) => newState === "closed" && [document.body, parentElement.host].includes(document.activeElement) && opener.focus();
  panel.querySelector(".file button").onclick = ({ target }) => save(target, longest);
  for (const button of panel.querySelectorAll("[data-copies]")) {
    button.onclick = () => {
      panel.refresh();
      copy(button, panel.querySelector(button.dataset.copies));
    };
  }
  const follow = () => panel.matches(":popover-open") && panel.refresh();
  addEventListener("war-lab-address", follow);
  return () => removeEventListener("war-lab-address", follow);
}
