// An action waits until the server has caught up: with what was just typed, with what the tab remembers,
// or after a lost connection. Otherwise it would share, or leave behind, an address from before the typing,
// be undone by the reply, or reach a session that does not know its button.

const FIELD = ":is([data-testid=stTextInput], [data-testid=stNumberInput], [data-testid=stTextArea]) :is(input, textarea)";
const MENU = "[data-testid=stSelectbox]";
const PRESSED = "button, a, label, summary";
const [LONGEST_FOR_TYPING, LONGEST_FOR_REOPENING, LONGEST_FOR_CONTROLS] = [5000, 30_000, 1500];
const TREMBLE_PIXELS = 4;

const isField = (node) => node.matches?.(FIELD);
const isRunning = () => document.querySelector(".stApp").dataset.testScriptState !== "notRunning";
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

async function asRedrawn(node) {
  const isItsTwin = (other) => other.textContent === node.textContent;
  const find = () => (node.isConnected ? node : [...document.querySelectorAll(node.tagName)].find(isItsTwin));
  for (let waited = 0; !find() && waited < LONGEST_FOR_TYPING; waited += 50) await pause(50);
  return find();
}

// A page that is still loading moves its controls. One that slips from under a pressed mouse gets its click.
function followPresses() {
  let press;
  const begin = (event) => {
    const node = event.pointerType === "mouse" && event.button === 0 && event.composedPath()[0].closest?.(PRESSED);
    press = node && { down: event, node, top: node.getBoundingClientRect().top };
  };
  const release = async (event) => {
    const { down, node, top } = press || {};
    press = null;
    if (!node || node.getBoundingClientRect().top === top || event.composedPath().includes(node)) return;
    if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TREMBLE_PIXELS) return;
    await pause(0); // The control must first give up the press.
    if (node.isConnected) node.click();
  };
  addEventListener("pointerdown", begin, true);
  addEventListener("pointerup", release, true);
}

// Holds clicks and key presses while the server is behind, then plays them in order.
class ActionQueue {
  constructor() {
    this.held = [];
    this.waits = 0;
    const on = (type, listener) => addEventListener(type, listener, true);
    on("beforeinput", ({ target }) => {
      if (isField(target) && !target.closest("[data-testid=stForm]")) this.typing ??= { target, was: target.value };
    });
    // Sent at the press, the typing could redraw the page before the release, and the click would miss.
    on("mousedown", (event) => this.typing && event.target.closest(PRESSED) && !isField(event.target) && event.preventDefault());
    // A menu that opened now would be closed by the redrawing.
    for (const type of ["pointerdown", "mousedown"]) on(type, (event) => this.isTyped && event.target.closest(MENU) && swallow(event));
    on("focusout", () => this.sendTyping());
    on("keydown", (event) => {
      if (event.key === "Enter" && (event.target.matches("input") || event.ctrlKey || event.metaKey)) this.sendTyping();
      if (event.key.startsWith("Arrow") && event.target.closest("[data-testid=stSlider]")) this.hold(event);
    });
    on("click", (event) => {
      if (isField(event.target)) return;
      if (this.isTyped && event.target.closest(MENU)) return this.openLater(event);
      this.typing?.target.blur();
      this.hold(event);
    });
    on("war-lab-reopening", () => this.waitFor(this.reopened()));
    on("war-lab-recalling", () => this.waitFor(this.controlsAnswered(LONGEST_FOR_TYPING)));
    followPresses();
  }

  answer(longest) {
    const answered = new Promise((resolve) => addEventListener("war-lab-answer", resolve, { once: true }));
    return Promise.race([answered, pause(longest)]);
  }

  async controlsAnswered(longest) {
    await this.answer(longest);
    for (let waited = 0; isRunning() && waited < LONGEST_FOR_CONTROLS; waited += 50) await pause(50);
  }

  get isTyped() {
    return Boolean(this.typing) && this.typing.target.value !== this.typing.was;
  }

  sendTyping() {
    if (this.isTyped) this.waitFor(this.answer(LONGEST_FOR_TYPING));
    this.typing = null;
  }

  async openLater(event) {
    swallow(event);
    const { ariaLabel } = event.target.closest(MENU).querySelector("input");
    const answered = this.controlsAnswered(LONGEST_FOR_TYPING);
    this.typing.target.blur();
    await answered;
    const menu = [...document.querySelectorAll(MENU)].find((each) => each.querySelector("input").ariaLabel === ariaLabel);
    menu?.querySelector("input").focus();
    menu?.querySelector("input").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
  }

  async reopened() {
    document.body.classList.add("reopening"); // A slider's drag cannot be played again.
    await this.controlsAnswered(LONGEST_FOR_REOPENING);
    document.body.classList.remove("reopening");
  }

  hold(event) {
    if (!this.waits) return;
    swallow(event);
    const [target] = event.composedPath();
    const node = (event.type === "click" && target.closest(PRESSED)) || target;
    // A pill that hears no click after its press makes one of its own.
    if (event.type === "click" && !event.isTrusted && this.held.at(-1)?.node === node) return;
    this.held.push({ node, event: new event.constructor(event.type, event) });
  }

  async waitFor(promise) {
    this.waits++;
    await promise;
    if (--this.waits) return;
    for (const { node, event } of this.held.splice(0)) {
      const present = await asRedrawn(node);
      if (!present?.disabled) present?.dispatchEvent(event);
    }
  }
}

export default function ({ data: run }) {
  const isFirst = !window.warLabActionQueue;
  const queue = (window.warLabActionQueue ??= new ActionQueue());
  // Streamlit may call this again for the same run, which is no answer.
  if (queue.run !== run) dispatchEvent(new Event("war-lab-answer"));
  queue.run = run;
  // The scripts load in any order.
  if (isFirst && window.warLabHistory?.hasRecalled) dispatchEvent(new Event("war-lab-recalling"));
}
