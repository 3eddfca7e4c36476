// The controls. A problem's script gives `board` and `problem`, whose games list their steps:
// one for each line of the dialogue. Besides what its own `draw` reads, a step has
//   turn, said, judge   its row in the dialogue, its text there, and whether it is the reply
//   title, story        its description
//   needed              the moves or queries that best play still needs in the worst case
//   best, bestName      the best cell or null, and its caption
//   slip, name          how much slower than best play the solution's line is, and what to call it

const $ = (id) => document.getElementById(id);
const lastGame = problem.games.length - 1;
const view = { game: 0, step: 0, steps: [], buttons: [] };
const clamp = (number, most) => Math.max(0, Math.min(most, number));

function openGame(game, step = 0) {
  view.game = $("games").selectedIndex = game;
  view.steps = problem.games[game].steps();
  if (fault && game === lastGame) {
    const end = { turn: "", said: "✕ " + fault.label.toLowerCase(), judge: false, slip: 0 };
    view.steps.push({ ...view.steps.at(-1), ...end, isFault: true, title: fault.label, story: fault.text });
  }
  $("slider").max = view.steps.length - 1;
  listDialogue();
  show(step);
}

function listDialogue() {
  const rows = [];
  view.buttons = view.steps.map(({ turn, said, judge, slip, needed, isFault }, index) => {
    const mark = slip > 0 && html("small", { title: "Slower than best play" }, `+${slip}`);
    const button = html("button", { tabindex: -1, class: isFault ? "fault" : "" }, said, mark);
    button.onclick = () => show(index);
    if (!judge) rows.push([turn, null, null, index ? "" : needed]);
    rows.at(-1)[judge ? 2 : 1] = button;
    if (judge) rows.at(-1)[3] = needed;
    return button;
  });
  const row = ([turn, ours, theirs, needed]) => html("tr", {},
    html("td", {}, turn),
    html("td", { class: "line", colspan: theirs ? 1 : 2 }, ours),
    theirs && html("td", { class: "line" }, theirs),
    html("td", {}, needed));
  document.querySelector("tbody").replaceChildren(...rows.map(row));

  const slip = view.steps.findIndex((step) => step.slip > 0);
  $("to-slip").hidden = slip < 0;
  if (slip >= 0) $("to-slip").textContent = `First slower than best play: ${view.steps[slip].name.toLowerCase()}`;
  $("to-slip").onclick = () => show(slip);
}

function show(index) {
  const last = view.steps.length - 1;
  view.step = clamp(index, last);
  const step = view.steps[view.step];
  const reveal = $("reveal").checked;
  const facts = [
    problem.survivors(step),
    ["Best play needs", counted(step.needed, ...problem.units)],
    [step.bestName, step.best === null ? "–" : board.name(step.best)],
  ];
  $("board").replaceChildren(svg("g", {}, board.grid(), problem.draw(step, reveal)));
  $("board").setAttribute("aria-label", `${step.title}. ${facts[0].join(": ")}.`);
  $("step").className = step.isFault ? "fault" : "";
  $("title").textContent = step.title;
  $("story").textContent = step.story;
  $("facts").replaceChildren(
    ...facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
  $("path").textContent = reveal ? problem.path(step) : "";
  $("path").scrollTop = $("path").scrollHeight;
  $("slider").value = view.step;
  $("slider").setAttribute("aria-valuetext", step.title);
  for (const id of ["first", "back"]) $(id).ariaDisabled = view.step === 0;
  for (const id of ["next", "last"]) $(id).ariaDisabled = view.step === last;
  $("to-fault").ariaDisabled = Boolean(step.isFault);

  view.buttons.forEach((button, at) => (button.ariaCurrent = at === view.step ? "step" : null));
  // Scrolls the list alone, so that the board stays in sight on a phone.
  const [list, line] = [$("lines"), view.buttons[view.step]].map((e) => e.getBoundingClientRect());
  if (line.top < list.top + line.height || line.bottom > list.bottom) {
    $("lines").scrollTop += line.top - list.top - list.height / 2;
  }
}

const actions = {
  first: () => show(0),
  back: () => show(view.step - 1),
  next: () => show(view.step + 1),
  last: () => show(Infinity),
  "to-fault": () => openGame(lastGame, Infinity),
};
for (const [id, action] of Object.entries(actions)) $(id).onclick = action;
$("slider").oninput = () => show($("slider").valueAsNumber);
$("games").onchange = () => openGame($("games").selectedIndex);
$("reveal").onchange = () => show(view.step);

document.onkeydown = (event) => {
  const id = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" }[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!event.shiftKey) return actions[id]();
  const games = { first: 0, back: view.game - 1, next: view.game + 1, last: lastGame };
  const game = clamp(games[id], lastGame);
  if (game !== view.game) openGame(game);
};

$("board").setAttribute("viewBox", board.viewBox);
$("turn-name").textContent = problem.turnName;
$("games").append(...problem.games.map(({ label }, game) =>
  html("option", {}, label, fault && game === lastGame && " ✕")));
$("legend").append(...problem.legend.map(([name, ...marks]) =>
  html("li", {}, svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, marks), name)));
$("games").hidden = $("game-keys").hidden = lastGame === 0;
$("to-fault").hidden = !fault;
document.querySelector("main").hidden = false;

const lengths = problem.games.map((game) => game.length);
if (fault) openGame(lastGame, Infinity);
else openGame(lengths.indexOf(Math.max(...lengths)));
