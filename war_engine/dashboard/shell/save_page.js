// The page as one HTML file: the parts that display/saved.py sent hidden, with a picture of each chart.

const [NARROW, WIDE] = [350, 760];
const MOST_BYTES = 950_000;
const MOST_COMMANDS_SHOWN = 4;
const LONGEST_SILENCE = 10_000; // of a server that has gone
const streamlit = (name) => `[data-testid=st${name}]`;

function make(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat());
  return node;
}

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const asScript = (value) => JSON.stringify(value ?? null).replaceAll("<", "\\u003c");

async function chart(plot, said) {
  const address = async (width) => {
    const { node } = await window.warLabSaves.plotDrawing(plot, width);
    const bytes = new TextEncoder().encode(new XMLSerializer().serializeToString(node));
    return `data:image/svg+xml;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
  };
  const { title, source } = plot.layout.meta;
  const forPhones = make("source", { media: "screen and (max-width: 560px)", srcset: await address(NARROW) });
  const picture = make("picture", {}, forPhones, make("img", { src: await address(WIDE), alt: title }));
  return make("figure", {}, picture, make("figcaption", {}, said.includes(title) ? source : `${title}. ${source}`));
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

const sent = (part) => all(`.saved-${part}`).flatMap((holder) => [...Object.assign(make("div", {}), { innerHTML: holder.dataset.html }).children]);
const distinct = (nodes) => [...new Map(nodes.map((node) => [node.outerHTML, node])).values()];
const section = (title, nodes) => (nodes.length ? [make("h2", {}, title), ...nodes] : []);

function ending(link, opensForOthers) {
  const commands = distinct(sent("command"));
  const folded = commands.length > MOST_COMMANDS_SHOWN && make("details", {}, make("summary", {}, `${commands.length} commands`), commands);
  const byLink = opensForOthers ? [make("p", {}, "This link opens the same page: ", make("a", { href: link }, link))] : [];
  const byCommand = commands.length ? [make("p", {}, "To do this from a terminal, with War Lab installed:"), ...(folded ? [folded] : commands)] : [];
  return make(
    "footer",
    {},
    section("The strategies", distinct(sent("strategies"))),
    section("The settings in full", distinct(sent("settings"))),
    section("Made with War Lab", [...byLink, ...byCommand]),
  );
}

async function pageAsHtml(link, opensForOthers, css) {
  const main = make("main", {}, sent("main"), sent("appendix"));
  const said = main.textContent;
  for (const place of all("[data-chart]", main)) {
    const plot = document.querySelector(`.st-key-${place.dataset.chart} .js-plotly-plot`);
    place.replaceWith(plot ? await chart(plot, said) : "");
  }
  const table = all("[class*=_table] *").find((node) => node.shadowRoot?.querySelector(".war"));
  main.querySelector("[data-table]")?.replaceWith(...(table ? cardTable(table.shadowRoot, link) : []));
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
  const page = make("html", { lang: "en" }, head, make("body", {}, main, ending(link, opensForOthers)));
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

export default function ({ data: { css, page }, setTriggerValue }) {
  window.warLabSavePage = async (readLink, opensForOthers) => {
    await finished();
    // The server adds what only the file holds.
    const answered = window.warLabActionQueue.answer(LONGEST_SILENCE);
    setTriggerValue("saving", true);
    await answered;
    await finished();
    const file = new Blob([await pageAsHtml(readLink(), opensForOthers, css)], { type: "text/html" });
    window.warLabSaves.download(file, `war-lab-${page}.html`);
  };
}
