// Building and finding elements. Strings only ever become text, never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string} Child */

/**
 * Sets attributes, and leaves alone those that are right. `false` and `undefined` remove one.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} called ${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/**
 * The number in a `data-` attribute of an event's target, or of an element round it.
 * @param {Event} event
 * @param {string} name
 */
export function indexAt({ target }, name) {
  const holder = target instanceof Element ? target.closest(`[data-${name}]`) : null;
  return holder ? Number(holder.getAttribute(`data-${name}`)) : null;
}

/**
 * Replaces an element's children. If one of them had the focus, the new one in its place gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, children) {
  const controls = () => [...parent.querySelectorAll("button, input, select")];
  const place = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...children);
  const heir = controls().at(Math.min(place, controls().length - 1));
  if (place >= 0 && heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** The run of keys that is being typed, which a paste, a selection or leaving the field ends. */
let typing = /** @type {symbol | null} */ (null);
addEventListener("focusout", () => (typing = null));
addEventListener("beforeinput", ({ target, data, inputType }) => {
  const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (target);
  const isKey = data?.length === 1 || /^(deleteContent|insertLineBreak)/.test(inputType);
  typing = isKey && selectionStart === selectionEnd ? (typing ?? Symbol()) : null;
});

/**
 * What the events of one run of typing share, so that they are one step to undo.
 * @param {Event} event
 */
export const runOf = (event) => (event instanceof InputEvent ? typing : null);

/**
 * Ties the named fields of a form to an object. The function that it returns shows such an object.
 * @param {HTMLElement} form
 * @param {(change: Record<string, string | boolean>, run: unknown) => void} onChange
 */
export function bind(form, onChange) {
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[]} */ ([
    ...form.querySelectorAll("[name]"),
  ]);
  for (const field of fields) {
    const isBox = field.type === "checkbox";
    field.addEventListener("input", (event) => {
      const value = isBox && "checked" in field ? field.checked : field.value;
      onChange({ [field.name]: value }, runOf(event));
    });
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  return (/** @type {Record<string, unknown>} */ values) => {
    for (const field of fields) {
      const value = values[field.name];
      if ("checked" in field && field.type === "checkbox") field.checked = value === true;
      else if ("checked" in field && field.type === "radio") field.checked = field.value === value;
      else if (field.value !== value) field.value = String(value);
    }
  };
}

/**
 * Listens for a click, but not for the second half of a double one.
 * @param {Element} element
 * @param {(event: MouseEvent) => unknown} listener
 */
export function onPress(element, listener) {
  element.addEventListener("click", (event) => {
    if (event instanceof MouseEvent && event.detail < 2) listener(event);
  });
}

/**
 * Makes a button choose files through a hidden input.
 * @param {HTMLElement} control
 * @param {HTMLInputElement} chooser
 * @param {(files: File[]) => unknown} listener
 */
export function onFiles(control, chooser, listener) {
  control.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length) listener(files);
  });
}

/**
 * Gives a select these options, and leaves it alone if it has them.
 * @param {HTMLSelectElement} select
 * @param {[value: string, text: string][]} options
 */
export function offerOptions(select, options) {
  const [chosen, old] = [select.value, [...select.options].map(({ value, text }) => [value, text])];
  if (JSON.stringify(old) === JSON.stringify(options)) return;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
