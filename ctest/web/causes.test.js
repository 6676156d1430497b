// The causes of a red figure, and its flame graph.
import assert from "node:assert/strict";
import { pageTest, phone, sortBy } from "./browser.js";

const find = "std::map<int, <b>x</b>>::find";
const frame = (page, name) => page.locator(".frame", { hasText: name });
const widthOf = async (page, name) =>
  (await frame(page, name).boundingBox()).width / (await frame(page, "all").boundingBox()).width;
const chosen = (page) => page.textContent(".flame-readout code");

pageTest(
  "the causes come once, after the line that accepts them, and a place can be copied",
  "review",
  async (page) => {
    assert.deepEqual(await page.locator(".causes td").allTextContents(), [
      ...["+12.00 ms", find, "/p/src/key table.cpp:42 Copy"],
      ...["+4.000 ms", "validate", "no debug information"],
    ]);
    assert.match(await page.textContent(".details"), /Benchgate-Accept: parse.*table.cpp:42/s);
    assert.doesNotMatch(await page.textContent(".details"), /note:/);
    assert.equal(await page.locator("b").count(), 0);
    await page.click(".causes button");
    await page.focus("#filter");
    await page.keyboard.press("ControlOrMeta+V");
    assert.equal(await page.inputValue("#filter"), "/p/src/key table.cpp:42");
  },
);

pageTest(
  "a frame is as wide as its cost, and signs and patterns tell its change",
  "review",
  async (page) => {
    assert.ok(Math.abs((await widthOf(page, find)) - 20 / 56) < 0.002);
    assert.ok(Math.abs((await widthOf(page, "old_cache")) - 4 / 56) < 0.002);
    const looks = [];
    for (const name of [find, "old_cache", "read"]) {
      const pattern = await frame(page, name).evaluate(
        (box) => getComputedStyle(box, "::after").backgroundImage.split("(")[0],
      );
      looks.push([await frame(page, name).textContent(), pattern]);
    }
    assert.deepEqual(looks, [
      [`▲ ${find}+12.00 ms`, "repeating-linear-gradient"],
      ["▼ old_cache-4.000 ms", "radial-gradient"],
      ["read", "none"],
    ]);
    assert.equal(
      await frame(page, "parse").getAttribute("aria-label"),
      "parse: 18.00 ms → 34.00 ms, +16.00 ms; 0 ms in itself",
    );
  },
);

pageTest("a click zooms in, and the zoom outlasts a sort", "review", async (page) => {
  await frame(page, "parse").click();
  await sortBy(page, "Now");
  assert.ok(Math.abs((await widthOf(page, find)) - 20 / 34) < 0.002);
  assert.equal(await frame(page, "read").count(), 0);
  await page.getByRole("button", { name: "Show all" }).click();
  assert.equal(await frame(page, "read").count(), 1);
});

pageTest(
  "the keyboard reaches every frame, even one too narrow to draw",
  "review",
  async (page) => {
    assert.equal(await frame(page, "tiny").count(), 0);
    await page.getByRole("button", { name: "Show all" }).focus();
    for (const [key, name] of [
      ["Tab", "all"],
      ["ArrowDown", "main"],
      ["ArrowDown", "parse"],
      ["ArrowRight", "read"],
      ["ArrowRight", "old_cache"],
      ["ArrowRight", "tiny"],
      ["ArrowDown", "leaf"],
      ["ArrowUp", "tiny"],
      ["ArrowLeft", "old_cache"],
      ["Enter", "old_cache"],
    ]) {
      await page.keyboard.press(key);
      assert.equal(await chosen(page), name);
      assert.ok((await page.getAttribute(":focus", "aria-label")).startsWith(name));
    }
    assert.equal(await widthOf(page, "old_cache"), 1);
    await page.keyboard.press("Escape");
    assert.equal(await frame(page, "read").count(), 1);
    assert.equal(await page.locator(".frame[tabindex='0']").count(), 1);
  },
);

pageTest(
  "on a phone, taps zoom and give a frame's whole text",
  "review",
  async (page) => {
    await frame(page, "main").tap();
    await page.locator(".callees button", { hasText: "tiny" }).tap();
    assert.equal(await widthOf(page, "leaf"), 1);
    await page.getByRole("button", { name: "Largest growth" }).tap();
    assert.equal(
      await page.textContent(".flame-readout"),
      `${find}8.000 ms → 20.00 ms, +12.00 ms; +12.00 ms in itself`,
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  phone,
);

pageTest(
  "among 300 stacks of 64 frames, the largest growth is one press away",
  "deep",
  async (page) => {
    await page.getByRole("button", { name: "Largest growth" }).click();
    assert.equal(await chosen(page), "f63_299");
    const [graph, box] = await Promise.all(
      [".flame-graph", ":focus"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(box.y >= graph.y && box.y + box.height <= graph.y + graph.height + 1);
  },
);
