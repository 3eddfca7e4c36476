// The address keeps the reader's place, and every control follows it.

const { deepEqual, equal } = require("node:assert/strict");
const { test } = require("node:test");
const { visit } = require("./browser-pages.cjs");
const { pages } = require("./browser-runs.cjs");

// In the page: all that shows the place.
function shown() {
  const one = (selector) => document.querySelector(selector);
  return {
    game: one("#games").selectedIndex + 1,
    step: one("#slider").valueAsNumber,
    row: [...document.querySelectorAll("tbody button")].indexOf(one("[aria-current]")),
    example: one("#reveal").checked,
    parts: ["#stage", "#title", "tbody", "#path"].map((part) => one(part).innerHTML),
  };
}

for (const name of ["assiutSixty", "minesMany"]) {
  test(`the address keeps the place in ${name} through Back, a reload and a link`, () =>
    visit(pages[name], keepsItsPlace));
}

async function keepsItsPlace(page, { url }) {
  await page.selectOption("#games", { index: 16 });
  for (let i = 0; i < 5; i++) await page.keyboard.press("ArrowRight");
  await page.uncheck("#reveal");
  await page.waitForURL(`${url}#game=17&step=5&example=off`);
  const place = await page.evaluate(shown);
  deepEqual([place.game, place.step, place.row, place.example], [17, 5, 5, false]);

  await page.goto("about:blank");
  await page.goBack();
  deepEqual(await page.evaluate(shown), place, "after Back");
  await page.reload();
  deepEqual(await page.evaluate(shown), place, "after a reload");

  await page.goto(`${url}#game=3&step=2`);
  await page.waitForFunction(() => document.querySelector("#games").selectedIndex === 2);
  const { step, row, example } = await page.evaluate(shown);
  deepEqual([step, row, example], [2, 2, true]);
}

test("an address wins over the fault, and one out of range names the nearest step", async () => {
  const titles = { "#step=2": "Query 1: 0 0", "#game=9&step=999": "wrong-answer", "#game=x&step=-4": "Before the first query" };
  await visit(pages.chineseLost, async (page, { url, text }) => {
    for (const [hash, title] of Object.entries(titles)) {
      await page.goto("about:blank");
      await page.goto(url + hash);
      equal(await text("#title"), title);
    }
  });
});
