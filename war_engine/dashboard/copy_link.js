function publicLink() {
  const address = new URL(location.href);
  // Community Cloud serves the app in a frame under /~/+, which is not part of its public address.
  address.pathname = address.pathname.replace("/~/+/", "/");
  // Whoever opens the link should get the whole page, with its menu.
  for (const key of ["embed", "embed_options"]) address.searchParams.delete(key);
  return address.href;
}

export default function ({ parentElement }) {
  const button = parentElement.querySelector("button");
  const fallback = parentElement.querySelector("input");
  button.onclick = async () => {
    const link = publicLink();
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
