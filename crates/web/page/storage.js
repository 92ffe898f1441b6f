// Carries web storage from one run to another.

/** @typedef {{name: string, value: string}} Item */
/** @typedef {{origin: string, localStorage: Item[], sessionStorage: Item[]}} Store */

/** @param {Store} store */
export function fillStorage(store) {
  if (window.origin !== store.origin) return;
  for (const { name, value } of store.localStorage) localStorage.setItem(name, value);
  for (const { name, value } of store.sessionStorage) sessionStorage.setItem(name, value);
}

/** @returns {Store[]} */
export function readStorage() {
  // A sandboxed page has no storage, and throws when it is asked for one.
  if (window.origin === "null") return [];
  const itemsOf = (/** @type {Storage} */ storage) => Object.entries(storage).map(([name, value]) => ({ name, value }));
  return [{ origin: window.origin, localStorage: itemsOf(localStorage), sessionStorage: itemsOf(sessionStorage) }];
}
