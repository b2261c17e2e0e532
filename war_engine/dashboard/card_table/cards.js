// The cards, drawn on a face of 100 by 140.

// Each suit fits a square from -10 to 10.
const SUIT_PATHS = {
  S: "M0-10C3-5 9-2 9 3 9 7.5 3.5 8 1 4.5 1.2 7 2 9 3.5 10H-3.5C-2 9-1.2 7-1 4.5-3.5 8-9 7.5-9 3-9-2-3-5 0-10Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5-9.5-10.5-1.5-11 0-5 1.5-11 9.5-10.5 9.5-4.5 9.5 1 3 5 0 10Z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z",
  C: "M-2.6-1.6A4.6 4.6 0 1 1 2.6-1.6 4.6 4.6 0 1 1 1 4.2Q1.3 8.5 3.5 10H-3.5Q-1.3 8.5-1 4.2A4.6 4.6 0 1 1-2.6-1.6Z",
  "": "M0-7 7 0 0 7-7 0Z",
};
const STAR_PATH = "M0-10 2.9-3.5 10-2.8 4.6 2 6.2 9 0 5.3-6.2 9-4.6 2-10-2.8-2.9-3.5Z";
const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const SUIT_SIGNS = { S: "♠\uFE0E", H: "♥\uFE0E", D: "♦\uFE0E", C: "♣\uFE0E", "": "" };
const RANK_NAMES = { J: "jack", Q: "queen", K: "king", A: "ace" };
const HEADWEAR = {
  K: "M35 62 32 41 42 51 50 36 58 51 68 41 65 62Z",
  Q: "M36 62 33 48Q40 56 42 44 47 53 50 39 53 53 58 44 60 56 67 48L64 62Z",
  J: "M34 62Q34 46 50 46L66 37Q64 45 59 48 66 52 66 62Z",
};
// The heights of the pips: [down each side, down the middle].
const PIP_ROWS = {
  2: [[], [38, 102]],
  3: [[], [36, 70, 104]],
  4: [[48, 92], []],
  5: [[45, 95], [70]],
  6: [[40, 70, 100], []],
  7: [[40, 70, 100], [55]],
  8: [[40, 70, 100], [55, 85]],
  9: [[38, 59, 81, 102], [70]],
  10: [[38, 59, 81, 102], [48.5, 91.5]],
};

function readCard(card) {
  const [, rank, suit] = card.match(/^(.+?)([SHDC]?)$/);
  return { rank, suit, colour: suit === "H" || suit === "D" ? "red" : "black" };
}

function cardName(card) {
  const { rank, suit } = readCard(card);
  return (RANK_NAMES[rank] ?? rank) + (suit ? ` of ${SUIT_NAMES[suit]}` : "");
}

function pip(path, x, y, size, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -size : size})`;
  return svg("path", { d: path, transform });
}

function centrepiece(rank, suit) {
  const shape = SUIT_PATHS[suit];
  const text = (y, size, words) => svg("text", { x: 50, y, "font-size": size }, words);
  if (rank === "joker") return [pip(STAR_PATH, 50, 62, 2.2), text(102, 14, "JOKER")];
  if (rank === "A") {
    return [svg("circle", { class: "ring", cx: 50, cy: 70, r: 27 }), pip(shape, 50, 70, 1.9)];
  }
  if (rank in HEADWEAR) {
    return [
      svg("rect", { class: "court", x: 27, y: 27, width: 46, height: 86, rx: 5 }),
      svg("path", { class: "gold", d: `${HEADWEAR[rank]} M35 64H65V68H35Z` }),
      pip(shape, 50, 89, 1.4),
    ];
  }
  if (!suit || !(rank in PIP_ROWS)) return [text(85, 42, rank)];
  const [sides, middle] = PIP_ROWS[rank];
  const places = [...sides.flatMap((y) => [[35, y], [65, y]]), ...middle.map((y) => [50, y])];
  return places.map(([x, y]) => pip(shape, x, y, sides.length > 2 ? 0.8 : 1.1, y > 70));
}

function drawFace(card) {
  const { rank, suit, colour } = readCard(card);
  const isJoker = rank === "joker";
  const squeezed = rank.length > 1 ? { textLength: 24, lengthAdjust: "spacingAndGlyphs" } : {};
  const corner = (transform) =>
    svg(
      "g",
      { transform },
      !isJoker && svg("text", { x: 15, y: 27, "font-size": 27, ...squeezed }, rank),
      isJoker ? pip(STAR_PATH, 15, 18, 1) : suit && pip(SUIT_PATHS[suit], 13, 38, 0.62),
    );
  const attributes = { class: `face ${colour}`, viewBox: "0 0 100 140", "aria-hidden": "true" };
  return svg("svg", attributes, centrepiece(rank, suit), corner(), corner("rotate(180 50 70)"));
}

const drawnFaces = new Map();

// `card` is null if it may not be seen.
function cardNode(card, faceUp) {
  const shown = faceUp && card !== null;
  const node = html("span", {
    class: shown ? "card" : "card down",
    role: "img",
    "aria-label": shown ? cardName(card) : "face-down card",
  });
  if (shown) {
    if (!drawnFaces.has(card)) drawnFaces.set(card, drawFace(card));
    node.append(drawnFaces.get(card).cloneNode(true));
  }
  node.append(html("span", { class: "back" }));
  return node;
}

// A card small enough that a whole pile fits on a line or two.
function chipNode(card, ace) {
  const { rank, suit, colour } = readCard(card);
  const classes = `chip ${colour}${rank === ace ? " ace" : ""}`;
  const attributes = { class: classes, role: "img", "aria-label": cardName(card) };
  return html("span", attributes, html("b", {}, rank === "joker" ? "★" : rank), SUIT_SIGNS[suit]);
}
