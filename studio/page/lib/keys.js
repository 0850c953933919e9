/** A key that no other tab will make. `randomUUID` would need a secure address. */
export const freshKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
