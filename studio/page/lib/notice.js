// What went wrong, and what is worth knowing.

import { button, html, part, set } from "./dom.js";
import { cause, sentence } from "./words.js";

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

/**
 * Shows why a form is refused, under the row of the first field that the refusal names.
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
  const seen = named.filter((field) => field.checkVisibility());
  const field = seen.find((one) => one === document.activeElement) ?? seen[0];
  for (const one of fields.filter((any) => any.matches("input, select, textarea"))) {
    set(one, { "aria-invalid": one === field && "true" });
    set(one, { "aria-errormessage": one === field && line.id });
  }
  if (!text) return;
  if (field) (field.closest(".row, label.check") ?? field).after(line);
  else form.prepend(line);
  line.scrollIntoView({ block: "nearest" });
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
