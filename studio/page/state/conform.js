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
