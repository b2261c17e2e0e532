// Plotly selects the point last hovered over, and a finger does not hover. So hover for it.
function hoverFirst({ pointerType, target, clientX, clientY }) {
  if (pointerType !== "mouse" && target.closest(".js-plotly-plot .draglayer")) {
    target.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY, bubbles: true }));
  }
}

export default function () {
  document.addEventListener("pointerdown", hoverFirst, true);
  return () => document.removeEventListener("pointerdown", hoverFirst, true);
}
