// The tables keep their place in the address, without adding to the browser's history.

// Browsers limit how often the address may change.
const ADDRESS_INTERVAL = 350;

class AddressWriter {
  constructor() {
    this.pathname = location.pathname;
    // A click may be on Share or on a way out, and both need the address as it is now.
    this.flush = this.flush.bind(this);
    document.addEventListener("click", this.flush, true);
    window.addEventListener("war-lab-reopening", this.flush);
    // After Back, a place still waiting to be written belongs to the view that was left.
    this.forget = () => (this.waiting = null);
    window.addEventListener("popstate", this.forget);
  }

  // A key whose value is 0 is left out.
  write(values) {
    this.waiting = values;
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.flush();
    }, ADDRESS_INTERVAL);
  }

  flush() {
    const address = new URL(location.href);
    if (address.pathname !== this.pathname) return;
    for (const [key, value] of Object.entries(this.waiting ?? {})) {
      if (value) address.searchParams.set(key, value);
      else address.searchParams.delete(key);
    }
    this.waiting = null;
    if (address.href !== location.href) history.replaceState(history.state, "", address);
  }

  close() {
    clearTimeout(this.timer);
    document.removeEventListener("click", this.flush, true);
    window.removeEventListener("war-lab-reopening", this.flush);
    window.removeEventListener("popstate", this.forget);
  }
}
