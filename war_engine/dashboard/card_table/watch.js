// Watch: the table, its controls and its graphs. Only another window of rounds needs the server.

const FRAME_MILLISECONDS = 900;
const LONGEST_MOVE = 380;
const SPEEDS = [0.5, 1, 2, 4, 10, 30];
const FASTEST_ANNOUNCED = 1;
const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 4.5 17.5 6.5 12 12l5.5 5.5-2 2L8 12z",
  play: "M8 5v14l11-7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M8.5 4.5 6.5 6.5 12 12l-5.5 5.5 2 2L16 12z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};

const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
function iconButton(name, label, key, action) {
  const classes = name === "play" ? "icon main" : "icon";
  const title = `${label} (${key})`;
  return button(icon(name), action, { class: classes, "aria-label": label, title });
}
const isAce = (frame) => frame.ace;

class Watch {
  constructor() {
    this.address = new AddressWriter();
    this.speed = 1;
    this.isPlaying = false;
    this.stage = html("div");
    this.where = html("b", { class: "where" });
    this.caption = html("span", { class: "caption", "aria-live": "polite", "aria-atomic": "true" });
    this.allCards = html("div", { class: "all-cards", hidden: "" });
    this.paging = html("p", { class: "paging" });
    this.analysis = new Analysis((round) => this.pauseAnd(() => this.goToRound(round)));
    const story = html("p", { class: "story" }, this.where, this.caption);
    const parts = [this.stage, story, this.controls(), this.paging, this.allCards];
    this.node = html("div", { class: "war", tabindex: -1 }, parts, this.analysis.node);
    this.stopListening = listenForKeys((key) => this.keys[key]);
  }

  controls() {
    const paused = (action) => () => this.pauseAnd(action);
    const keys = (this.keys = {
      Home: paused(() => this.goToRound(0)),
      ArrowLeft: paused(() => this.step(-1)),
      " ": () => this.setPlaying(!this.isPlaying),
      ArrowRight: paused(() => this.step(1)),
      End: paused(() => this.goToRound(this.data.rounds)),
      w: paused(() => this.seek(isClash)),
      a: paused(() => this.seek(isAce)),
    });
    const { war, ace, ...transport } = (this.buttons = {
      first: iconButton("first", "First", "Home", keys.Home),
      back: iconButton("back", "Back", "←", keys.ArrowLeft),
      play: iconButton("play", "Play", "Space", keys[" "]),
      forward: iconButton("forward", "Forward", "→", keys.ArrowRight),
      last: iconButton("last", "Last", "End", keys.End),
      war: button("Next war", keys.w, { title: "Next war (W)" }),
      ace: button("Next ace captured", keys.a, { title: "Next ace captured (A)" }),
    });
    const speed = html(
      "select",
      { "aria-label": "Speed", onchange: () => this.setSpeed(Number(speed.value)) },
      SPEEDS.map((value) => html("option", { value, selected: value === 1 && "" }, `${value}×`)),
    );
    const scrub = paused(() => this.show(this.scrubber.valueAsNumber));
    const slider = { class: "scrubber", type: "range", "aria-label": "Place in the game" };
    this.scrubber = html("input", { ...slider, oninput: scrub });
    this.peek = checkbox("Show all cards", () => this.show(this.index));
    const group = (...children) => html("div", { class: "group" }, ...children);
    const groups = [group(Object.values(transport), speed), group(war, ace), this.peek.node];
    return html("div", { class: "controls" }, this.scrubber, groups);
  }

  update({ id, openAt, window, isRevealed, isSaved }) {
    this.isSaved = isSaved; // In a saved page, with no server and no address
    this.analysis.isRevealed = isRevealed;
    const opening = JSON.stringify([id, openAt]);
    if (id !== this.data?.id) {
      // The button or box that chose this game would keep the keys for itself.
      const isChooser = document.activeElement.matches("button:not(:focus-visible), .st-key-widget_game input");
      if (isChooser) this.node.focus({ preventScroll: true });
      const data = { id, ...JSON.parse(window) };
      if (!this.isFetching) this.setPlaying(false);
      this.data = data;
      this.timeline = new Timeline(data.table.start, data.frames);
      this.felt = new Felt(data.table);
      this.stage.replaceChildren(this.felt.node);
      const next = `Next ${data.table.clash}`;
      Object.assign(this.buttons.war, { textContent: next, title: `${next} (W)` });
      this.scrubber.max = this.timeline.last;
      this.allCards.style.minHeight = "";
      this.analysis.set(data, this.timeline);
      this.showPaging();
      this.goToPlace(openAt);
      const arrival = this.isFetching && this.onArrival;
      this.isFetching = false;
      if (arrival) arrival();
    } else if (opening !== this.opening) this.pauseAnd(() => this.goToPlace(openAt));
    this.opening = opening;
    this.analysis.drawChances();
    this.writeAddress();
  }

  goToPlace({ round, step }) {
    const start = this.timeline.roundEnds.get(round - 1);
    if (!step || !start) return this.goToRound(round);
    this.show(Math.min(start.index + step, this.timeline.roundEnds.get(round).index));
  }

  showPaging() {
    const { first, last, rounds } = this.data;
    const earlier = button("Earlier rounds", () => this.fetch(first));
    const later = button("Later rounds", () => this.fetch(last + 1));
    setAvailable(earlier, first > 0);
    setAvailable(later, last < rounds);
    const range = `rounds ${grouped(first + 1)} to ${grouped(last)} of ${grouped(rounds)}`;
    const words = `This game is long, so the table and graphs show ${range}.`;
    this.paging.hidden = first === 0 && last === rounds;
    const others = this.isSaved ? ["The link below has the rest."] : [earlier, later];
    this.paging.replaceChildren(html("span", {}, words), ...others);
  }

  fetch(round, onArrival = null) {
    if (this.isSaved) return this.pauseAnd(() => this.show(round > this.data.first ? this.timeline.last : 0));
    Object.assign(this, { isFetching: true, onArrival });
    this.send({ round });
  }

  goToRound(round) {
    const end = this.timeline.roundEnds.get(round);
    if (end) this.show(end.index);
    else this.fetch(round);
  }

  get hasLater() {
    return this.data.last < this.data.rounds;
  }

  step(direction) {
    const index = this.index + direction;
    const duration = Math.min(LONGEST_MOVE, (0.6 * FRAME_MILLISECONDS) / this.speed);
    if (index >= 0 && index <= this.timeline.last) {
      this.show(index, direction > 0 && duration > 50 ? duration : 0);
    } else if (this.isFetching) return;
    else if (index < 0 && this.data.first > 0) this.fetch(this.data.first, () => this.step(-1));
    else if (index > 0 && this.hasLater) this.fetch(this.data.last + 1, () => this.show(1));
  }

  // If this window has no more, look in the next one, and stop at its end if it has none either.
  seek(test) {
    const found = this.timeline.next(this.index, test);
    if (found >= 0) this.show(found);
    else if (this.hasLater) {
      this.fetch(this.data.last + 1, () => {
        const later = this.timeline.next(0, test);
        this.show(later >= 0 ? later : this.timeline.last);
      });
    }
  }

  pauseAnd(action) {
    this.setPlaying(false);
    action();
  }

  get isAtEnd() {
    return this.index === this.timeline.last && !this.hasLater;
  }

  setSpeed(speed) {
    this.speed = speed;
    if (this.isPlaying) this.setPlaying(true);
  }

  setPlaying(isPlaying) {
    clearInterval(this.timer);
    const { play } = this.buttons;
    if (isPlaying !== this.isPlaying) {
      play.replaceChildren(icon(isPlaying ? "pause" : "play"));
      play.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    }
    this.isPlaying = isPlaying;
    // A screen reader cannot keep up with fast play.
    const isHushed = isPlaying && this.speed > FASTEST_ANNOUNCED;
    this.caption.setAttribute("aria-live", isHushed ? "off" : "polite");
    if (!isPlaying) return;
    const tick = () => (this.isAtEnd ? this.setPlaying(false) : this.step(1));
    this.timer = setInterval(tick, FRAME_MILLISECONDS / this.speed);
    if (this.isAtEnd) this.goToRound(0);
    else tick();
  }

  show(index, duration = 0) {
    const { timeline, buttons, data } = this;
    const frame = timeline.frames[index];
    const state = timeline.stateAt(index);
    this.index = index;
    const banner = this.isAtEnd ? data.banner : "";
    this.felt.show(state, frame, { duration, banner, peek: this.peek.input.checked });
    const where = `Round ${grouped(frame.round)} of ${grouped(data.rounds)}`;
    this.where.textContent = frame.round ? where : "The deal";
    this.caption.textContent = frame.caption;
    this.scrubber.value = index;
    this.scrubber.setAttribute("aria-valuetext", this.where.textContent);
    for (const name of ["first", "back"]) setAvailable(buttons[name], frame.round > 0);
    for (const name of ["forward", "last"]) setAvailable(buttons[name], !this.isAtEnd);
    setAvailable(buttons.war, this.hasLater || timeline.next(index, isClash) >= 0);
    setAvailable(buttons.ace, this.hasLater || timeline.next(index, isAce) >= 0);
    this.showAllCards(state);
    // The graphs must not give away a round that is still being played.
    const isRoundOver = timeline.roundEnds.get(frame.round).index === index;
    this.analysis.moveTo(isRoundOver ? frame.round : frame.round - 1);
    this.writeAddress();
  }

  showAllCards(state) {
    const { seats, ace } = this.data.table;
    this.allCards.hidden = !this.peek.input.checked;
    if (this.allCards.hidden) return;
    const pileName = sideName(this.data.table).toLowerCase();
    const rows = seats.map(({ name, colour }, seat) => {
      const chips = (pile) => state[pile][seat].map((card) => chipNode(card, ace));
      const side = state.side[seat].length ? [html("i", {}, pileName), ...chips("side")] : [];
      const label = html("span", { class: "entry" }, name);
      const cards = html("div", { class: "chips" }, chips("hand"), side);
      return html("div", { class: "row", style: `--player: ${colour}` }, label, cards);
    });
    this.allCards.replaceChildren("Top card first, with the aces in gold.", ...rows);
    // The panel only grows, so that the graphs under it keep still.
    this.allCards.style.minHeight = `${this.allCards.offsetHeight}px`;
  }

  writeAddress() {
    const { frames, roundEnds } = this.timeline;
    const { round } = frames[this.index];
    const isRoundOver = roundEnds.get(round).index === this.index;
    const step = isRoundOver ? 0 : this.index - roundEnds.get(round - 1).index;
    if (!this.isSaved) this.address.write({ round, step });
  }

  close() {
    clearInterval(this.timer);
    this.address.close();
    this.stopListening();
    this.analysis.close();
  }
}
