// The place in the run, as the address has it: `#game=17&step=5`, with `&example=off` if the reader
// has hidden the example. Games count from 1, and steps from 0.

// The place that the address names, or null. What is missing or no number is the first.
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("game") && !fields.has("step")) return null;
  const integer = (name) => parseInt(fields.get(name), 10) || 0;
  return { game: integer("game") - 1, step: integer("step"), reveal: fields.get("example") !== "off" };
}

// Browsers refuse a page that changes its address too often, as it would while a key is held. So
// after a change the next one waits, and only the latest is made.
const ADDRESS_PAUSE_MS = 120;
const address = { waiting: null, timer: null };

function writeAddress({ game, step, reveal }) {
  address.waiting = `#game=${game + 1}&step=${step}${reveal ? "" : "&example=off"}`;
  if (address.timer === null) flushAddress();
}

function flushAddress() {
  const hash = address.waiting;
  clearTimeout(address.timer);
  address.timer = hash && setTimeout(flushAddress, ADDRESS_PAUSE_MS);
  address.waiting = null;
  if (hash) history.replaceState(null, "", hash);
}

addEventListener("beforeunload", flushAddress);
addEventListener("hashchange", () => (address.waiting = null));

