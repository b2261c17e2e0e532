// The menu opens a page with a bare address, and the page then writes its link. Left as two steps
// of history, they would need two presses of Back.
function mergeBareAddresses() {
  const push = History.prototype.pushState;
  history.pushState = (state, title, url) => {
    const fillsIn = !location.search && new URL(url, location).pathname === location.pathname;
    (fillsIn ? history.replaceState : push).call(history, state, title, url);
  };
}

export default function ({ parentElement }) {
  mergeBareAddresses();
  const button = parentElement.querySelector("button");
  const fallback = parentElement.querySelector("input");
  button.onclick = async () => {
    // Community Cloud serves the app in a frame under /~/+, which is not part of its public address.
    const link = window.location.href.replace("/~/+/", "/");
    try {
      await navigator.clipboard.writeText(link);
      button.textContent = "Link copied";
      setTimeout(() => (button.textContent = "Copy link"), 2000);
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      fallback.hidden = false;
      fallback.value = link;
      fallback.select();
    }
  };
}
