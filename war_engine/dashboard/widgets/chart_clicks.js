// Reports the point under a click or a tap. Plotly's own click is of the point last hovered over,
// which a finger never has, and a quick mouse has not yet.

const LONGEST_SLIP = 8; // pixels between down and up
const HOVER_INTERVAL = 60; // Plotly hovers at most every 50 ms.

const pause = () => new Promise((resolve) => setTimeout(resolve, HOVER_INTERVAL));

async function pointUnder(plot, { clientX, clientY }) {
  let found;
  const note = ({ points }) => (found = points[0]);
  await pause();
  window.Plotly.Fx.unhover(plot);
  plot.on("plotly_hover", note);
  plot.querySelector(".nsewdrag").dispatchEvent(new MouseEvent("mousemove", { clientX, clientY, bubbles: true }));
  await pause();
  plot.removeListener("plotly_hover", note);
  return found;
}

export default function ({ data: name, parentElement, setTriggerValue }) {
  parentElement.listening?.abort();
  const { signal } = (parentElement.listening = new AbortController());
  let down;
  const press = (event) => {
    const plot = event.button === 0 && event.target.closest(`.st-key-${name} .draglayer`)?.closest(".js-plotly-plot");
    down = plot && { plot, event };
  };
  const release = async (event) => {
    if (!down || Math.hypot(event.clientX - down.event.clientX, event.clientY - down.event.clientY) > LONGEST_SLIP) return;
    const point = await pointUnder(down.plot, event);
    if (point) setTriggerValue("point", [point.curveNumber, point.pointNumber]);
  };
  addEventListener("pointerdown", press, { capture: true, signal });
  addEventListener("pointerup", release, { capture: true, signal });
  return () => parentElement.listening.abort();
}
