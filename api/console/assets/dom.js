// Builds elements, and brings a page up to date without disturbing whoever is using it.

const SVG_TAGS = new Set(["svg", "path", "defs", "marker"]);
const HANDLERS = /** @type {const} */ (["onclick", "onchange", "onsubmit"]);

/**
 * @typedef {Record<string, string | number | boolean | null | undefined | object>} Attributes
 * A function is a handler, and `style` is an object of properties.
 */

/**
 * An element. Strings among its children become text, never markup.
 * @param {string} selector A tag with any classes, such as `div.card.wide`.
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag)
  );
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") Object.assign(element, { [name]: value });
    // The content security policy forbids the attribute, and allows the object model.
    else if (name === "style") Object.entries(value).forEach(([key, own]) => element.style.setProperty(key, own));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const node of nodes(children)) element.append(node);
  return element;
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;

/**
 * Makes `parent` hold `content`. It changes only what differs, which keeps focus, selection, scrolling
 * and half-typed text. An element with a `data-key` is matched by that rather than by its place.
 * @param {Element} parent
 * @param {Child} content
 */
export function patch(parent, content) {
  const wanted = nodes(content);
  const spare = Map.groupBy([...parent.childNodes], identity);
  const matches = wanted.map((node) => spare.get(identity(node))?.shift());
  [...spare.values()].flat().forEach((node) => node.remove());
  let next = parent.firstChild;
  wanted.forEach((node, index) => {
    const kept = matches[index];
    if (kept) update(kept, node);
    if (kept && kept === next) next = kept.nextSibling;
    else parent.insertBefore(kept ?? node, next);
  });
}

/** @param {Node} kept @param {Node} fresh */
function update(kept, fresh) {
  if (!(kept instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  const [old, wanted] = /** @type {HTMLElement[]} */ ([kept, fresh]);
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    // Whether a disclosure is open is the reader's choice.
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: wanted[name] });
  patch(old, [...wanted.childNodes]);
}

/**
 * A form's `onsubmit`, for a page that is never left by submitting.
 * @param {(fields: FormData, form: HTMLFormElement, button: HTMLElement | null) => unknown} handle
 * @returns {(event: SubmitEvent) => void}
 */
export const submitted = (handle) => (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  handle(new FormData(form), form, event.submitter);
};

/** One of the document's fixed elements. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
