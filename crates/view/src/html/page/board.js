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

class Board {
  // `coordinates` gives the contest's numbers for a row and a column counted from the top left.
  constructor(rows, columns, coordinates) {
    Object.assign(this, { rows, columns, coordinates });
  }
  // The whole board, with these marks on it.
  picture(...marks) {
    const viewBox = `-44 -44 ${100 * this.columns + 46} ${100 * this.rows + 46}`;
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
    const label = (x, y, number) => svg("text", { class: "coordinate", x, y }, number);
    const cell = (square) => {
      const [row, column] = this.place(square);
      const shade = (row + column) % 2 ? "dark" : "light";
      return svg("rect", { class: shade, x: 100 * column, y: 100 * row, width: 100, height: 100 });
    };
    return [
      range(this.rows).map((row) => label(-24, 100 * row + 50, this.coordinates(row, 0)[0])),
      range(this.columns).map((c) => label(100 * c + 50, -24, this.coordinates(0, c)[1])),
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
