// A Save menu on every chart of the page. Pictures are made from the figure as drawn,
// and its title, source and CSV come with it: see `layout.meta`.

const [WIDTH, MARGIN, PNG_SCALE] = [860, 20, 2];
const FONT = "Arial, Helvetica, sans-serif";
const ON_WHITE = { paper: "#ffffff", ink: "#1f2724" };
const ICON = `<svg width="16" height="16" viewBox="0 0 16 16" fill="none" stroke="currentColor"
  stroke-width="1.5" aria-hidden="true"><path d="M8 2v8M4.500 7 8 10.500 11.500 7M2.500 13.500h11"/></svg>`;
const SVG_STYLES = ["fill", "fill-opacity", "opacity", "stroke", "stroke-width", "stroke-dasharray", "font-size"];

const appStyle = () => getComputedStyle(document.querySelector(".stApp"));

const chartName = (host) => host.className.match(/st-key-(\S+?)(-interim\d+)?(\s|$)/)[1];

// Pictures

function svgNode(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Drawn afresh on white, at one width, whatever the theme and the screen.
async function plotDrawing({ data, layout }, width = WIDTH) {
  const axis = { gridcolor: "#e4e6ea", zerolinecolor: "#c8ccd2", title: { standoff: 12, font: { size: 13 } } };
  const { colorway } = layout.template?.layout ?? {};
  const onWhite = {
    template: { layout: { colorway, xaxis: { ...axis, showgrid: false }, yaxis: axis } },
    font: { family: FONT, size: 13, color: ON_WHITE.ink },
    paper_bgcolor: ON_WHITE.paper,
    plot_bgcolor: ON_WHITE.paper,
  };
  const size = { width, height: layout.height };
  const options = { format: "svg", imageDataOnly: true, ...size };
  const text = await window.Plotly.toImage({ data, layout: { ...layout, ...onWhite } }, options);
  return { node: new DOMParser().parseFromString(text, "image/svg+xml").documentElement, ...size, ...ON_WHITE };
}

// One of Watch's graphs, in the theme's colours, with a key to the players below it.
function graphDrawing({ canvas, plot }) {
  const node = canvas.cloneNode(true);
  const copies = node.querySelectorAll("*");
  canvas.querySelectorAll("*").forEach((part, at) => {
    const style = getComputedStyle(part);
    for (const name of SVG_STYLES) copies[at].style.setProperty(name, style.getPropertyValue(name));
  });
  node.querySelector(".cursor")?.remove();
  const [width, height] = [Math.max(canvas.clientWidth, 70 * plot.colours.length), canvas.clientHeight + 20];
  const key = (fill, seat) => svgNode("text", { x: 70 * seat, y: height - 4, fill, "font-size": 13 }, `■ Player ${seat + 1}`);
  node.append(...plot.colours.map(key));
  return { node, width, height, paper: appStyle().backgroundColor, ink: appStyle().color };
}

function wrapped(text, font, width) {
  const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  const lines = [""];
  for (const piece of text.match(/\S{1,30}\s*/gu) ?? []) {
    if (pen.measureText(lines.at(-1) + piece).width > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

async function picture({ title, source, draw }) {
  const { node, width, height, paper, ink } = await draw();
  let y = MARGIN / 2;
  const paragraph = (text, size, weight) =>
    wrapped(text, `${weight} ${size}px ${FONT}`, width).map((line) => {
      y += 1.4 * size;
      return svgNode("text", { x: MARGIN, y, fill: ink, "font-size": size, "font-weight": weight }, line);
    });
  const heading = paragraph(title, 20, "bold");
  for (const [name, value] of Object.entries({ x: MARGIN, y: y + 12, width, height })) node.setAttribute(name, value);
  y += height + 16;
  const footer = paragraph(`${source} Made with War Lab.`, 13, "normal");
  const size = { width: width + 2 * MARGIN, height: Math.ceil(y + MARGIN) };
  const parts = [svgNode("rect", { ...size, fill: paper }), ...heading, node, ...footer];
  const whole = svgNode("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": FONT }, ...parts);
  return new XMLSerializer().serializeToString(whole);
}

async function png(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const [width, height] = [PNG_SCALE * image.width, PNG_SCALE * image.height];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// The menu

const FILES = {
  png: ["Picture (PNG)", async (chart) => png(await picture(chart))],
  svg: ["Picture (SVG)", async (chart) => new Blob([await picture(chart)], { type: "image/svg+xml" })],
  // Without the byte order mark, Excel misreads ± and accented names.
  csv: ["Data (CSV)", (chart) => new Blob(["\ufeff", chart.csv], { type: "text/csv" })],
};

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function addMenu(host, readChart) {
  if (host.querySelector(".save-chart")) return;
  const menu = Object.assign(document.createElement("details"), { className: "save-chart" });
  menu.innerHTML = `<summary title="Save this chart" aria-label="Save this chart">${ICON}</summary><div></div>`;
  const [opener, list] = menu.children;
  const close = () => {
    menu.open = false;
    opener.focus();
  };
  for (const [ending, [label, make]] of Object.entries(FILES)) {
    const button = list.appendChild(Object.assign(document.createElement("button"), { textContent: label }));
    button.onclick = async () => {
      close();
      const chart = readChart();
      download(await make(chart), `war-${chart.filename}.${ending}`);
    };
  }
  opener.onclick = () => menu.style.setProperty("--paper", appStyle().backgroundColor);
  menu.onkeydown = (event) => {
    if (event.key === "Escape") close();
    event.stopPropagation(); // Space would also play Watch's game.
  };
  list.onmousedown = (event) => event.preventDefault(); // Safari would move the focus out.
  menu.addEventListener("focusout", ({ relatedTarget }) => (menu.open &&= menu.contains(relatedTarget)));
  host.append(menu);
}

function plotChart(host) {
  const plot = host.querySelector(".js-plotly-plot");
  const { title, source, csv } = JSON.parse(JSON.stringify(plot.layout.meta).replaceAll("\u2060", ""));
  return { filename: chartName(host), title, source, draw: () => plotDrawing(plot), csv };
}

function graphChart(graph) {
  const { colours, points } = graph.plot;
  const heading = ["round", ...colours.map((_, seat) => `player ${seat + 1}`)];
  // A chance is an estimate, and its text gives the interval.
  if (points[0]?.texts) heading.push(...heading.slice(1).map((player) => `${player}, with its interval`));
  const rows = [heading, ...points.map(({ round, values, texts = [] }) => [round, ...values, ...texts])];
  return {
    filename: graph.name,
    title: [...document.querySelectorAll("[class*=st-key-answer]")].at(-1).textContent,
    source: `${graph.title}, by round. ${document.querySelector(".st-key-graph_source")?.textContent ?? ""}`,
    draw: () => graphDrawing(graph),
    csv: rows.map((row) => row.map((cell) => JSON.stringify(cell)).join(",") + "\n").join(""),
  };
}

function addMenus(sheet) {
  for (const menu of document.querySelectorAll(".save-chart")) {
    if (!menu.parentElement.querySelector(".js-plotly-plot")) menu.remove();
  }
  for (const plot of document.querySelectorAll("[data-testid=stElementContainer] .js-plotly-plot")) {
    const host = plot.closest("[data-testid=stElementContainer]");
    addMenu(host, () => plotChart(host));
  }
  for (const graph of window.warLabGraphs ?? []) {
    const root = graph.node.getRootNode();
    if (!graph.node.isConnected || !graph.plot) continue;
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    addMenu(graph.node, () => graphChart(graph));
  }
}

export default function ({ data: css }) {
  if (window.warLabSaves) return;
  window.warLabSaves = { plotDrawing, download }; // for save_page.js
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
  let frame;
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => addMenus(sheet));
  };
  new MutationObserver(soon).observe(document.body, { childList: true, subtree: true });
  addEventListener("war-lab-graph", soon);
  soon();
}
