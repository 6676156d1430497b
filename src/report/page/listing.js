// A table that sorts by its headers, opens a row's details, and draws long lists a part at a time.
import { byId, html } from "./dom.js";
import { nameOf } from "./model.js";

const collator = new Intl.Collator("en", { numeric: true });

/**
 * The name, as the button that opens its row.
 * @param {Figure | Series} item
 * @param {boolean} withSuite
 */
export function opener(item, withSuite) {
  return html(
    "button",
    { type: "button", class: "opener" },
    html(
      "span",
      {},
      withSuite ? html("span", { class: "suite" }, item.suite) : "",
      item.row,
      html("wbr"),
      html("span", { class: "muted" }, nameOf(item).slice(item.row.length)),
    ),
  );
}

/** @template Item */
export class Listing {
  /**
   * @param {string} id the table's; its count and its button for more add "-count" and "-more"
   * @param {Column<Item>[]} columns the first is sorted by at first
   * @param {(item: Item) => Node} details
   * @param {number} pageSize
   */
  constructor(id, columns, details, pageSize) {
    this.id = id;
    this.columns = columns;
    this.details = details;
    this.pageSize = pageSize;
    this.rowsShown = pageSize;
    this.sortedBy = columns[0];
    this.sign = 1;
    /** @type {Item[]} */
    this.items = [];
    this.total = 0;
    /** @type {Set<Item>} */
    this.open = new Set();
    this.headers = columns.map((column) => this.header(column));
    this.body = html("tbody");
    byId(id).replaceChildren(html("thead", {}, html("tr", {}, ...this.headers)), this.body);
    byId(`${id}-more`).onclick = () => {
      this.rowsShown *= 3;
      this.draw();
    };
  }

  /**
   * @param {Item[]} items
   * @param {number} total how many there are with no filter
   */
  show(items, total) {
    this.items = items;
    this.total = total;
    this.rowsShown = this.pageSize;
    this.draw();
  }

  /** @param {Column<Item>} column */
  header(column) {
    const cell = html("th", { scope: "col", class: column.name });
    if (!column.key) {
      cell.append(column.title);
      return cell;
    }
    cell.append(html("button", { type: "button" }, column.title));
    cell.onclick = () => {
      this.sign = this.sortedBy === column ? -this.sign : 1;
      this.sortedBy = column;
      this.draw();
    };
    return cell;
  }

  sorted() {
    const keyed = this.items.map((item) => ({ item, key: this.sortedBy.key?.(item) ?? null }));
    keyed.sort((a, b) => {
      if (a.key === null || b.key === null) return Number(a.key === null) - Number(b.key === null);
      return (
        this.sign *
        (typeof a.key === "string" ? collator.compare(a.key, String(b.key)) : a.key - Number(b.key))
      );
    });
    return keyed.map(({ item }) => item);
  }

  draw() {
    this.headers.forEach((header, place) => {
      if (this.columns[place] !== this.sortedBy) header.removeAttribute("aria-sort");
      else header.setAttribute("aria-sort", this.sign > 0 ? "ascending" : "descending");
    });
    const shown = this.sorted().slice(0, this.rowsShown);
    this.body.replaceChildren();
    for (const item of shown) this.addRow(item);
    byId(`${this.id}-more`).hidden = shown.length === this.items.length;
    byId(`${this.id}-count`).textContent =
      this.total === 0
        ? "None."
        : shown.length === 0
          ? "Nothing matches the filter."
          : `Showing ${shown.length} of ${this.total}.`;
  }

  /** @param {Item} item */
  addRow(item) {
    const cells = this.columns.map((column) =>
      html("td", { class: column.name, "data-title": column.title }, column.cell(item)),
    );
    const row = this.body.appendChild(html("tr", { class: "item" }, ...cells));
    const details = html("tr", { class: "details" });
    const update = () => {
      const isOpen = this.open.has(item);
      row.querySelector(".opener")?.setAttribute("aria-expanded", String(isOpen));
      if (!isOpen) return details.remove();
      details.replaceChildren(html("td", { colspan: cells.length }, this.details(item)));
      return row.after(details);
    };
    row.onclick = (event) => {
      // A drag to select a name or a commit is not a click.
      const selection = getSelection();
      if (event.detail === 1 && selection?.type === "Range" && row.contains(selection.anchorNode))
        return;
      if (!this.open.delete(item)) this.open.add(item);
      update();
    };
    update();
  }
}
