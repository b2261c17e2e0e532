// A graph under the table: a band for each player, stacked, with a cursor tied to the table.

const PLOT = { left: 38, right: 8, top: 22, height: 96, bottom: 20 };
const SMALLEST_MARK_GAP = 3;

function roundTicks(first, last, most) {
  const rough = Math.max(1, (last - first) / most);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough);
  const ticks = [];
  for (let tick = Math.ceil(first / step) * step; tick <= last; tick += step) ticks.push(tick);
  return ticks;
}

class Graph {
  constructor(name, title, jumpTo) {
    // save_chart.js gives each of these a Save menu.
    (window.warLabGraphs ??= new Set()).add(Object.assign(this, { name }));
    this.readout = html("span", { class: "readout" });
    this.canvas = svg("svg", { role: "img" });
    this.note = html("p", { class: "note" });
    this.label = html("b");
    this.setTitle(title);
    const heading = html("figcaption", {}, this.label, this.readout);
    this.node = html("figure", { class: `graph ${name}` }, heading, this.canvas, this.note);
    const point = (event) => jumpTo(this.roundAt(event));
    this.canvas.onclick = point;
    // A finger that moves is scrolling the page.
    this.canvas.onpointermove = (event) => event.pointerType === "mouse" && event.buttons && point(event);
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(this.canvas);
  }

  setTitle(title) {
    this.title = this.label.textContent = title;
    this.canvas.setAttribute("aria-label", `${title}, by round`);
  }

  // plot: { first, last, top, label(value), colours, points: [{ round, values }], marks, flag }
  set(plot) {
    this.plot = plot;
    dispatchEvent(new Event("war-lab-graph"));
    this.draw();
  }

  get width() {
    return Math.max(1, this.canvas.clientWidth - PLOT.left - PLOT.right);
  }

  x(round) {
    const { first, last } = this.plot;
    return PLOT.left + (this.width * (round - first)) / (last - first);
  }

  y(value) {
    return PLOT.top + PLOT.height * (1 - value / this.plot.top);
  }

  roundAt(event) {
    const { first, last } = this.plot;
    const share = (event.clientX - this.canvas.getBoundingClientRect().x - PLOT.left) / this.width;
    return Math.round(first + clamp(share, 0, 1) * (last - first));
  }

  draw() {
    if (!this.plot) return;
    const { left, top, height, bottom } = PLOT;
    this.cursor = svg("path", { class: "cursor", d: `M0 ${top}v${height}` });
    this.story = svg("g", { class: "story-so-far" }, ...this.bands(), ...this.marks(), ...this.flag());
    this.canvas.setAttribute("height", top + height + bottom);
    this.canvas.replaceChildren(
      svg("rect", { class: "ground", x: left, y: top, width: this.width, height }),
      this.story,
      ...this.axes(),
      this.cursor,
    );
    this.moveCursor(this.round ?? this.plot.first, this.inView ?? this.plot.first);
  }

  bands() {
    const { points, colours } = this.plot;
    const edge = (players) =>
      points.map(({ round, values }) => {
        const total = values.slice(0, players).reduce((sum, value) => sum + value, 0);
        return `${this.x(round).toFixed(1)},${this.y(total).toFixed(1)}`;
      });
    return colours.map((fill, seat) => {
      const outline = [...edge(seat + 1), ...edge(seat).reverse()].join(" ");
      return svg("polygon", { class: "band", fill, points: outline });
    });
  }

  axes() {
    const { first, last, top, label } = this.plot;
    const levels = [0, top / 2, top].map((value) =>
      svg("text", { x: PLOT.left - 5, y: this.y(value) + 4, "text-anchor": "end" }, label(value)),
    );
    const ticks = roundTicks(first, last, this.width / 80).map((round) => {
      const anchor = this.x(round) > PLOT.left + this.width - 20 ? "end" : "middle";
      const place = { x: this.x(round), y: this.y(0) + 14, "text-anchor": anchor };
      return svg("text", place, round ? grouped(round) : "deal");
    });
    const halfway = `M${PLOT.left} ${this.y(top / 2)}h${this.width}`;
    return [...levels, ...ticks, svg("path", { class: "half", d: halfway })];
  }

  marks() {
    const lastAt = {};
    return (this.plot.marks ?? []).flatMap(({ round, kind, colour }) => {
      const x = this.x(round);
      if (x - lastAt[kind] < SMALLEST_MARK_GAP) return [];
      lastAt[kind] = x;
      const d = kind === "war" ? `M${x} ${PLOT.top - 7}v6` : `M${x} 2l5 6-5 6-5-6Z`;
      return svg("path", { class: `${kind}-mark`, d, fill: colour });
    });
  }

  // A labelled line: the start of a loop, or the turning point.
  flag() {
    if (!this.plot.flag) return [];
    const { round, label, labelY } = this.plot.flag;
    const x = this.x(round);
    const onLeft = x > PLOT.left + this.width / 2;
    const place = { x: x + (onLeft ? -5 : 5), y: labelY, "text-anchor": onLeft ? "end" : "start" };
    return [
      svg("path", { class: "flag", d: `M${x} 6V${this.y(0)}` }),
      svg("text", { class: "flag-label", ...place }, label),
    ];
  }

  // Rounds after `inView` are left undrawn, so as not to give the winner away.
  moveCursor(round, inView) {
    Object.assign(this, { round, inView });
    const clip = `polygon(0 0, ${this.x(inView)}px 0, ${this.x(inView)}px 100%, 0 100%) view-box`;
    if (this.story) this.story.style.clipPath = inView < this.plot.last ? clip : "";
    this.cursor?.setAttribute("transform", `translate(${this.x(round)} 0)`);
  }

  showReadout(seats, texts, remark = "") {
    const entries = texts.map((text, seat) => {
      const name = seats.length > 2 ? seats[seat].name.replace(/^Player /, "P") : seats[seat].name;
      const style = `--player: ${seats[seat].colour}`;
      return html("span", { class: "entry", style }, `${name} `, html("b", {}, text));
    });
    this.readout.replaceChildren(...entries, remark);
  }

  close() {
    this.resizing.disconnect();
    window.warLabGraphs.delete(this);
  }
}
