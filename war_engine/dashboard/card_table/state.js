// Where every card is at each frame. The moves are described in frames.py.

const FRAMES_BETWEEN_CHECKPOINTS = 64;

// Moves replace piles and never change them, so that earlier states stay good.
const MOVES = {
  lay(state, column) {
    for (const [player] of column) state.hand[player - 1] = state.hand[player - 1].slice(1);
    state.columns = [...state.columns, column];
  },
  pick_up(state, player) {
    state.hand[player - 1] = state.side[player - 1];
    state.side[player - 1] = [];
  },
  shuffle(state, player, cards) {
    state.hand[player - 1] = cards;
  },
  gather(state) {
    state.pot = [...state.pot, ...state.columns.flat().map(([, card]) => card)];
    state.columns = [];
  },
  // `leaving` keeps the table as it was for one frame, to show which cards go.
  remove(state, cards) {
    const laid = state.columns.flat();
    const going = cards.map(([player]) => laid.findLast(([owner]) => owner === player));
    const columns = state.columns.map((column) => column.filter((each) => !going.includes(each)));
    state.leaving = { columns: state.columns, players: cards.map(([player]) => player) };
    state.columns = laid.length > going.length ? columns : [];
    state.gone += going.length;
  },
  take(state, player, pile, cards, letters) {
    state[pile][player - 1] = [...state[pile][player - 1], ...cards];
    Object.assign(state, { pot: [], columns: [], taken: { player, pile, cards, letters } });
  },
  score(state, places, warsWon) {
    Object.assign(state, { places, warsWon });
  },
};

function afterFrame(before, frame) {
  const state = { ...before, hand: [...before.hand], side: [...before.side] };
  state.taken = state.leaving = null;
  for (const [name, ...details] of frame.moves) MOVES[name](state, ...details);
  return state;
}

const heldIn = (state) => state.hand.map((hand, seat) => hand.length + state.side[seat].length);

// A war begins, or a tie is thrown away where there are no wars.
const isClash = (frame) => frame.war === 1 || frame.tie;

class Timeline {
  constructor(start, frames) {
    this.frames = frames;
    this.last = frames.length - 1;
    this.checkpoints = [];
    this.roundEnds = new Map(); // round -> { index of its last frame, cards held, scores, cards gone }
    let state = { ...start, columns: [] };
    frames.forEach((frame, index) => {
      state = afterFrame(state, frame);
      if (index % FRAMES_BETWEEN_CHECKPOINTS === 0) this.checkpoints.push(state);
      const scores = state.side.map((pile) => pile.length);
      this.roundEnds.set(frame.round, { index, held: heldIn(state), scores, gone: state.gone });
    });
  }

  stateAt(index) {
    const checkpoint = Math.floor(index / FRAMES_BETWEEN_CHECKPOINTS);
    return this.frames
      .slice(checkpoint * FRAMES_BETWEEN_CHECKPOINTS + 1, index + 1)
      .reduce(afterFrame, this.checkpoints[checkpoint]);
  }

  // The index of the first later frame that passes the test, or -1.
  next(index, test) {
    return this.frames.findIndex((frame, at) => at > index && test(frame));
  }
}
