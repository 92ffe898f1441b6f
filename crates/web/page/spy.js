// Notices the app's calls to the browser, without changing what they do.

/**
 * A proxy still passes for the native function, which some libraries check.
 * @param {object} owner @param {string} name @param {(self: unknown, values: unknown[]) => void} notice
 */
export function spy(owner, name, notice) {
  const watched = new Proxy(Reflect.get(owner, name), {
    apply(target, self, values) {
      notice(self, values);
      return Reflect.apply(target, self, values);
    },
  });
  Reflect.set(owner, name, watched);
}
