// The page as one HTML file, copied from what is drawn and from what widgets/saved.py sent hidden.
// Only listed tags are copied, so a visitor's words stay text.

const [NARROW, WIDE] = [350, 760];
const MOST_BYTES = 950_000;
const MOST_COMMANDS_SHOWN = 4;
const KEPT = "h1, h2, h3, h4, p, ul, ol, li, strong, em, b, small, code, pre, table, thead, tbody, tr, th, td, details, summary";
const streamlit = (...names) => names.map((name) => `[data-testid=st${name}]`).join();
const LEFT_OUT = `button, style, svg, [role=tablist], [translate=no], [class*=st-key-tabs], .st-key-opening, .st-key-pins,
  .save-chart, ${streamlit("Form", "FileUploader", "PageLink", "Popover", "DataFrame", "TooltipIcon", "HeaderActionElements")}`;
const CONTROLS = streamlit("Slider", "NumberInput", "TextInput", "TextArea", "Selectbox", "Checkbox", "ButtonGroup");
const CLASSES = {
  ".st-key-answer, .st-key-answer-told": "answer",
  [streamlit("Alert")]: "alert",
  [streamlit("CaptionContainer")]: "note",
  [streamlit("Text")]: "as-typed",
};

function make(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat());
  return node;
}

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const asScript = (value) => JSON.stringify(value ?? null).replaceAll("<", "\\u003c");

async function chart(plot) {
  const address = async (width) => {
    const { node } = await window.warLabSaves.plotDrawing(plot, width);
    const bytes = new TextEncoder().encode(new XMLSerializer().serializeToString(node));
    return `data:image/svg+xml;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
  };
  const { title, source } = plot.layout.meta;
  const forPhones = make("source", { media: "screen and (max-width: 560px)", srcset: await address(NARROW) });
  const picture = make("picture", {}, forPhones, make("img", { src: await address(WIDE), alt: title }));
  return make("figure", {}, picture, make("figcaption", {}, `${title}. ${source}`));
}

// A control becomes its label and its value.
function choice(control) {
  const label = control.querySelector(streamlit("WidgetLabel"));
  const chosen = all("button:is([aria-checked=true], [aria-pressed=true])", control);
  const box = control.querySelector("input, textarea");
  const typed = box?.type === "checkbox" ? box.checked && "Yes" : (box?.ariaValueText ?? box?.value);
  const value = chosen.map((each) => each.textContent).join(", ") || typed;
  if (!value) return [];
  const isLabelled = label?.checkVisibility({ visibilityProperty: true });
  return make("p", { class: "choice" }, isLabelled ? `${label.textContent}: ` : "", make("b", {}, value));
}

// The table as it stands. Where scripts run, Watch's own script then takes its place.
function cardTable(root, link) {
  const still = root.querySelector(".war").cloneNode(true);
  for (const control of all(".controls, .paging, .save-chart, .chooser, .hint", still)) control.remove();
  const parts = [...all("style", root).map((style) => make("style", {}, style.textContent)), make("div", { id: "table" }, still)];
  if (!root.warLabWatch) return parts;
  const keys = new URL(link).searchParams;
  const openAt = { round: Number(keys.get("round")), step: Number(keys.get("step")) };
  const script = `window.warLabChances = ${asScript(window.warLabChances)};
    const parentElement = document.getElementById("table");
    parentElement.replaceChildren();
    (${root.warLabWatch.bundle})()({ parentElement, data: ${asScript({ ...root.warLabWatch.data, openAt, isSaved: true })} });`;
  return [...parts, make("script", {}, script)];
}

async function copyAll(nodes, link) {
  const copies = [];
  for (const node of nodes) copies.push(await copy(node, link));
  return copies.flat();
}

async function copy(node, link) {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent.replaceAll("\u2060", "");
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches(LEFT_OUT)) return [];
  const sent = node.querySelector(":scope > .stHtml > .saved-here");
  if (sent) return copyAll(sent.childNodes, link);
  const isHidden = getComputedStyle(node).display === "none";
  // Without scripts, nobody could play on to Watch's result.
  if (isHidden && node.matches(".st-key-answer-told")) return make("details", {}, make("summary", {}, "Show who wins"), node.textContent);
  if (isHidden) return [];
  if (node.matches("details") && node.querySelector(streamlit("FileUploader"))) return [];
  if (node.matches(".js-plotly-plot")) return chart(node);
  if (node.matches(CONTROLS)) return choice(node);
  if (node.shadowRoot) return node.shadowRoot.querySelector(".war") ? cardTable(node.shadowRoot, link) : [];
  const inside = await copyAll(node.childNodes, link);
  if (!inside.length && !node.matches("td, th")) return [];
  if (node.matches("details") && inside.length < 2) return []; // folded, and never worked out
  const kind = Object.keys(CLASSES).find((selector) => node.matches(selector));
  if (kind) return make("div", { class: CLASSES[kind] }, inside);
  if (node.matches("a[href^=http]")) return make("a", { href: node.href }, inside);
  if (node.matches(".stHtml :is(div, span)")) return make(node.tagName, { style: node.style.cssText }, inside);
  if (node.matches("table")) return make("div", { class: "wide" }, make("table", {}, inside));
  return node.matches(KEPT) ? make(node.tagName, node.open ? { open: "" } : {}, inside) : inside;
}

async function ending(link) {
  const settings = await copyAll(all(".saved-settings").flatMap((part) => [...part.childNodes]), link);
  const commands = [...new Set(all(".saved-command").map((part) => part.textContent))].map((line) => make("pre", {}, line));
  const folded = make("details", {}, make("summary", {}, `${commands.length} commands`), commands.map((line) => line.cloneNode(true)));
  return make(
    "footer",
    {},
    settings.length ? [make("h2", {}, "The settings in full"), ...settings] : [],
    make("h2", {}, "See it for yourself"),
    make("p", {}, "Made with War Lab. This link opens the same page:"),
    make("p", {}, make("a", { href: link }, link)),
    make("p", {}, "With War Lab installed, play these games from a terminal:"),
    commands.length > MOST_COMMANDS_SHOWN ? folded : commands,
  );
}

async function pageAsHtml(link, css) {
  const main = make("main", {}, await copyAll(all(streamlit("MainBlockContainer")), link));
  // A section that held only controls has nothing left under its heading.
  for (const heading of all("h2, h3", main).reverse()) {
    const next = heading.nextElementSibling;
    if (!next || (next.matches("h2, h3") && next.tagName <= heading.tagName)) heading.remove();
  }
  const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
  const head = make(
    "head",
    {},
    make("meta", { charset: "utf-8" }),
    make("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    make("meta", { "http-equiv": "Content-Security-Policy", content: policy }),
    make("title", {}, document.title),
    make("style", {}, css),
  );
  const page = make("html", { lang: "en" }, head, make("body", {}, main, await ending(link)));
  if (new Blob([page.outerHTML]).size > MOST_BYTES) for (const copy of all("source", page)) copy.remove();
  return `<!doctype html>\n${page.outerHTML}`;
}

// An interim figure must not be saved as the answer.
async function finished() {
  const isBusy = () =>
    document.querySelector(`.stApp:not([data-test-script-state=notRunning]), ${streamlit("Skeleton")}`) ||
    all(streamlit("PlotlyChart")).some((host) => !host.querySelector(".js-plotly-plot")?.layout);
  while (isBusy()) await new Promise((resolve) => setTimeout(resolve, 100));
}

export default function ({ data: { css, page } }) {
  window.warLabSavePage = async (readLink) => {
    await finished();
    const file = new Blob([await pageAsHtml(readLink(), css)], { type: "text/html" });
    window.warLabSaves.download(file, `war-lab-${page}.html`);
  };
}
