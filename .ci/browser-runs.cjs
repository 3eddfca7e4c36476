// The runs that the tests look at. Each page is made when a test first asks for it.

const { FOGBOARD, replay, write } = require("./browser-pages.cjs");

const SAMPLE = ">7 5|<Left|>7 6|<Right|>7 7|<Done";
const FOUR_CELLS = "<4|<2 1|<2 3|<2 5|<2 7";
const MARKUP = "</script><img src=x onerror=alert(1)>";

const builtIn = (problem, strategy) =>
  [FOGBOARD, "run", problem, ...(strategy ? ["--strategy", strategy] : [])];
// Judges a solution that wins every game, and then runs a shell command.
const winsThen = (name, problem, command, ...flags) =>
  write(name, 1, ["judge", problem, ...flags], ["sh", "-c", `"$@"; ${command}`, "sh", ...builtIn(problem)]);

const makers = {
  assiutWon: (name) => replay(name, 0, `<3|>4 4|<Done|${SAMPLE}|>1 1|<Done`),
  assiutSixty: (name) => write(name, 0, ["judge", "assiut-chess"], builtIn("assiut-chess")),
  assiutLost: (name) => replay(name, 1,
    `<3|${SAMPLE}|>1 1|<Down|>4 4|<Left|>4 5|<Up|>6 5|<Right|>6 3|<Right|>2 2`),
  assiutSilent: (name) => replay(name, 1, `<2|${SAMPLE}`),
  assiutHunted: (name) => write(name, 1, ["hunt", "assiut-chess", "--seed", "1", "--budget", "2m"],
    builtIn("assiut-chess", "fewest-survivors")),
  assiutCrashed: (name) => winsThen(name, "assiut-chess", "echo 'no more' >&2; exit 3", "--games", "3"),
  assiutIdle: (name) => winsThen(name, "assiut-chess", "sleep 60", "--games", "3", "--idle-limit", "500ms"),
  chineseSlow: (name) => winsThen(name, "chinese-chess", "while :; do :; done"),
  chineseLost: (name) => replay(name, 1, `${FOUR_CELLS}|>2|>? 0 0|<-1|>? 4 5|<2|>! X`),
  chineseGuess: (name) => replay(name, 1, `${FOUR_CELLS}|>2|>? 0 0|<-1|>? 4 5|<2|>! B`),
  chineseJudged: (name) => write(name, 0, ["judge", "chinese-chess", "--seed", "1"],
    builtIn("chinese-chess", "optimal")),
  markup: (name) => write(name, 1, ["judge", "chinese-chess"],
    ["sh", "-c", 'echo "$0" >&2; echo "$0"; cat >/dev/null', MARKUP]),
};

const made = {};
const pages = new Proxy(makers, { get: (_, name) => (made[name] ??= makers[name](name)) });

module.exports = { FOUR_CELLS, MARKUP, SAMPLE, pages };
