// A surprise changes the answer, which may be off the screen: above for a link, below on a phone.
function reveal({ target }) {
  if (!target.closest?.(".st-key-surprises button")) return;
  const line = document.querySelector(".st-key-settings-line");
  const { top } = line.getBoundingClientRect();
  if (top < 0 || top > innerHeight - 300) line.scrollIntoView({ block: "start" });
}

export default function () {
  addEventListener("click", reveal);
  return () => removeEventListener("click", reveal);
}
