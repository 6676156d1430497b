// Links, summaries, explanations and a history's steps.
import assert from "node:assert/strict";
import { names, pageTest, phone, sortBy } from "./browser.js";

const row = (page, name) => page.locator("#figures .item", { hasText: name });
const openNames = (page) => page.locator(".opener[aria-expanded=true]").allTextContents();
const topOf = async (page, part) => (await page.locator(part).first().boundingBox()).y;

/** Opens the page's address anew, as someone who was sent it does. */
async function follow(page) {
  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
}

pageTest("the address holds the open figure, the filters and the sort", "review", async (page) => {
  await row(page, "parse").click();
  await row(page, "main loop").click();
  await page.selectOption("#suite", "io");
  await page.fill("#filter", "o");
  await page.getByRole("button", { name: "2 ok" }).click();
  await sortBy(page, "Figure");
  await sortBy(page, "Figure");
  await follow(page);
  assert.deepEqual(await names(page), ["main loop & more #1/time_ms", "copy/bytes_per_second"]);
  assert.deepEqual(await openNames(page), ["main loop & more #1/time_ms"]);
  assert.equal(await page.inputValue("#filter"), "o");
  assert.equal(await page.textContent("#verdicts [aria-pressed=true]"), "✓2 ok");
  const link = page.getByRole("link", { name: "Link to this figure" });
  await page.goto(await link.evaluate((anchor) => anchor.href));
  await row(page, "parse").waitFor();
  assert.match(page.url(), /html#figure=io:main\+loop\+%26\+more\+%231\/time_ms$/);
  assert.deepEqual(await openNames(page), ["main loop & more #1/time_ms"]);
});

pageTest(
  "a link goes to a figure far down a long table",
  "long#figure=main:row450/time_ms",
  async (page) => {
    assert.equal(await page.textContent(":focus"), "row450/time_ms");
    const top = await topOf(page, ".details");
    assert.ok(top > 0 && top < 900);
  },
);

pageTest(
  "a stale or damaged link still shows the report",
  "review#figure=main:lost/time_ms&sort=-nothing&suite=none&verdict=odd&%zz",
  async (page) => {
    assert.match(await page.innerText("#lacking"), /main:lost\/time_ms, which this report lacks/);
    assert.equal((await names(page)).length, 5);
  },
);

pageTest(
  "a link survives markup in a name, and holds the history's name",
  "awkward",
  async (page) => {
    await page.selectOption("#name", "once");
    await follow(page);
    assert.equal(await page.inputValue("#name"), "once");
    assert.deepEqual(await openNames(page), [`${process.env.MARKUP}/${process.env.MARKUP}`]);
  },
);

pageTest(
  "each suite's mean and the changes to the gate stand above the figures",
  "review",
  async (page) => {
    assert.equal(
      await page.innerText("#means"),
      "suite main, geometric mean of 3 times: +16.9% (not judged)",
    );
    assert.equal(
      await page.innerText("#gate"),
      "benchmark write in suite main: TOLERANCE was 5%, now 10%",
    );
    assert.ok((await topOf(page, "#gate")) < (await topOf(page, "#figures")));
  },
);

pageTest(
  "a figure explains its change, interval, pairing and MIN_DELTA",
  "review",
  async (page) => {
    assert.match(await page.innerText("#about-pairs"), /median of the pairs.*99%/s);
    const text = await page.textContent(".method");
    assert.match(text, /\+28.0%, is the median of the pairs.*40.00 ms and 52.00 ms.*\+30.0%/);
    assert.match(text, /at least \+27.0% and at most \+29.0%, each with a confidence of 99%/);
    assert.match(text, /12 pairs.*shared-core.*at once on one core/);
    assert.equal(await row(page, "MIN_DELTA").locator(".opener").textContent(), "blink/time_ms");
    await row(page, "blink").click();
    assert.match(await page.textContent(".method >> nth=1"), /tolerance of 10%.*more than 0.1 ms/);
  },
);

pageTest(
  "a passing row shows its label, a readable rate and a sure gain",
  "review",
  async (page) => {
    assert.match(await row(page, "copy").innerText(), /label: 3.2 MB.*13.76 GB\/s/s);
    assert.equal(await row(page, "faster").locator(".verdict").textContent(), "✓ok, faster");
    await row(page, "copy").click();
    await page.waitForSelector(".samples svg");
    assert.match(await page.textContent(".samples svg"), /13\.\d+ GB\/s/);
  },
);

pageTest("the suite filter is no search for a word", "review", async (page) => {
  await page.selectOption("#suite", "main");
  assert.deepEqual(await names(page), ["parse/time_ms", "blink/time_ms", "write/time_ms"]);
});

pageTest("a copied name comes without its suite", "review", async (page) => {
  await row(page, "write")
    .locator(".name")
    .evaluate((cell) => getSelection().selectAllChildren(cell));
  assert.equal(await page.evaluate(() => String(getSelection()).trim()), "write/time_ms");
});

pageTest("sorting and filtering keep the focus", "review", async (page) => {
  await row(page, "write").locator(".opener").focus();
  const type = (text) =>
    page.locator("#filter").evaluate((box, value) => {
      box.value = value;
      box.dispatchEvent(new Event("input"));
    }, text);
  await type("writ");
  assert.equal(await page.textContent(":focus"), "write/time_ms");
  await type("parse");
  assert.equal(await page.getAttribute(":focus", "id"), "filter");
  await page.click("#figures th.name", { position: { x: 150, y: 5 } });
  assert.equal(await page.textContent(":focus"), "Figure");
});

for (const name of ["review", "example"]) {
  pageTest(
    `each control of the ${name} page has room for a finger`,
    name,
    async (page) => {
      const sizes = await page
        .locator("a, button:not(.frame), input, select")
        .filter({ visible: true })
        .evaluateAll((controls) =>
          controls.map((one) => Math.min(one.offsetWidth, one.offsetHeight)),
        );
      assert.ok(sizes.length > 15 && Math.min(...sizes) >= 44, String(sizes));
    },
    phone,
  );
}

pageTest("a history's report starts with its steps", "history", async (page) => {
  assert.ok((await topOf(page, "#trends")) < (await topOf(page, "#figures")));
});

pageTest(
  "a new run's report starts with its figures, and leads to the steps",
  "example",
  async (page) => {
    assert.ok((await topOf(page, "#figures")) < (await topOf(page, "#trends")));
    await page.getByRole("button", { name: /steps and 1 creep in the history/ }).click();
    assert.equal(await page.getAttribute(":focus", "id"), "trends-title");
  },
);

pageTest(
  "an opened step's chart labels that step alone, also from a link",
  "history",
  async (page) => {
    await page.locator("#trends .item", { hasText: /another machine.*large.json/ }).click();
    await follow(page);
    await page.waitForSelector("#trends .chart svg");
    const labels = await page.locator("#trends .step text").allTextContents();
    assert.match(labels.join(), /^-1\d\.\d% machine$/);
  },
);

pageTest(
  "a figure's view lists its steps, with their commits and how to bisect",
  "example",
  async (page) => {
    const commit = process.env.STEP_COMMIT;
    const step = await page.textContent(".shifts li");
    assert.match(
      step,
      new RegExp(
        `step \\+12.*\\.\\.${commit} Link to this step benchgate bisect \\w{40} ${commit}`,
      ),
    );
    assert.ok(step.includes(String.raw` -R '^bench\.main\.parse(/|$)'`), step);
    assert.ok((await topOf(page, ".shifts")) < (await topOf(page, ".chart")));
  },
);
