// A run with rates, a slow creep and a refusing guard.
import assert from "node:assert/strict";
import { names, pageTest, phone } from "./browser.js";

const decode = "Benchgate-Accept: decode/* +35% <reason>";
const seek = "Benchgate-Accept: seek<b>/* +25% <reason>";
const shown = (page, part) => page.locator(part).filter({ visible: true }).allTextContents();
const theme = (page) => page.getAttribute("html", "data-theme");

/** What the clipboard holds, as a paste into an editor would give it. */
async function pasted(page) {
  const editor = await page.evaluateHandle(() =>
    document.body.appendChild(document.createElement("textarea")),
  );
  await editor.press("ControlOrMeta+V");
  const text = await editor.inputValue();
  await editor.evaluate((box) => box.remove());
  return text;
}

async function followCopiedLink(page) {
  const address = await pasted(page);
  await page.goto("about:blank");
  await page.goto(address);
}

pageTest("the accept line leads its figure, and is copied alone", "nightly", async (page) => {
  const [accept, causes] = await Promise.all(
    [".details .accept", ".causes"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(accept.y < causes.y);
  await page.click(".details .accept button");
  assert.equal(await page.textContent(".details .accept button"), "Copied");
  assert.equal(await pasted(page), decode);
});

pageTest("several accept lines are copied at once, each once", "nightly", async (page) => {
  await page.click("#accept button");
  assert.equal(await pasted(page), `${decode}\n${seek}`);
  assert.equal(await page.locator("b").count(), 0);
});

pageTest("a figure's link is copied, says so and keeps the view", "nightly", async (page) => {
  await page.fill("#filter", "decode");
  await page.getByRole("link", { name: "Link to this figure" }).click();
  assert.deepEqual(await shown(page, ".permalink [role=status]"), ["Link copied"]);
  assert.equal(await page.inputValue("#filter"), "decode");
  assert.match(await pasted(page), /^file:.*report.html#figure=main:decode\/time_ms$/);
});

pageTest("a link that can't be copied is followed", "nightly#filter=decode", async (page) => {
  await page.evaluate(() => (document.execCommand = () => false));
  await page.locator("#trends .item").click();
  await page.getByRole("link", { name: "Link to this step" }).click();
  await page.waitForURL(/html#step=main:decode\/time_ms:step\d+$/);
});

pageTest("a step in a figure's history has a link", "nightly", async (page) => {
  await page.locator(".shifts").getByRole("link", { name: "Link to this step" }).click();
  await followCopiedLink(page);
  assert.deepEqual(await shown(page, "#trends [aria-expanded=true]"), ["decode/time_ms"]);
  assert.equal(await page.textContent(":focus"), "decode/time_ms");
});

pageTest("a rate's creep has a link, which holds the history's name", "nightly", async (page) => {
  await page.selectOption("#name", { index: 1 });
  await page.locator("#trends .item", { hasText: /creep.*worse.*GB\/s/ }).click();
  await page.getByRole("link", { name: "Link to this creep" }).click();
  await followCopiedLink(page);
  assert.equal(await page.inputValue("#name"), "release");
  assert.deepEqual(await shown(page, "#trends [aria-expanded=true]"), ["copy/bytes_per_second"]);
});

pageTest("a link to a step that is gone says so", "nightly#step=io:x/y:step3", async (page) => {
  assert.match((await shown(page, "#lacking")).join(), /io:x\/y:step3, which this report lacks/);
});

pageTest(
  "the page says why the table and the graph name two functions",
  "nightly",
  async (page) => {
    assert.match(
      await page.textContent(".disagreement"),
      /Largest growth.*memcpy.*table.*read_block.*library/,
    );
    await page.getByRole("button", { name: "Largest growth" }).click();
    assert.equal(await page.textContent(".flame-readout code"), "memcpy");
  },
);

pageTest(
  "a gain's graph leads to the function that its table names",
  "nightly#figure=io:flush/time_ms",
  async (page) => {
    await page.getByRole("button", { name: "Largest saving" }).click();
    assert.equal(await page.textContent(".flame-readout code"), "sync");
    assert.equal(await page.locator(".disagreement").count(), 0);
  },
);

pageTest("the page says how 68 pairs became 11 samples", "nightly", async (page) => {
  assert.match(await page.textContent(".method"), /68 pairs.*11 samples.*block of 4 layouts/);
  assert.match(await page.textContent(".plots figcaption"), /68 pairs.*11 samples.*4 layouts/);
  await page.locator("#figures .item", { hasText: "seek" }).click();
  assert.match(await page.textContent(".method >> nth=1"), /33 pairs.*11 samples.*each layout/);
});

pageTest("the counts follow the suite", "nightly", async (page) => {
  const whole = await page.textContent("#tally");
  await page.selectOption("#suite", "io");
  assert.deepEqual(await shown(page, "#verdicts button"), ["★1 improved", "✓1 ok"]);
  assert.equal(await page.textContent("#figures-count"), "Showing 2 of 2.");
  assert.match(await page.textContent("#to-trends"), /^0 steps and 1 creep/);
  assert.equal(
    await page.textContent("#tally"),
    `Suite io: 1 ok, 1 improved, 0 unjudged; 1 guard held. The whole run: ${whole}`,
  );
  assert.equal(await page.textContent("h1"), "Benchmarks failed");
  assert.deepEqual(await shown(page, "#accept, #means li:has-text('suite main')"), []);
  await page.selectOption("#suite", "");
  assert.equal(await page.textContent("#tally"), whole);
});

pageTest(
  "a chosen verdict that the suite lacks can still be let go",
  "nightly#suite=io&verdict=regressed",
  async (page) => {
    await page.getByRole("button", { name: "0 regressed" }).click();
    assert.equal((await names(page)).length, 2);
  },
);

pageTest("the guards follow the suite, even one of guards alone", "nightly", async (page) => {
  for (const [suite, guards, refusals] of [
    ["io", ["io.growth"], []],
    ["size", ["size.stripped"], []],
    ["main", ["main.simd"], ["guard main.simd"]],
  ]) {
    await page.selectOption("#suite", suite);
    assert.deepEqual(await shown(page, "#guards strong"), guards);
    assert.deepEqual(await shown(page, "#problems strong"), refusals);
  }
});

pageTest("a guard keeps its line breaks, and gives its place", "nightly", async (page) => {
  const text = await page.innerText("#guards");
  assert.match(text, /at least 1\n {2}the loop/);
  assert.match(text, /io\/CMakeLists.txt:4\s+grows as n\n {2}1000: 1 ms\n {2}2000/);
  await page.click("#problems button");
  assert.equal(await pasted(page), "/p/<b>/CMakeLists.txt:21");
});

pageTest("the chosen theme outlasts a reload", "nightly", async (page) => {
  await page.click("#theme");
  await page.reload();
  assert.equal(await theme(page), "dark");
  // To choose the system's theme is to follow the system again.
  await page.click("#theme");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  assert.equal(await theme(page), "dark");
});

pageTest("the theme's button works where storage is denied", "nightly", async (page) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await page.reload();
  await page.click("#theme");
  assert.equal(await theme(page), "dark");
});

pageTest(
  "accept lines and places fit a phone",
  "nightly",
  async (page) => {
    await page.locator("#accept button").tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  phone,
);
