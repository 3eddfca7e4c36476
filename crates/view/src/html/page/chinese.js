// Chinese Chess: the steps of the game, and how one is drawn. See player.js for the fields.

const board = new Board(10, 9, (row, column) => [9 - row, column]);
const { types, witness } = record;

const letter = (type) => types[type][0];
const typeName = (type) => `${letter(type)}\u00a0(${types[type][1]})`;
const queries = (count) => counted(count, "query", "queries");
const beliefs = record.beliefs.map(({ cells, needed, best }) => ({
  cells: cells.map(squares), needed, best, bestName: "Best query",
  alive: range(types.length).filter((type) => cells[type] !== "0"),
}));

function steps() {
  const [first] = beliefs;
  const list = [{
    ...first, turn: "", said: "start", title: "Before the first query", asked: 0, answered: 0,
    story: `The piece may be of any type, on ${counted(first.cells[0].length, "candidate cell")}.`,
  }];
  if (record.announced !== null) {
    list.push({
      ...list[0], turn: "m", said: record.announced, title: `Announced: m = ${record.announced}`,
      story: `The fewest queries that always reveal the type: ${first.needed}.`,
    });
  }
  record.turns.forEach(({ query, worst, reply, belief }, index) => {
    const before = list.at(-1);
    const [turn, cell] = [index + 1, board.name(query)];
    const [name, left] = [`Query ${turn}`, record.announced - turn];
    const slip = before.needed && worst + 1 - before.needed;
    let story = before.needed ? "No other query is better." : "The type is already known.";
    if (slip) story = `In the worst case that takes ${queries(slip)} more than ${board.name(before.best)}.`;
    if (worst > left) story += ` With ${queries(left)} left, the type may stay unknown.`;
    list.push({
      ...before, turn, said: `? ${cell}`, judge: false, slip, name, title: `${name}: ${cell}`, story,
      asked: turn, needed: worst, best: slip || !before.needed ? before.best : query, bestName: "Best was",
    });
    if (reply === null) return;
    const after = beliefs[belief];
    const lost = before.alive.filter((type) => !after.alive.includes(type));
    const meaning = reply === "-1" ? `cannot reach ${cell}` : `needs ${counted(+reply, "move")} to reach ${cell}`;
    list.push({
      ...after, turn, said: reply, judge: true, title: `${name}: the judge says ${reply}`,
      story: `The piece ${meaning}. That rules out ${lost.map(typeName).join(", ") || "no type"}.`,
      asked: turn, answered: turn,
    });
  });
  if (record.answer !== null) {
    const before = list.at(-1);
    list.push({
      ...before, turn: "answer", said: `! ${letter(record.answer)}`, judge: false, slip: 0,
      title: `Answer: ${typeName(record.answer)}`,
      story: `The replies fit ${before.needed ? "" : "only "}${before.alive.map(typeName).join(", ")}.`,
    });
  }
  return list;
}

// The letters of a cell, three to a row, as large as fits below the strip for a reply.
function typeMarks(list, shown) {
  const size = [56, 50, 42][list.length - 1] ?? 34;
  const [width, height] = [0.7 * size, size];
  return list.map((type, index) => {
    const row = Math.floor(index / 3);
    const x = 50 + width * ((index % 3) - (Math.min(list.length - 3 * row, 3) - 1) / 2);
    const y = list.length > 3 ? 42 + 33 * row : 55;
    const box = { x: x - width / 2, y: y - height / 2, width, height, rx: 8 };
    const kind = type === shown ? "type witness" : "type";
    return [
      type === shown && svg("rect", { class: "stop", ...box }),
      svg("text", { class: kind, x, y, "font-size": size }, letter(type)),
    ];
  });
}

const queryMark = (reply, isLatest) => [
  frame(isLatest ? "asked latest" : "asked"),
  svg("rect", { class: "tag", x: 2, y: 0, width: 64, height: 30, rx: 7 }),
  svg("text", { class: "reply", x: 34, y: 15 }, reply),
];
const river = (y, width) =>
  svg("path", { class: "river", d: `M0 ${y}q12.5 -9 25 0` + "t25 0".repeat(width / 25 - 1) });

function draw({ cells, best, asked, answered }, reveal) {
  const turns = record.turns.slice(0, asked);
  const replies = new Map(turns.map((turn, i) => [turn.query, i < answered ? turn.reply : "?"]));
  const path = (reveal && turns.at(-1)?.path) || [];
  const marks = (cell) => typeMarks(
    range(types.length).filter((type) => cells[type].includes(cell)),
    reveal && cell === witness.cell && witness.type);
  return [
    river(500, 900),
    board.line("trail", path),
    path.slice(1).map((cell) => board.at(cell, svg("circle", { class: "stop", cx: 50, cy: 50, r: 9 }))),
    [...new Set(cells.flat())].map((cell) => board.at(cell, marks(cell))),
    [...replies].map(([cell, reply]) => board.at(cell, queryMark(reply, cell === turns.at(-1).query))),
    best !== null && board.at(best, bestMark()),
  ];
}

const problem = {
  turnName: "Query",
  units: ["query", "queries"],
  games: [{ label: "", length: 0, steps }],
  draw,
  survivors: ({ alive }) => ["Possible types", alive.map(letter).join("\u2009")],
  path({ asked }) {
    const paths = new Map(record.turns.slice(0, asked).map(({ query, path }) => [query, path]));
    const lines = [...paths].map(([query, path]) => path.length
      ? `To ${board.name(query)} in ${counted(path.length - 1, "move")}: ${board.names(path)}`
      : `It cannot reach ${board.name(query)}.`);
    return [`${typeName(witness.type)} on ${board.name(witness.cell)}.`, ...lines].join("\n");
  },
  legend: [
    ["may stand here: " + types.map((type) => type.join("\u00a0")).join(", "), typeMarks([0])],
    ["a query and its reply", queryMark("3")],
    ["the piece shown", typeMarks([0], 0)],
    ["its path", svg("path", { class: "trail", d: "M0 50h100" })],
    ["the best query", bestMark()],
    ["the river", river(50, 100)],
  ],
};
