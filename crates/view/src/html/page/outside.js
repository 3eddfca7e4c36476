// Somebody else's interactor: a step for each line, beside the input. See player.js for the fields.

function steps() {
  const list = [{
    turn: "", said: "start", title: "Before the first line", line: 0,
    story: `The dialogue has ${counted(record.length, "line")}.`,
  }];
  let last = 0;
  const skipTo = (line) => {
    if (line === last) return;
    const said = `${counted(line - last, "line")} left out`;
    const story = `Lines ${number(last + 1)} to ${number(line)} are not on this page.`;
    list.push({ turn: "…", said, title: said, story, line: last + 1 });
  };
  for (const [line, judge, said] of record.lines) {
    skipTo(line - 1);
    const title = `Line ${number(line)}: the ${judge ? "judge sends" : "solution prints"}`;
    list.push({ turn: line, said, judge, title, story: code(said), line });
    last = line;
  }
  skipTo(record.length);
  return list;
}

const input = sheet(["Input: ", record.name], html("pre", { id: "input" }, record.input || "(empty)"));
const problem = {
  turnName: "Line",
  games: [{ label: "", length: 0, opening: 0, steps }],
  draw: () => input,
};
