/** @import { FrameLocator, Locator, Page } from "@playwright/test" */

/**
 * Makes a page's `getBy…` read names as the flow meant them: a whole name before a part of one, and the text beside a
 * field or the name of an icon where there is no label. A test whose names are all accessible ones can do without it.
 */
export function matchNamesLoosely(/** @type {Page} */ page) {
  const plain = page.mainFrame();
  const any = (/** @type {Locator[]} */ all) => all.reduce((one, other) => one.or(other));
  // Each tier counts only while the ones before it find nothing.
  const best = (/** @type {Locator[]} */ tiers) => {
    const shown = tiers.map((tier) => tier.filter({ visible: true }));
    const unless = (/** @type {Locator[]} */ better) =>
      better.reduce((scope, hasNot) => scope.filter({ hasNot }), plain.locator(":scope"));
    return any(shown.map((tier, index) => (index ? unless(shown.slice(0, index)).locator(tier) : tier)));
  };
  const escape = (/** @type {string} */ text) =>
    text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/["'`>]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`);
  const words = (/** @type {string} */ text) => text.trim().split(/\s+/).map(escape).join("\\s*");
  const fields = plain.locator("input, textarea, select, [contenteditable], [role=combobox], [role=textbox]");
  const ticks = plain.locator("[type=checkbox], [type=radio], [aria-checked]");
  const outputs = plain.locator("output");
  const groups = plain.locator("fieldset, [role=group], [role=radiogroup], [role=listbox]");
  const controls = any([fields, ticks, plain.locator("a[href], button, summary, [role], [tabindex]")]);

  const named = (/** @type {Locator} */ among, /** @type {string} */ given, /** @type {Function} */ byName) => {
    const name = given.trim().replace(/(?<=[^:*\s])[:*\s]+$/, "");
    const [whole, part] = [new RegExp(`^\\s*${words(name)}[\\s:*]*$`, "i"), new RegExp(words(name), "i")];
    const own = (/** @type {RegExp} */ it) =>
      among.and(any([byName(it), plain.getByLabel(it), plain.getByPlaceholder(it), plain.getByTitle(it)]));
    const quote = (/** @type {string} */ text) => `concat('', '${text.replaceAll("'", `', "'", '`)}')`;
    const [upper, lower] = [quote(name.toUpperCase()), quote(name.toLowerCase())];
    const folded = `normalize-space(translate(translate(., ${upper}, ${lower}), ':*', ''))`;
    const beside = (/** @type {string} */ fits) => {
      const text = `text()[normalize-space(translate(., ':*', ''))][1][${fits}]`;
      const isTick = "(@type='checkbox' or @type='radio' or @aria-checked)";
      const next = `${isTick} and following::${text} or not(${isTick}) and preceding::${text}`;
      const around = `ancestor::tr[1]/*[1][${fits}] or ancestor::fieldset[1]/legend[${fits}]`;
      const isLabelled = "@aria-label or @aria-labelledby or ancestor::label[normalize-space()] or @id=//label/@for";
      const unlabelled = (/** @type {string} */ test) => plain.locator(`xpath=.//*[not(${isLabelled})][${test}]`);
      return [next, around].map((test) => among.and(fields.or(ticks).or(outputs)).and(unlabelled(test)));
    };
    const icon = JSON.stringify(name.toLowerCase().replaceAll(" ", "-"));
    const icons = plain.locator(`[class*=${icon}], [data-icon=${icon}], use[href$=${icon}], img[src*=${icon}]`);
    const wordless = among.and(controls).filter({ hasNotText: /\w/ });
    const holding = (/** @type {RegExp} */ it) => {
      const holders = among.filter({ has: plain.getByText(it) }).or(among.filter({ hasText: it }));
      return holders.filter({ hasNot: holders });
    };
    const inModal = plain.locator("dialog:modal, [aria-modal=true]").locator(own(whole));
    const ofIcon = wordless.filter({ has: icons }).or(wordless.and(icons));
    const wholly = [inModal, own(new RegExp(whole.source)), own(whole), ofIcon, ...beside(`${folded}=${lower}`)];
    return { whole, part, wholly, holding, partly: [own(part), beside(`contains(${folded}, ${lower})`)[0]] };
  };

  const loosen = (/** @type {Page | Locator} */ scope, /** @type {() => Locator | FrameLocator} */ root) => {
    const find = (/** @type {string} */ description, /** @type {Locator[]} */ tiers) => {
      const found = root().locator(best(tiers)).describe(description);
      loosen(found, () => found.filter({}));
      return found;
    };
    scope.getByRole = (role, { name, ...others } = {}) => {
      if (name instanceof RegExp || Object.keys(others).length)
        return find(role, [plain.getByRole(role, { name, ...others })]);
      const kin = { textbox: "[type=search], [role=searchbox], [contenteditable=true]", dialog: "[role=alertdialog]" };
      const also = Object.entries(kin).flatMap(([known, css]) => (known === role ? [plain.locator(css)] : []));
      const among = any([plain.getByRole(role), ...also]);
      if (name === undefined) return find(role, [plain.locator("dialog:modal").locator(among), among]);
      const it = named(among, name, (/** @type {RegExp} */ name) => plain.getByRole(role, { name }));
      // A styled box is often hidden, and its label takes its place.
      const label = /checkbox|radio|switch/.test(role) ? [plain.locator("label", { hasText: it.whole })] : [];
      return find(`${role} "${name}"`, [
        ...it.wholly,
        ...label,
        it.holding(it.whole),
        ...it.partly,
        it.holding(it.part),
      ]);
    };
    scope.getByLabel = (name) => {
      if (typeof name !== "string") return find(`${name}`, [plain.getByLabel(name)]);
      const byName = (/** @type {RegExp} */ name) =>
        plain.getByRole("combobox", { name }).or(ticks.filter({ hasText: name }));
      const it = named(fields.or(ticks), name, byName);
      // A styled box or a file field is often hidden, and its label or a button takes its place.
      const standIn = plain.locator("label, button, [role=button]", { hasText: it.whole });
      const group = groups.and(plain.getByRole("group", { name: it.whole }).or(plain.getByLabel(it.whole)));
      const radios = plain.getByText(it.whole).locator("xpath=(descendant::* | following::*)[@type='radio'][1]");
      return find(`"${name}"`, [...it.wholly, group, standIn, ...it.partly, radios]);
    };
    scope.getByText = (text, { exact } = {}) => {
      if (typeof text !== "string") return find(`${text}`, [plain.getByText(text)]);
      if (!exact) return find(`text "${text}"`, [plain.getByText(new RegExp(words(text), "i"))]);
      const byName = (/** @type {RegExp} */ name) =>
        any([plain.getByRole("button", { name }), plain.getByRole("link", { name }), plain.getByAltText(name)]);
      const it = named(any([controls, plain.locator("output, img, [aria-label], [title]")]), text, byName);
      return find(`"${text}"`, [...it.wholly, plain.getByText(it.whole), ...it.partly, plain.getByText(it.part)]);
    };
    scope.getByTestId = (id) => find(`test id ${id}`, [plain.getByTestId(id)]);
  };
  const anywhere = () => (page.frames().length > 1 ? page.frameLocator() : plain.locator(":root"));
  loosen(page, anywhere);
  page.locator = (selector, options) =>
    (page.frames().length > 1 ? page.frameLocator() : plain).locator(selector, options);
  page.on("popup", matchNamesLoosely);
}
