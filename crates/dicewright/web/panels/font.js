// The user's fonts. They are too large for local storage, so the browser's cache keeps them.

const CACHE = "dicewright.fonts";

/** As JSON, each byte takes up to four, and the whole must fit in one request. */
const MOST_MEGABYTES = 4;

/** @param {string} name */
const address = (name) => `/fonts?${new URLSearchParams({ name })}`;

/** @param {File} file */
export async function keepFont(file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`the studio's limit for a font is ${MOST_MEGABYTES} MB; use the command line`);
  }
  await (await caches.open(CACHE)).put(address(file.name), new Response(file));
}

/**
 * A request with the bytes of its font in place of the font's name.
 * @param {{lettering: {font: {name: string} | null}}} request
 */
export async function withFont(request) {
  const name = request.lettering.font?.name;
  if (!name) return request;
  const kept = await caches.match(address(name), { cacheName: CACHE });
  if (!kept) throw new Error(`the browser no longer has the font ${name}; choose it again`);
  const bytes = [...new Uint8Array(await kept.arrayBuffer())];
  return { ...request, lettering: { ...request.lettering, font: { bytes: { name, bytes } } } };
}
