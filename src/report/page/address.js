// The view as the address holds it, so that a link opens the same figure, filter and sort.
import { copyTextOf, html } from "./dom.js";
import { nameOf } from "./model.js";

/**
 * What a link calls a figure.
 * @param {Figure | Series} item
 */
export function addressOf(item) {
  return `${item.suite}:${nameOf(item)}`;
}

export function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {string[][]} settings names and values; an empty value is left out */
function fragmentFor(settings) {
  const query = new URLSearchParams(settings.filter(([, value]) => value !== ""));
  // Both are allowed in a fragment, and names are full of them.
  return `#${String(query).replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

/**
 * Replaces the address, so that Back leaves the page in one step.
 * @param {string[][]} settings
 */
export function writeAddress(settings) {
  history.replaceState(null, "", location.href.split("#")[0] + fragmentFor(settings));
}

/**
 * A link to one row. A plain click copies it and leaves the view alone.
 * @param {string} noun what the row is
 * @param {string[]} setting the name and value that open the row
 */
export function permalink(noun, setting) {
  const href = fragmentFor([setting, ["history", readAddress().get("history") ?? ""]]);
  const link = html("a", { href, title: "Click to copy" }, `Link to this ${noun}`);
  const status = html("span", { role: "status", class: "toned good" });
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    status.textContent = link.href;
    const copied = copyTextOf(status);
    getSelection()?.removeAllRanges();
    status.textContent = copied ? "Link copied" : "";
    // Otherwise the link is followed, so that the address bar holds it.
    if (copied) event.preventDefault();
  };
  link.onblur = () => (status.textContent = "");
  return html("span", { class: "permalink" }, link, " ", status);
}
