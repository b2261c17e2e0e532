export default function ({ parentElement }) {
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
