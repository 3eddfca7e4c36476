// How a page explains a rejection, and when it gives advice.

const { deepEqual, doesNotMatch, equal, match, ok } = require("node:assert/strict");
const { test } = require("node:test");
const { replay, visit } = require("./browser-pages.cjs");
const { FOUR_CELLS, SAMPLE, pages } = require("./browser-runs.cjs");

const LATE = { assiutCrashed: "runtime-error", assiutIdle: "idle", chineseSlow: "time-limit", minesCrashed: "runtime-error" };
for (const [name, kind] of Object.entries(LATE)) {
  test(`${kind} after the last line is a rejection, and ${name} opens on it`, () =>
    visit(pages[name], async (page, { text }) => {
      equal(await text("#verdict.lost #label, #step.fault #title"), `${kind}|${kind}`);
      equal(await text("tbody tr:last-child [aria-current]"), `✕ ${kind}`);
      ok((await text("#games.fault :last-child:checked")).endsWith(`✕ ${kind}`));
      equal(await text("#story"), await text("#message"));
    }));
}

// A transcript, and its last two lines as the dialogue must show them.
const REFUSALS = {
  "an illegal move": ["<1|>1 1|<Down|>2 3|<Left|>4 4", "Down", "2 3"],
  "a malformed line": [`<2|${SAMPLE}|>"(4, 4)"`, "start", "(4, 4)"],
  "output after the end": [`<1|${SAMPLE}|>7 7`, "Done", "7 7"],
  "a query too many": ["<1|<9 0|>1|>? 3 6|<6|>? 4 4", "6", "? 4 4"],
  "a second answer": ["<1|<9 0|>1|>? 3 6|<6|>! S|>! S", "! S", "! S"],
  "a wrong answer once": ["<1|<9 0|>1|>? 3 6|<6|>! J|>more", "! J", ""],
  "a cell off a puzzle's board": ["# problem: find-a-mine|<1|<4 4|>? 1 1|<3|>? 5 1", "3", "? 5 1"],
  "output after a puzzle's end": ["# problem: li-hua-and-chess|<1|<1 1|>! 1 1|>bye", "! 1 1", "bye"],
};
for (const [what, [lines, before, refused]] of Object.entries(REFUSALS)) {
  test(`the dialogue shows ${what}`, () =>
    visit(replay("refused", 1, lines), async (_, { texts }) => {
      deepEqual((await texts("tbody button")).slice(-2), [before, `${refused}✕ wrong-answer`]);
    }));
}

test("backticks become code, and the program's own stay", () =>
  visit(replay("backticks", 1, "<1|>a`b"), async (_, { text, texts }) => {
    for (const part of ["#message", "#story"]) {
      deepEqual((await texts(`${part} code`)).sort(), ["a`b", "row column"]);
      equal((await text(part)).split("`").length, 2);
    }
  }));

test("a guess has evidence for both types, under headings that stay in sight", () =>
  visit(pages.chineseGuess, async (page, { texts, cells }) => {
    deepEqual(await texts("#path h3"), ["S (mandarin) on 2 3", "B (pawn) on 2 5"]);
    deepEqual(await texts("#path p"), ["2 3 → 3 4 → 4 5", "2 5 → 3 5 → 4 5"]
      .map((path) => `It cannot reach 0 0.\nTo 4 5 in 2 moves: ${path}`));
    deepEqual([await cells(".box.witness"), await cells(".box.rival")], [["2 3"], ["2 5"]]);
    ok(await page.isHidden("#rules"));
  }));

test("a wrong m comes with queries that suffice, or with two types that so few leave", async () => {
  await visit(pages.chineseTooMany, async (page, { text }) => {
    match(await text("#evidence"), /^2 queries are enough\. Ask \? \d \d, and then, by its reply:\n/);
    await page.keyboard.press("Home");
    ok(await page.isHidden("#evidence"));
  });
  await visit(pages.chineseTooFew, async (_, { text }) => {
    match(await text("#evidence"), /Every way to ask 1 query was searched[^]*both fit/);
  });
});

test("relaxed rules are named, and many queries leave the piece's heading in sight", () => {
  // A mandarin on 9 0, asked about each cell of its diagonal.
  const lines = [1, 2, 3, 4, 5, 6, 7, 8].map((moves) => `>? ${9 - moves} ${moves}|<${moves}`);
  const file = replay("relaxed", 0, `<1|<9 0|>8|${lines.join("|")}|>! S`, "--relaxed");
  return visit(file, async (page, { text }) => {
    ok(await page.isVisible("#rules"));
    match(await text("#rules"), /^Relaxed rules/);
    await page.keyboard.press("End");
    const isInSight = (heading) => {
      const { left, top } = heading.getBoundingClientRect();
      return document.elementFromPoint(left + 2, top + 2) === heading && heading.nextSibling.scrollTop > 0;
    };
    ok(await page.$eval("#path h3", isInSight));
  });
});

test("no move is advised once none may follow", async () => {
  // The page, and how many steps from its end advice must be missing.
  for (const [name, silent] of [["assiutHunted", 2], ["assiutWon", 1], ["chineseLost", 3]]) {
    await visit(pages[name], async (page, { text, cells }) => {
      await page.keyboard.press("End");
      for (let i = 0; i < silent; i++) {
        deepEqual(await cells(".best"), [], name);
        doesNotMatch(await text("#facts"), /Best/, name);
        await page.keyboard.press("ArrowLeft");
      }
      match(await text("#facts"), /Best was|Tied for best/, name);
    });
  }
});

test("a move that ties with the advice is said to", async () => {
  for (const [lines, played] of [["<1|>5 5", "5 5"], ["<1|<9 0|>1|>? 3 6", "3 6"]]) {
    await visit(replay("tie", 1, lines), async (page, { text, cells }) => {
      const [advised] = await cells(".best");
      await page.click(`tbody >> text=${played}`);
      deepEqual(await cells(".best"), [advised, played]);
      ok((await text("#story")).includes(`ties with ${advised}`));
      ok((await text("#facts")).includes(`Tied for best${advised} and ${played}`));
    }, { hash: "#step=0" });
  }
});
