// The table itself: a seat for each player, with piles and a lane for the cards in play.

const THICKEST_PILE = 9;
const MOST_CARDS_ANIMATED = 48;
const TAG_WIDTH = 19;
const MOST_TAG_ROWS = 4;
const FEWEST_COUNTED_DOWN = 4;

const sideName = (table) => (table.isOnePass ? "Score pile" : "Side pile");
const columnsIn = (state) => (state.leaving ?? state).columns;

class Seat {
  constructor(about, table) {
    this.about = about;
    this.table = table;
    this.piles = { hand: this.pile("Hand"), side: table.sidePiles && this.pile(sideName(table)) };
    this.letters = [...about.template].map((letter) => html("span", {}, letter));
    this.wars = html("div");
    this.lane = html("div", { class: "lane" });
    const label = html("div", { class: "strategy", title: about.fullStrategy }, about.strategy);
    const lit = html("div", { class: "template", title: "The lit letter comes next" }, this.letters);
    this.strategy = about.template ? html("div", {}, about.isNamed && label, lit) : label;
    this.byHand = html("div", { class: "strategy" }, "Your own order");
    this.showByHand(false);
    const you = about.isYou && html("div", { class: "you" }, "You");
    const labels = [html("b", {}, about.name), you, this.strategy, this.byHand, this.wars];
    const plate = html("div", { class: "plate" }, labels);
    const piles = html("div", { class: "piles" }, this.piles.hand, this.piles.side);
    const style = `--player: ${about.colour}`;
    const attributes = { class: "seat", style, role: "group", "aria-label": about.name };
    this.node = html("div", attributes, plate, piles, this.lane);
  }

  showByHand(isByHand) {
    this.strategy.hidden = isByHand;
    this.byHand.hidden = !isByHand;
  }

  pile(label) {
    const count = html("span", { class: "count" });
    return html("div", { class: "pile", title: label }, html("span", { class: "back" }), count);
  }

  // The tags of a crowded pot go in several rows. If that is not enough, some are left out.
  spreadTags() {
    const tags = this.lane.querySelectorAll(".tag");
    if (tags.length < 2) return;
    const pitch = Math.max(0.1, this.lane.firstChild.getBoundingClientRect().width);
    const apart = Math.ceil(TAG_WIDTH / pitch);
    const stride = Math.ceil(apart / MOST_TAG_ROWS);
    tags.forEach((tag, at) => {
      if (at % stride) tag.remove();
      else tag.style.setProperty("--row", (at / stride) % Math.ceil(apart / stride));
    });
  }

  showPiles(state, seat) {
    for (const [name, node] of Object.entries(this.piles).filter(([, node]) => node)) {
      const count = state[name][seat].length;
      node.lastChild.textContent = count;
      node.classList.toggle("empty", count === 0);
      node.style.setProperty("--thickness", (THICKEST_PILE * count) / this.table.cards);
    }
    const place = state.places[seat];
    this.letters.forEach((letter, at) => letter.classList.toggle("next", at === place));
    if (this.table.warsToWin) {
      this.wars.textContent = `${state.warsWon[seat]} of ${this.table.warsToWin} wars`;
    }
  }
}

const slot = (...children) => html("span", { class: "slot" }, ...children);

class Felt {
  constructor(table) {
    this.table = table;
    this.seats = table.seats.map((about) => new Seat(about, table));
    this.banner = html("div", { class: "banner" });
    this.pot = html("div", { class: "left-over" });
    this.gone = html("div", { class: "gone" });
    this.shown = []; // { card, node, player, column } for each card in a lane
    const seats = this.seats.map((seat) => seat.node);
    const layout = seats.length === 2 ? "duel" : "crowd";
    const middle = html("div", { class: "middle" }, this.banner, this.pot, table.removesCards && this.gone);
    this.cloth = html("div", { class: `cloth ${layout}` }, seats, middle);
    this.node = html("div", { class: "rail" }, this.cloth);
  }

  // `duration` is how long cards take to get there from the frame before; 0 puts them there.
  show(state, frame, { duration = 0, peek = false, banner = "" } = {}) {
    const isMoving = duration > 0 && !prefersStillness();
    for (const ghost of this.cloth.querySelectorAll(".ghost")) ghost.remove();
    const before = { state: this.state, cards: isMoving ? this.measure() : [] };
    this.state = state;
    this.shown = [];
    const held = heldIn(state);
    this.seats.forEach((seat, index) => {
      const player = index + 1;
      const isTaker = state.taken?.player === player;
      const isInPlay = columnsIn(state).flat().some(([owner]) => owner === player);
      seat.showPiles(state, index);
      seat.lane.replaceChildren(
        ...(isTaker ? this.takenSlots(state.taken) : this.laidSlots(state, frame, player, peek)),
      );
      seat.lane.style.setProperty("--columns", columnsIn(state).length);
      if (isTaker) seat.spreadTags();
      seat.node.classList.toggle("taker", isTaker);
      seat.node.classList.toggle("out", !held[index] && !isInPlay && !this.table.isOnePass);
    });
    this.pot.textContent = state.pot.length ? `${state.pot.length} cards wait in the pot` : "";
    this.gone.textContent = `${state.gone} ${state.gone === 1 ? "card" : "cards"} gone`;
    this.showBanner(state, frame, banner);
    if (isMoving && this.shown.length <= MOST_CARDS_ANIMATED) this.move(before, duration);
  }

  showBanner(state, frame, banner) {
    const isWar = Boolean(frame.war) || state.columns.length > 1;
    const name = frame.forced ? "Forced war" : "War";
    const war = frame.war > 1 ? `${name} × ${frame.war}` : isWar && name;
    const tie = frame.tie && (frame.forced ? "Forced tie" : "Tie");
    const loud = banner || war || tie || (frame.ace && "Ace captured");
    const going = this.table.isOnePass ? "To the score pile" : "Going under, left to right";
    const quiet = (state.taken && going) || (state.leaving && "Leaving the game");
    this.banner.textContent = loud || quiet || "";
    this.banner.classList.toggle("loud", Boolean(loud));
  }

  laidSlots(state, frame, player, peek) {
    let latest;
    let run = []; // the slots of the latest face-down cards in a row
    const runs = [run];
    const slots = columnsIn(state).map((laid, column) => {
      const [, card, faceUp] = laid.find(([owner]) => owner === player) ?? [];
      const place = slot();
      place.classList.toggle("tucked", !peek && !laid.some(([, , isUp]) => isUp));
      if (card === undefined) return place;
      const node = cardNode(card, faceUp || peek);
      node.classList.toggle("peeked", !faceUp && peek);
      this.shown.push({ card, node, player, column });
      if (faceUp) {
        latest = node;
        runs.push((run = []));
      } else run.push(place);
      place.append(node);
      return place;
    });
    for (const long of runs.filter(({ length }) => length >= FEWEST_COUNTED_DOWN && !peek)) {
      long[0].append(html("span", { class: "tag", "aria-hidden": "true" }, `×${long.length}`));
    }
    if (frame.best?.includes(player)) latest?.classList.add(frame.war || frame.tie ? "tied" : "best");
    if (state.leaving?.players.includes(player)) latest.classList.add("leaving");
    return slots;
  }

  takenSlots({ player, cards, letters }) {
    return cards.map((card, at) => {
      const node = cardNode(card, true);
      this.shown.push({ card, node, player });
      if (this.table.isOnePass) return slot(node);
      const tag = html("span", { class: letters ? "tag letter" : "tag" }, letters[at] ?? at + 1);
      return slot(node, tag);
    });
  }

  measure() {
    return this.shown.map((shown) => ({ ...shown, box: shown.node.getBoundingClientRect() }));
  }

  move(before, duration) {
    const timing = { duration, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" };
    const { taken } = before.state ?? {};
    const isLeaving = ({ node }) => node.matches(".leaving");
    if (taken) this.slideTo(this.seats[taken.player - 1].piles[taken.pile], before.cards, timing);
    this.slideTo(this.gone, before.cards.filter(isLeaving), timing, 0);
    const onTable = taken ? [] : before.cards.filter((old) => !isLeaving(old));
    const firstNewColumn = before.state?.columns.length ?? 0;
    for (const { card, node, player, column, box } of this.measure()) {
      const isSame = this.state.taken
        ? (old) => old.card === card
        : (old) => old.player === player && old.column === column;
      const found = onTable.findIndex(isSame);
      const [old] = found >= 0 || this.state.taken ? onTable.splice(found, 1) : [];
      const from = old?.box ?? this.seats[player - 1].piles.hand.getBoundingClientRect();
      const turns = !node.matches(".down") && (!old || old.node.matches(".down"));
      const shift = `translate(${from.x - box.x}px, ${from.y - box.y}px)`;
      const delay = old ? 0 : (Math.max(0, column - firstNewColumn) * duration) / 4 || 0;
      const transform = [`${shift} rotateY(${turns ? 180 : 0}deg)`, "translate(0) rotateY(0deg)"];
      node.animate({ transform }, { ...timing, delay });
    }
  }

  slideTo(target, cards, timing, lastOpacity = 1) {
    if (!cards.length) return;
    const cloth = this.cloth.getBoundingClientRect();
    const pile = target.getBoundingClientRect();
    const at = (box) => `translate(${box.x - cloth.x}px, ${box.y - cloth.y}px)`;
    for (const { node, box } of cards.slice(0, MOST_CARDS_ANIMATED)) {
      const ghost = html("span", { class: "ghost", "aria-hidden": "true" }, node.cloneNode(true));
      this.cloth.append(ghost);
      const animation = ghost.animate({ transform: [at(box), at(pile)], opacity: [1, lastOpacity] }, timing);
      animation.onfinish = () => ghost.remove();
    }
  }
}
