// What went wrong, and what is worth knowing.

import { button, html, onPress, part, set } from "./dom.js";
import { cause, sentence } from "./words.js";

const TELLING_MILLISECONDS = 8000;

const notice = part("notice");
const home = notice.previousElementSibling;

/** The troubles that last until they are resolved, by topic, and the one that does not, under "". */
const troubles = /** @type {Map<string, string>} */ (new Map());

/** @param {Element | null} [beside] */
function showLatest(beside) {
  const text = [...troubles.values()].at(-1) ?? "";
  if (part("notice-text").textContent !== text) part("notice-text").textContent = text;
  const anchor = beside ?? home;
  if (anchor?.nextElementSibling !== notice) anchor?.after(notice);
  set(notice, { hidden: !text, class: beside ? "beside" : undefined });
  if (beside) notice.scrollIntoView({ block: "nearest" });
}

/**
 * @param {unknown} error
 * @param {{topic?: string, beside?: Element | null}} [where] It floats unless it is beside something.
 */
export function complain(error, { topic = "", beside } = {}) {
  if (topic && troubles.get(topic) === cause(error)) return;
  troubles.delete(topic);
  troubles.set(topic, cause(error));
  showLatest(beside);
}

/** @param {string} topic */
export function resolve(topic) {
  if (troubles.delete(topic)) showLatest();
}

/** Takes away a complaint about the user's last action. */
export const dismiss = () => resolve("");

let telling = 0;

/**
 * Says for a while what has just happened.
 * @param {string} line
 */
export function tell(line) {
  part("told").textContent = line && sentence(line);
  clearTimeout(telling);
  if (line) telling = setTimeout(() => tell(""), TELLING_MILLISECONDS);
}

/**
 * Makes a button do some work, once at a time, and show any failure beside it.
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
export function onAction(control, act) {
  onPress(control, async () => {
    if (control.ariaBusy === "true") return;
    dismiss();
    control.ariaBusy = "true";
    try {
      await act();
    } catch (error) {
      complain(error, { beside: control.closest(".panel .row") });
    }
    control.ariaBusy = "false";
  });
}

/**
 * Shows why a form is refused, under the field that is in use, so that that does not move; or
 * else under the first that the refusal names.
 * @param {HTMLElement} line
 * @param {HTMLElement} form
 * @param {unknown} error `null` for none.
 */
export function showFault(line, form, error) {
  const text = error === null ? "" : cause(error);
  if (line.textContent === text) return;
  line.textContent = text;
  const settings = /** @type {{settings?: string[]} | null} */ (error)?.settings ?? [];
  const fields = [...form.querySelectorAll("[data-setting]")];
  const named = settings.flatMap((name) =>
    fields.filter((field) => field.getAttribute("data-setting") === name),
  );
  const typed = fields.find((one) => one === document.activeElement);
  const field = named.find((one) => one === typed) ?? named.find((one) => one.checkVisibility());
  for (const one of fields.filter((any) => any.matches("input, select, textarea"))) {
    set(one, { "aria-invalid": one === field && "true" });
    set(one, { "aria-errormessage": one === field && line.id });
  }
  if (!text) return;
  const anchor = typed ?? field;
  if (anchor) (anchor.closest(".row, .field, label") ?? anchor).after(line);
  else form.append(line);
}

/**
 * An answer's lines of one kind, in the page's words. An answer that an earlier release stored
 * has only the command line's, whose flags lose their hyphens here.
 * @param {import("../types.js").Remarks | null | undefined} answer
 * @param {import("../types.js").RemarkKind} kind
 */
export const remarks = (answer, kind) =>
  answer?.plain?.[kind]?.map(({ message }) => message) ??
  answer?.[kind]?.map((line) => line.replaceAll(" --", " ")) ??
  [];

/**
 * List items for every different warning and note.
 * @param {...(import("../types.js").Remarks | null | undefined)} answers
 */
export function remarkItems(...answers) {
  return /** @type {const} */ (["warnings", "notes"]).flatMap((kind) => {
    const all = new Set(answers.flatMap((answer) => remarks(answer, kind)));
    return [...all].map((line) => html("li", { class: kind }, sentence(line)));
  });
}

button("notice-close").addEventListener("click", () => {
  troubles.clear();
  showLatest();
});
