// Builds elements. Strings always become text, never markup.
import { withoutOverlap } from "./clicks.js";

/** @typedef {Node | string | false | null | undefined} Child */

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {Child[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...present(children));
  return element;
}

/** @type {(className: string, ...children: Child[]) => HTMLDivElement} */
export const box = (className, ...children) => html("div", { className }, ...children);

/** @type {(className: string, ...children: Child[]) => HTMLSpanElement} */
export const span = (className, ...children) => html("span", { className }, ...children);

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => parent.replaceChildren(...present(children));

/** @type {(text: string, action: () => unknown, properties?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
export const button = (text, action, properties) =>
  html("button", { type: "button", onclick: action, ...properties }, text);

/** @type {(value: string | number, text: string) => HTMLOptionElement} */
export const option = (value, text) => html("option", { value: `${value}` }, text);

/**
 * @param {string} name
 * @param {[string | number, string][]} choices
 * @param {string | number} value
 * @param {(value: string) => unknown} onChange
 */
export function select(name, choices, value, onChange) {
  const element = html("select", { ariaLabel: name }, ...choices.map((each) => option(...each)));
  element.value = `${value}`;
  element.onchange = () => onChange(element.value);
  return element;
}

/** @type {(text: string, checked: boolean, onChange: (checked: boolean) => unknown) => HTMLLabelElement} */
export function checkbox(text, checked, onChange) {
  const input = html("input", { type: "checkbox", checked });
  input.onchange = () => onChange(input.checked);
  return html("label", {}, input, text);
}

/** @type {(headings: string[], body: HTMLElement) => HTMLTableElement} */
export function table(headings, body) {
  const head = html("tr", {}, ...headings.map((text) => html("th", {}, text)));
  return html("table", {}, html("thead", {}, head), body);
}

/** @type {(cells: Child[]) => HTMLTableRowElement} */
export const tableRow = (cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));

/** Opens a dialog in place of any other. @type {(title: string, content: HTMLElement) => HTMLDialogElement} */
function openDialog(title, content) {
  for (const other of document.querySelectorAll("dialog")) other.remove();
  const dialog = html("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Shows a dialog, and returns a function that closes it. @type {(title: string, ...parts: Child[]) => () => void} */
export function show(title, ...parts) {
  const close = () => dialog.close();
  const dialog = openDialog(
    title,
    box("card", html("h2", {}, title), ...parts, button("Close", close)),
  );
  return close;
}

/**
 * Shows a form over the page. It stays open, with the reason, if `submit` fails.
 * @param {string} title
 * @param {string} verb
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} fields
 */
export function ask(title, verb, submit, ...fields) {
  const problem = html("p", { className: "bad", role: "alert" });
  const buttons = box(
    "row even",
    button("Cancel", () => dialog.close()),
    html("button", { className: "primary" }, verb),
  );
  const form = html(
    "form",
    { className: "card" },
    html("h2", {}, title),
    ...fields,
    problem,
    buttons,
  );
  const dialog = openDialog(title, form);
  const finish = withoutOverlap(() =>
    submit().then(
      () => dialog.close(),
      (error) => fill(problem, error.message),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    if (dialog.open) void finish();
  };
}

let noticeTimer = 0;

/** @param {string} message */
export function notify(message) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  fill(notice, message);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 5000 + 30 * message.length);
}

/** @type {(name: string, content: string | Blob) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
