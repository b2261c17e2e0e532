// Play: each move goes to the server, which answers with the frames that the player may see.

const PLAY_MILLISECONDS = 750;
const HURRIED_MILLISECONDS = 110;
const LONGEST_HURRY = 2500;
const PATIENCE_MILLISECONDS = 5000;

// The pot as buttons. Picking the last card but one settles the order.
class PotChooser {
  constructor(cards, strategy, choose) {
    this.choose = choose;
    this.order = [];
    this.cards = cards.map((card, place) => {
      const content = [cardNode(card, true), html("span", { class: "tag" })];
      const attributes = { class: "pick", "aria-label": cardName(card), "aria-pressed": "false" };
      return button(content, () => this.pick(place), attributes);
    });
    const words = "Your pot: pick the cards in the order they go under. The first comes up first.";
    const leave = button(withKey(`Leave it to ${strategy}`, "Enter"), () => choose(null));
    const cardRow = html("div", { class: "picks" }, this.cards);
    this.node = html("div", { class: "chooser" }, html("p", {}, words), cardRow, leave);
  }

  pick(place) {
    if (this.order.includes(place)) this.order = this.order.filter((other) => other !== place);
    else this.order.push(place);
    const left = [...this.cards.keys()].filter((other) => !this.order.includes(other));
    if (left.length === 1) this.order.push(left.pop());
    this.cards.forEach((card, at) => {
      card.setAttribute("aria-pressed", String(this.order.includes(at)));
      card.lastChild.textContent = this.order.indexOf(at) + 1 || "";
    });
    if (!left.length) this.choose(this.order);
  }
}

// Folded until asked for, and then it stays open from pot to pot.
class Hint {
  constructor() {
    this.body = html("div");
    this.title = html("summary");
    this.node = html("details", { class: "hint" }, this.title, this.body);
  }

  show({ hint: { order, text }, watcher }, choose) {
    this.title.textContent = `Hint: what would ${watcher} do?`;
    this.body.replaceChildren(html("p", {}, text), button("Do that", () => choose(order)));
  }
}

function withKey(label, key) {
  return [label, html("kbd", { "aria-hidden": "true" }, key)];
}

// The server writes each move into the address, which Streamlit would make a step of history.
function keepMovesOutOfHistory() {
  const push = history.pushState;
  if (push.skipsMoves) return;
  const rest = (address) => {
    address.searchParams.delete("played");
    address.searchParams.sort();
    return address.href;
  };
  history.pushState = (state, title, url) => {
    const to = new URL(url, location);
    const isMove = to.searchParams.has("played") && rest(to) === rest(new URL(location));
    (isMove ? History.prototype.replaceState : push).call(history, state, title, url);
  };
  history.pushState.skipsMoves = true;
}

// The game in progress waits in this browser, for a new tab or a new session.
const waitingGame = {
  read() {
    try {
      return localStorage.getItem("war-lab-game");
    } catch {
      return null; // A frame on another site may have no storage.
    }
  },
  write(link) {
    try {
      localStorage.setItem("war-lab-game", link ?? "");
    } catch {
      // Then only the address holds the game.
    }
  },
};

class Play {
  constructor() {
    this.stage = html("div");
    this.where = html("b", { class: "where" });
    this.caption = html("span", { class: "caption", "aria-hidden": "true" });
    // Frames pass too quickly to be read aloud, so a move is announced all at once.
    this.spoken = html("span", { class: "spoken", "aria-live": "polite", "aria-atomic": "true" });
    this.choosing = html("div");
    this.hint = new Hint();
    this.buttons = {
      round: button(withKey("Play a round", "Enter"), () => this.act("round"), { class: "main" }),
      shuffle: button(withKey("Shuffle, then play", "S"), () => this.act("shuffle")),
      war: button(withKey("Play to the next war", "W"), () => this.act("war")),
      finish: button("Finish for me", () => this.act("finish")),
    };
    this.ask = checkbox("Let me order the pots I win", () => this.showWhoOrders());
    const story = html("p", { class: "story" }, this.where, this.caption, this.spoken);
    const moves = html("div", { class: "group moves" }, Object.values(this.buttons));
    this.controls = html("div", { class: "controls" }, moves, this.ask.node);
    const undo = button("Undo “Finish for me”", () => this.act("undo"));
    this.undoing = html("div", { class: "controls" }, html("div", { class: "group" }, undo));
    const parts = [this.stage, story, this.choosing, this.controls, this.undoing];
    this.node = html("div", { class: "war", tabindex: -1 }, parts);
    const keys = {
      Enter: () => this.act(this.data.pot ? "order" : "round"),
      s: () => this.act("shuffle"),
      w: () => this.act("war"),
    };
    this.stopListening = listenForKeys((key) => !this.data.banner && keys[key]);
  }

  act(move, order = null) {
    const { turn, pot, banner } = this.data;
    if (this.isWaiting || (banner && move !== "undo") || (pot && move !== "order" && move !== "finish")) return;
    // A press while the cards are still moving must not give away a choice not yet seen.
    if (pot && move !== "finish" && this.index < this.timeline.last) return this.show(this.timeline.last);
    this.setWaiting(true);
    keepMovesOutOfHistory();
    this.send((this.unanswered = { move, order, turn, askOrder: this.ask.input.checked }));
  }

  // Only a move of one's own makes it one's own game: opening a friend's link does not.
  keepWaiting({ link, banner, turn, isAskedFor }) {
    const waiting = waitingGame.read();
    if (link && this.unanswered) waitingGame.write(banner ? null : link);
    else if (!link && isAskedFor && waiting === this.data?.link) waitingGame.write(null);
    else if (!link && !isAskedFor && waiting) {
      keepMovesOutOfHistory();
      this.send({ move: "resume", link: waiting, turn });
    }
  }

  showWhoOrders() {
    this.felt.seats[0].showByHand(this.ask.input.checked && !this.data.table.isOnePass);
  }

  setWaiting(isWaiting) {
    this.isWaiting = isWaiting;
    clearTimeout(this.patience);
    // A move can be lost on the way. The server ignores one that arrives twice.
    if (isWaiting) this.patience = setTimeout(() => this.setWaiting(false), PATIENCE_MILLISECONDS);
    this.node.setAttribute("aria-busy", String(isWaiting));
  }

  update(data) {
    if (data.turn === this.data?.turn) {
      // The server has opened the address again, so a move made without a connection can go now.
      if (this.unanswered && data.opening !== this.data.opening) this.send(this.unanswered);
      this.data = data;
      return;
    }
    const isNewGame = data.game !== this.data?.game;
    if (isNewGame) this.unanswered = null;
    this.keepWaiting(data);
    this.unanswered = null;
    this.data = data;
    this.timeline = new Timeline(data.table.start, data.frames);
    this.setWaiting(false);
    if (isNewGame) {
      this.felt = new Felt(data.table);
      this.stage.replaceChildren(this.felt.node);
      this.ask.input.checked = data.askOrder;
      this.ask.node.hidden = data.table.isOnePass;
      this.buttons.war.replaceChildren(...withKey(`Play to the next ${data.table.clash}`, "W"));
      this.showWhoOrders();
    }
    const { activeElement } = this.node.getRootNode();
    if (this.choosing.contains(activeElement) || this.undoing.contains(activeElement)) {
      this.node.focus({ preventScroll: true });
    }
    this.choosing.replaceChildren();
    this.controls.hidden = Boolean(data.banner);
    this.undoing.hidden = !data.canUndo;
    for (const [move, control] of Object.entries(this.buttons)) {
      setAvailable(control, !data.pot || move === "finish");
    }
    const fresh = data.frames.slice(data.firstNew);
    const latest = fresh.filter((frame) => frame.round === fresh.at(-1).round);
    const words = latest.map((frame) => frame.caption);
    this.spoken.textContent = [...words, data.pot ? "Choose the order of your pot." : ""].join(" ");
    this.show(isNewGame ? this.timeline.last : data.firstNew, !isNewGame);
  }

  show(index, isMoving = false) {
    clearTimeout(this.timer);
    const { frames, last } = this.timeline;
    const frame = frames[index];
    const isHurried = frame.round < frames[last].round;
    const hurried = Math.min(HURRIED_MILLISECONDS, LONGEST_HURRY / last);
    const duration = isMoving && !isHurried ? PLAY_MILLISECONDS / 2 : 0;
    const banner = index === last ? this.data.banner : "";
    this.index = index;
    this.felt.show(this.timeline.stateAt(index), frame, { duration, banner });
    this.where.textContent = frame.round ? `Round ${grouped(frame.round)}` : "The deal";
    // As the table is cleared, keep the words that say why.
    const clears = ({ moves }) => ["take", "remove"].includes(moves[0]?.[0]);
    const since = frames.findLastIndex((each, at) => at <= index && !clears(each));
    this.caption.textContent = frames.slice(since, index + 1).map((each) => each.caption).join(" ");
    if (index < last) {
      const pause = isHurried ? hurried : PLAY_MILLISECONDS;
      this.timer = setTimeout(() => this.show(index + 1, true), pause);
    } else if (this.data.pot) this.offerPot();
  }

  offerPot() {
    const { pot, table } = this.data;
    const choose = (order) => this.act("order", order);
    const chooser = new PotChooser(pot, table.seats[0].strategy, choose);
    this.hint.show(this.data, choose);
    chooser.node.append(this.hint.node);
    this.choosing.replaceChildren(chooser.node);
    // From here Enter leaves the pot to the strategy, and Tab reaches its first card.
    this.node.focus({ preventScroll: true });
    chooser.node.scrollIntoView({ block: "nearest" });
  }

  close() {
    clearTimeout(this.timer);
    clearTimeout(this.patience);
    this.stopListening();
  }
}
