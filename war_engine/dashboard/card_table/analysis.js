// What is under the Watch table: the cards held, and the chance of winning.

class Analysis {
  constructor(jumpTo) {
    this.jumpTo = jumpTo;
    this.held = new Graph("held", "Cards held", jumpTo);
    this.chance = new Graph("chance", "Chance of winning", jumpTo);
    this.turning = html("span");
    this.node = html("div", {}, this.held.node, this.chance.node);
    this.onChances = () => this.drawChances();
    window.addEventListener(CHANCES_EVENT, this.onChances);
  }

  set(data, timeline) {
    this.data = data;
    this.timeline = timeline;
    this.round = this.furthest = data.first;
    const colours = data.table.seats.map((seat) => seat.colour);
    this.axes = { first: data.first, last: data.last, colours };
    const { isOnePass, removesCards, clash } = data.table;
    // In one pass only the score piles count, and a hand does not.
    this.counted = isOnePass ? "scores" : "held";
    this.held.setTitle(isOnePass ? "Score piles" : "Cards held");
    const points = [...timeline.roundEnds].map(([round, end]) => ({ round, values: end[this.counted] }));
    const marks = data.frames.flatMap((frame) => {
      const { round, ace } = frame;
      if (ace) return { round, kind: "ace", colour: colours[ace - 1] };
      return isClash(frame) ? { round, kind: "war" } : [];
    });
    const loopIsInView = data.loop && timeline.roundEnds.has(data.loop.start);
    const flag = loopIsInView && { round: data.loop.start, label: data.loop.label, labelY: 38 };
    this.held.set({ ...this.axes, top: data.table.cards, label: String, points, marks, flag });
    this.held.note.replaceChildren(
      `Ticks are ${clash}s; diamonds are captured aces, in the taker's colour. Click to jump. `,
      removesCards && !isOnePass ? "Space above the colours is the cards that are gone. " : "",
      data.loop ? this.link("Go to the start of the loop", data.loop.start) : "",
    );
    this.drawChances();
  }

  link(label, round) {
    return button(label, () => this.jumpTo(round), { class: "link" });
  }

  drawChances() {
    if (!this.data) return;
    this.chances = chancesFor(this.data.id);
    const { points = [], turn, note = "Working out the chances…" } = this.chances ?? {};
    const flag = turn && { round: turn.round, label: "Turning point", labelY: 16 };
    this.chance.set({ ...this.axes, top: 1, label: (share) => `${100 * share}%`, points, flag });
    this.turning.replaceChildren(...(turn ? [this.link(turn.label, turn.round), ` ${turn.text} `] : []));
    this.chance.note.replaceChildren(this.turning, note);
    this.moveTo(this.round);
  }

  moveTo(round) {
    const { seats } = this.data.table;
    this.round = round;
    this.furthest = Math.max(this.furthest, round);
    const inView = this.isRevealed ? this.data.rounds : this.furthest;
    this.turning.hidden = inView < this.data.rounds;
    const isTold = !this.isRevealed && this.furthest === this.data.rounds;
    document.querySelector(".st-key-heading")?.classList.toggle("is-told", isTold);
    this.held.moveCursor(round, inView);
    this.chance.moveCursor(round, inView);
    const end = this.timeline.roundEnds.get(round);
    this.held.showReadout(seats, end[this.counted].map(String), end.gone ? `${end.gone} gone` : "");
    const point = this.chances?.points.findLast((point) => point.round <= round);
    const when = point?.round ? `after round ${grouped(point.round)}` : "at the deal";
    const remark = point && point.round !== round ? when : "";
    this.chance.showReadout(seats, point?.texts ?? [], remark);
  }

  close() {
    window.removeEventListener(CHANCES_EVENT, this.onChances);
    this.held.close();
    this.chance.close();
  }
}
