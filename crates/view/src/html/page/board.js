// A board, its marks, and best play on it.

// The squares of a hexadecimal mask.
function squares(mask) {
  const bits = BigInt("0x" + mask);
  return range(4 * mask.length).filter((square) => (bits >> BigInt(square)) & 1n);
}

const frame = (kind) => svg("rect", { class: kind, x: 5, y: 5, width: 90, height: 90, rx: 10 });
const bestMark = () => [
  frame("best"),
  svg("path", { class: "star", d: "M83 0l5 11 12 1-9 8 3 12-11-6-11 6 3-12-9-8 12-1z" }),
];
const cross = () => svg("path", { class: "refused", d: "M24 24l52 52M76 24l-52 52" });
// A frame on a cell that the solution named, with a tag of at most five characters.
function queryMark(text, isLatest) {
  const width = Math.max(64, 12 + 17 * text.length);
  return [
    frame(isLatest ? "asked latest" : "asked"),
    svg("rect", { class: "tag", x: 2, y: 0, width, height: 30, rx: 7 }),
    svg("text", { class: "reply", x: 2 + width / 2, y: 15 }, text),
  ];
}

class Board {
  // `coordinates` gives the contest's numbers for a row and a column counted from the top left.
  constructor(rows, columns, coordinates) {
    Object.assign(this, { rows, columns, coordinates });
    // A large board has larger coordinates, on every second row and column or fewer.
    this.scale = Math.ceil(Math.max(rows, columns) / 12);
  }
  // The whole board, with these marks on it.
  picture(...marks) {
    // A small board is centred in the room of a larger one, so that its cells stay of a usual size.
    const [width, height] = [this.columns, this.rows].map((cells) => 100 * Math.max(cells, 5));
    const [left, top] = [50 * this.columns - width / 2, 50 * this.rows - height / 2];
    const margin = 44 * this.scale;
    const viewBox = `${left - margin} ${top - margin} ${width + margin + 2} ${height + margin + 2}`;
    return svg("svg", { id: "board", role: "img", viewBox }, this.grid(), marks);
  }
  place(square) {
    return [Math.floor(square / this.columns), square % this.columns];
  }
  name(square) {
    return this.coordinates(...this.place(square)).join(" ");
  }
  // A list of cells in which no cell is split between lines.
  names(list) {
    return list.map((square) => this.name(square).replace(" ", "\u00a0")).join(" → ");
  }
  centre(square) {
    return this.place(square).reverse().map((index) => 100 * index + 50);
  }
  // Marks drawn for the top left square, moved to this one.
  at(square, ...marks) {
    const [row, column] = this.place(square);
    const transform = `translate(${100 * column} ${100 * row})`;
    return svg("g", { transform, "data-cell": this.name(square) }, marks);
  }
  line(kind, list) {
    return svg("polyline", { class: kind, points: list.map((s) => this.centre(s)).join(" ") });
  }
  grid() {
    const outside = -24 * this.scale;
    const label = (x, y, text) => svg("text", { class: "coordinate", x, y, "font-size": 32 * this.scale }, text);
    const labelled = (count) => range(count).filter((index) => index % this.scale === 0);
    const cell = (square) => {
      const [row, column] = this.place(square);
      const shade = (row + column) % 2 ? "dark" : "light";
      return svg("rect", { class: shade, x: 100 * column, y: 100 * row, width: 100, height: 100 });
    };
    return [
      labelled(this.rows).map((row) => label(outside, 100 * row + 50, this.coordinates(row, 0)[0])),
      labelled(this.columns).map((c) => label(100 * c + 50, outside, this.coordinates(0, c)[1])),
      range(this.rows * this.columns).map(cell),
    ];
  }
}

// Advice on a step is `needed`, what best play still needs in the worst case, and `best`, the cells
// to mark. A step after which the solution may not play on has none.
const NO_ADVICE = { needed: null, best: [] };

// The advice for the solution's own line, which names `cell`, takes `cost` and then needs `worst`.
function compare(board, before, cell, { cost, worst, units }) {
  const [best] = before.best;
  const slip = cost + worst - before.needed;
  const advice = { slip, needed: worst, best: [best], bestName: "Best was" };
  if (slip) {
    const more = counted(slip, ...units);
    return { ...advice, comment: `In the worst case that takes ${more} more than ${board.name(best)}.` };
  }
  if (cell === best) return { ...advice, comment: "No other cell is better." };
  const comment = `That ties with ${board.name(best)}, and no cell is better.`;
  return { ...advice, best: [best, cell], bestName: "Tied for best", comment };
}

const adviceFacts = (board, { needed, best, bestName }, units) => [
  needed !== null && ["Best play needs", counted(needed, ...units)],
  best.length > 0 && [bestName, best.map((cell) => board.name(cell)).join(" and ")],
];
