// Checking data that the page did not just make.

/**
 * A pattern is an example of the value. A list's one item stands for all, a regular expression for
 * the text that it matches, and a function for what it accepts. A key that ends in `?` may be
 * missing or `null`.
 * @param {any} value
 * @param {any} pattern
 * @throws If the value does not fit.
 */
export function conform(value, pattern) {
  if (typeof pattern === "function" && pattern(value)) return;
  const isText = pattern instanceof RegExp;
  const fits = isText
    ? typeof value === "string" && pattern.test(value)
    : value !== null &&
      typeof value === typeof pattern &&
      Array.isArray(value) === Array.isArray(pattern);
  if (!fits) throw new Error("a value is of the wrong kind");
  if (isText || typeof pattern !== "object") return;
  if (Array.isArray(pattern)) {
    if (pattern.length) for (const item of value) conform(item, pattern[0]);
    return;
  }
  for (const [key, inner] of Object.entries(pattern)) {
    const field = value[key.replace("?", "")] ?? null;
    if (field !== null || !key.endsWith("?")) conform(field, inner);
  }
}

/**
 * The pattern of an object with any keys.
 * @param {unknown} pattern That of each value.
 */
export const recordOf = (pattern) => (/** @type {any} */ value) => {
  conform(value, {});
  conform(Object.values(value), [pattern]);
  return true;
};

/**
 * Those of some fields that `usual` has. Each form among them gains any settings that it lacks.
 * @template {object} T
 * @param {any} fields
 * @param {T} usual
 * @param {object} pattern What the usual values cannot show.
 * @returns {Partial<T>}
 * @throws If they are damaged.
 */
export function checkedPart(fields, usual, pattern) {
  conform(fields, pattern);
  const known = Object.entries(usual).filter(([name]) => name in fields);
  const checked = known.map(([name, value]) => [name, filled(fields[name], value)]);
  return Object.fromEntries(checked);
}

/**
 * @param {any} value
 * @param {any} usual
 * @returns {unknown}
 */
function filled(value, usual) {
  if (usual === null) return value;
  conform(value, Array.isArray(usual) ? [] : typeof usual === "object" ? {} : usual);
  if (typeof usual !== "object" || Object.keys(usual).length === 0) return value;
  const fill = (/** @type {string} */ key) => [key, filled(value[key] ?? usual[key], usual[key])];
  return Object.fromEntries(Object.keys(usual).map(fill));
}
