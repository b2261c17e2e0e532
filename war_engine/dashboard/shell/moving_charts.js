// Streamlit builds a changed chart from nothing. A copy of the old one stands in until it is drawn,
// and its marks then move from where the old ones were.

const MARKS = ".trace path, .trace text, .shapelayer path, .shapelayer text";
const MOVE = { duration: 350, easing: "ease-out" };
const LONGEST_ABSENCE = 1000; // A chart that comes back later is a new one.
const COPY_DELAY = 100; // The new chart is shown first.
const STACKED = "svg { position: absolute; inset: 0; }";

const charts = new Map(); // by page and name
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

function place(mark) {
  if (mark.matches("text")) {
    const [x, y] = ["x", "y"].map((name) => Number(mark.getAttribute(name)));
    return mark.hasAttribute("transform") ? null : { x, y };
  }
  const shift = mark.getAttribute("transform")?.match(/^translate\((.+),(.+)\)$/);
  return shift ? { transform: `translate(${shift[1]}px, ${shift[2]}px)` } : { d: `path("${mark.getAttribute("d")}")` };
}

// Marks are matched by trace, kind and number, so one more bar moves none of the others astray.
function marksOf(plot) {
  const [marks, counts, traces] = [new Map(), {}, [...plot.querySelectorAll(".trace")]];
  for (const mark of plot.querySelectorAll(MARKS)) {
    const kind = [traces.indexOf(mark.closest(".trace")), mark.tagName, mark.classList[0]].join();
    counts[kind] = (counts[kind] ?? 0) + 1;
    marks.set(`${kind},${counts[kind]}`, { mark, at: place(mark) });
  }
  return marks;
}

function move(marks, before) {
  for (const [name, { mark, at }] of marks) {
    const was = before.get(name)?.at;
    if (!at || !was || Object.keys(at).join() !== Object.keys(was).join()) continue;
    const ends = "x" in at ? [{ translate: `${was.x - at.x}px ${was.y - at.y}px` }, { translate: "0 0" }] : [was, at];
    if (JSON.stringify(at) === JSON.stringify(was)) continue;
    mark.animate(ends, MOVE);
  }
}

// Its root is closed, so that nothing takes the copy for a chart.
function standIn(plot) {
  const node = Object.assign(document.createElement("div"), { className: "stand-in", ariaHidden: "true" });
  const style = Object.assign(document.createElement("style"), { textContent: STACKED });
  const layers = [...plot.querySelectorAll(".main-svg")].map((layer) => layer.cloneNode(true));
  node.attachShadow({ mode: "closed" }).append(style, ...layers);
  node.style.height = layers[0].getAttribute("height") + "px";
  return node;
}

function follow(name, plot) {
  const before = charts.get(name);
  // Until it has been copied itself, the last copy will do.
  const chart = { ...before, plot };
  let copying;
  const copy = () => plot.querySelector(".main-svg") && Object.assign(chart, { marks: marksOf(plot), standIn: standIn(plot) });
  const copySoon = () => {
    clearTimeout(copying);
    copying = setTimeout(copy, COPY_DELAY);
  };
  before?.standIn?.remove();
  charts.set(name, chart);
  plot.on("plotly_afterplot", copySoon);
  copySoon();
  // Plotly draws a new chart two or three times before it is first seen.
  if (before?.marks && !wantsStillness.matches) requestAnimationFrame(() => move(marksOf(plot), before.marks));
}

function look() {
  const now = performance.now();
  for (const [name, chart] of charts) {
    if (chart.plot.isConnected || chart.standIn?.isConnected) chart.left = undefined;
    else if (now - (chart.left ??= now) > LONGEST_ABSENCE) charts.delete(name);
  }
  for (const host of document.querySelectorAll("[data-testid=stElementContainer][class*=st-key-]")) {
    const name = location.pathname + host.className.match(/st-key-(\S+?)(-interim\d+)?(\s|$)/)[1];
    const [chart, plot] = [charts.get(name), host.querySelector(".js-plotly-plot")];
    if (plot?.on && plot !== chart?.plot) follow(name, plot);
    else if (chart?.standIn && !chart.plot.isConnected && chart.standIn.parentElement !== host) host.append(chart.standIn);
  }
  // An element that has taken a chart's place must not keep its stand-in.
  for (const [name, { standIn: node }] of charts) {
    if (node?.isConnected && !node.parentElement.className.includes(`st-key-${name.slice(location.pathname.length)}`)) node.remove();
  }
}

export default function () {
  if (window.warLabCharts) return;
  window.warLabCharts = charts;
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  look();
}
