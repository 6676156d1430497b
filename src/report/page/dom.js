// Builds elements. Text always goes in as text nodes, so no name can become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const control = html("button", { type: "button" }, label);
  control.onclick = action;
  return control;
}

/**
 * Selects an element's text and copies it. False if the browser refuses.
 * @param {Element} element
 */
export function copyTextOf(element) {
  getSelection()?.selectAllChildren(element);
  // navigator.clipboard is absent where a CI server gives the page over plain HTTP.
  return document.execCommand("copy");
}

/**
 * A path or a command, with a button that copies it.
 * @param {string} text
 */
export function copyable(text) {
  const code = html("code", {}, text);
  const copy = button("Copy", () => {
    if (copyTextOf(code)) copy.textContent = "Copied";
  });
  copy.onblur = () => (copy.textContent = "Copy");
  return html("span", { class: "copyable" }, code, " ", copy);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A box that is drawn again whenever its width changes, so that text in it never stretches.
 * @param {string} name its class
 * @param {(width: number) => Node[]} draw
 */
export function fitted(name, draw) {
  const box = html("div", { class: name });
  let drawn = 0;
  new ResizeObserver(() => {
    if (box.clientWidth === 0 || box.clientWidth === drawn) return;
    drawn = box.clientWidth;
    requestAnimationFrame(() => {
      const hadFocus = box.contains(document.activeElement);
      box.replaceChildren(...draw(drawn));
      if (hadFocus) box.querySelector("svg")?.focus({ preventScroll: true });
    });
  }).observe(box);
  return box;
}
