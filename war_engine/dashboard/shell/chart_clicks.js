// Reports the point under a click or a tap. Plotly's own click is of the point last hovered over,
// which a finger never has, and a quick mouse has not yet.

const LONGEST_SLIP = 8; // pixels between down and up
const HOVER_INTERVAL = 60; // Plotly hovers at most every 50 ms.
const MOST_TRIES = 15;

const pause = () => new Promise((resolve) => setTimeout(resolve, HOVER_INTERVAL));

function pointUnder(plot, { clientX, clientY }) {
  let found;
  const note = ({ points }) => (found = points[0]);
  window.Plotly.Fx.unhover(plot);
  plot.on("plotly_hover", note);
  plot.querySelector(".nsewdrag").dispatchEvent(new MouseEvent("mousemove", { clientX, clientY, bubbles: true }));
  plot.removeListener("plotly_hover", note);
  return found;
}

// A run may be drawing the chart and its sender afresh at this very moment.
async function report(name, senders, event) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    await pause();
    const plot = document.querySelector(`.st-key-${name} .nsewdrag`)?.closest(".js-plotly-plot");
    const point = plot?.on && document.querySelector(`.st-key-clicks-${name}`) && pointUnder(plot, event);
    if (point) return senders.get(name)("point", [point.curveNumber, point.pointNumber]);
  }
}

function listen(senders) {
  let down;
  const press = (event) => {
    const name = [...senders.keys()].find((each) => event.target.closest(`.st-key-${each} .draglayer`));
    down = event.button === 0 && name && { name, event };
  };
  const release = (event) => {
    const isClick = down && Math.hypot(event.clientX - down.event.clientX, event.clientY - down.event.clientY) <= LONGEST_SLIP;
    if (isClick) report(down.name, senders, event);
  };
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", release, true);
  return senders;
}

export default function ({ data: name, setTriggerValue }) {
  const senders = (window.warLabChartClicks ??= listen(new Map()));
  senders.set(name, setTriggerValue);
}
