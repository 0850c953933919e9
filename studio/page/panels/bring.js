// Bringing a die in by its name, or by typing its list.

import { bind, button, find, input } from "../lib/dom.js";
import { complain, dismiss } from "../lib/notice.js";
import { dieIn, openDie, openName } from "../opening.js";
import { onChange, state, update } from "../state/store.js";

const EXAMPLE = "1: 3 4 7\n2: 3 8 4\n3: 1 5 2\n4: 1 2 6\n5: 3 7 8\n6: 4 8 7\n7: 1 6 5\n8: 2 5 6\n";

/** @param {Element | null} beside */
const blame = (beside) => (/** @type {unknown} */ error) => complain(error, { beside });

const [byName, byList] = ["by-name", "by-list"].map((id) => find(id, HTMLFormElement));
const showList = bind(byList, ({ typed }) => update({ typed: `${typed}` }));
onChange(() => {
  showList(state);
  button("example").hidden = state.typed.trim() !== "";
});

byName.addEventListener("submit", (event) => {
  event.preventDefault();
  openName(input("shape-name").value.trim()).catch(blame(byName.querySelector(".row")));
});
byList.addEventListener("submit", () => {
  // The list has no file, so commands name a design file that can be downloaded.
  const load = () => dieIn(new File([state.typed], "the list"), "", "my-die.json");
  openDie(load).catch(blame(byList.querySelector("label")));
});
for (const form of [byName, byList]) form.addEventListener("input", dismiss);
button("example").addEventListener("click", () => update({ typed: EXAMPLE }));
