// Where a figure's change went.
import { copyable, html } from "./dom.js";
import { placeOf } from "./format.js";

/**
 * @param {Cause[]} causes
 * @param {string[]} amounts each one's change in words
 * @param {boolean} isGain
 */
export function causeTable(causes, amounts, isGain) {
  const titles = ["Change", "Function", "Source"];
  const rows = causes.map((cause, place) =>
    html(
      "tr",
      {},
      html("td", { class: "amount" }, amounts[place]),
      html("td", {}, html("code", {}, cause.function)),
      html(
        "td",
        {},
        cause.file
          ? copyable(placeOf(cause))
          : html("span", { class: "muted" }, "no debug information"),
      ),
    ),
  );
  return html(
    "table",
    { class: "causes part" },
    html("caption", {}, isGain ? "Where it was gained" : "Where it went"),
    html(
      "thead",
      {},
      html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title))),
    ),
    html("tbody", {}, ...rows),
  );
}
