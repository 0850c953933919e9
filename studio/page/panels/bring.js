// Bringing a die in: by name, by typing its list, or as a file.

import { bind, button, find, input, onFile } from "../lib/dom.js";
import { complain, dismiss } from "../lib/notice.js";
import { openFile, openName } from "../opening.js";
import { onChange, state, update } from "../state/store.js";
import { chooseFont, isFont } from "./font.js";
import { isStyle, openStyle } from "./set.js";
import { takeRolls } from "./test.js";

const EXAMPLE = "1: 3 4 7\n2: 3 8 4\n3: 1 5 2\n4: 1 2 6\n5: 3 7 8\n6: 4 8 7\n7: 1 6 5\n8: 2 5 6\n";

/** @param {Element | null} beside */
const blame = (beside) => (/** @type {unknown} */ error) => complain(error, { beside });

/** @param {File[]} files Only a style comes with others. */
async function bring(...files) {
  const [file] = files;
  if (files.some(isStyle) || isFont(file)) {
    if (!state.die.name) await openName("d20", "make");
    await (files.some(isStyle) ? openStyle(files) : chooseFont(file));
    return update({ tab: "make" });
  }
  if (state.tab === "test" && !/\.(json|stl|obj|off)$/i.test(file.name)) return takeRolls(file);
  // The number is about one mesh, and would bend the next.
  const faces = input("file-faces").value;
  input("file-faces").value = "";
  await openFile(file, faces);
}

const [byName, byList] = ["by-name", "by-list"].map((id) => find(id, HTMLFormElement));
const showList = bind(byList, ({ typed }) => update({ typed: `${typed}` }));
onChange(() => showList(state));

byName.addEventListener("submit", (event) => {
  event.preventDefault();
  openName(input("shape-name").value.trim()).catch(blame(byName.querySelector(".row")));
});
byList.addEventListener("submit", () => {
  openFile(new File([state.typed], "my-die.txt")).catch(blame(byList.querySelector("label")));
});
for (const form of [byName, byList]) form.addEventListener("input", dismiss);
button("example").addEventListener("click", () => update({ typed: EXAMPLE }));
onChange(() => (button("example").hidden = state.typed.trim() !== ""));
onFile("choose-file", "file", (file) =>
  bring(file).catch(blame(state.tab === "start" ? input("file").parentElement : null)),
);

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    const [file] = event.dataTransfer.files;
    if (type !== "drop" || !file) return;
    if (event.dataTransfer.items[0].webkitGetAsEntry()?.isDirectory) {
      complain(`${file.name} is a folder; drop one of its files`);
    } else bring(...event.dataTransfer.files).catch(complain);
  });
}
