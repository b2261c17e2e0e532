// The win chances arrive later, through a component of their own, so the table need not wait.
// Either component can run first, so the latest chances are also kept on the window.

const CHANCES_EVENT = "war-lab-chances";

function deliverChances({ data }) {
  window.warLabChances = data;
  window.dispatchEvent(new Event(CHANCES_EVENT));
}

const chancesFor = (id) => (window.warLabChances?.id === id ? window.warLabChances : null);
