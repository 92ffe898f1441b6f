/** @import { FrameLocator, Locator, Page } from "@playwright/test" */

/**
 * Makes a page's `getBy…` read names as the flow meant them: a whole name before a part of one, and the text beside a
 * field or the name of an icon where there is no label. A test whose names are all accessible ones can do without it.
 */
export function matchNamesLoosely(/** @type {Page} */ page) {
  const plain = page.mainFrame();
  const any = (/** @type {Locator[]} */ all) => all.reduce((one, other) => one.or(other));
  const roles = (/** @type {string} */ names) => names.replace(/\w+/g, "[role=$&]");
  const ticks = plain.locator("[type=checkbox], [type=radio], [aria-checked]");
  const fields = ticks.or(plain.locator(`input, textarea, select, [contenteditable], ${roles("combobox, textbox")}`));
  const pressed = plain.locator(`a, button, summary, input, ${roles("button, link, tab, menuitem, option, treeitem")}`);
  const escape = (/** @type {string} */ text) =>
    text.replace(/[\\^$.*+?()[\]{}|/"'`>]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`);
  const words = (/** @type {string} */ text) => text.trim().split(/\s+/).map(escape).join("\\s*");
  const hinted = (/** @type {RegExp} */ name) => plain.getByPlaceholder(name).or(plain.getByTitle(name));

  // The ways in which an element may answer to a name. Those for each kind of target are put in order below.
  const read = (/** @type {string} */ given) => {
    const name = given.trim().replace(/(?<=[^:*\s])[:*\s]+$/, "");
    const [whole, part] = [new RegExp(`^\\s*${words(name)}[\\s:*]*$`, "i"), new RegExp(words(name), "i")];
    const wholly = (/** @type {(name: RegExp) => Locator} */ own) => [
      plain.locator("dialog:modal, [aria-modal=true]").locator(own(whole)),
      own(new RegExp(whole.source)),
      own(whole),
    ];
    const quote = (/** @type {string} */ text) => `concat('', '${text.replaceAll("'", `', "'", '`)}')`;
    const lower = quote(name.toLowerCase());
    const folded = `normalize-space(translate(translate(., ${quote(name.toUpperCase())}, ${lower}), ':*', ''))`;
    const isField = "self::input or self::textarea or self::select or self::output or @contenteditable";
    const isLabelled = "@aria-label or @aria-labelledby or ancestor::label[normalize-space()] or @id=//label/@for";
    const unlabelled = (/** @type {string} */ test) =>
      plain.locator(`xpath=.//*[${isField}][not(${isLabelled})][${test}]`);
    const nextTo = (/** @type {string} */ fits) => {
      const text = `text()[normalize-space(translate(., ':*', ''))][1][${fits}]`;
      const isTick = "(@type='checkbox' or @type='radio')";
      return unlabelled(`${isTick} and following::${text} or not(${isTick}) and preceding::${text}`);
    };
    const under = unlabelled(`(ancestor::tr[1]/*[1] | ancestor::fieldset[1]/legend)[${folded}=${lower}]`);
    const id = JSON.stringify(name.toLowerCase().replaceAll(" ", "-"));
    const picture = `:is([class*=${id}], [data-icon=${id}], use[href$=${id}], img[src*=${id}])`;
    const icon = plain.locator(`:is(a, button, [role=button]):is(${picture}, :has(${picture}))`, { hasNotText: /\w/ });
    const [beside, partlyBeside] = [[nextTo(`${folded}=${lower}`), under], nextTo(`contains(${folded}, ${lower})`)];
    // A styled box or a file field is often hidden, and its label takes its place.
    return { whole, part, wholly, beside, partlyBeside, icon, label: plain.locator("label", { hasText: whole }) };
  };

  const byRole = (/** @type {Parameters<Page["getByRole"]>[0]} */ role, /** @type {string | undefined} */ name) => {
    const kin = { textbox: "[type=search], [role=searchbox], [contenteditable=true]", dialog: "[role=alertdialog]" };
    const also = Object.entries(kin).flatMap(([known, css]) => (known === role ? [plain.locator(css)] : []));
    const all = any([plain.getByRole(role), ...also]);
    if (name === undefined) return [plain.locator("dialog:modal").locator(all), all];
    const it = read(name);
    // Looking up roles is slow on a large page, so it waits until there is something to narrow.
    const narrow = (/** @type {Locator} */ some) => plain.locator(":scope", { has: some }).locator(all.and(some));
    const own = (/** @type {RegExp} */ name) =>
      plain.getByRole(role, { name }).or(narrow(also.length ? hinted(name).or(plain.getByLabel(name)) : hinted(name)));
    if (/^(button|link)$/.test(role)) return [...it.wholly(own), narrow(it.icon), own(it.part)];
    if (/box$|^(radio|switch|slider|spinbutton|status)$/.test(role)) {
      const label = /checkbox|radio|switch/.test(role) ? [it.label] : [];
      return [...it.wholly(own), ...it.beside.map(narrow), ...label, own(it.part), narrow(it.partlyBeside)];
    }
    const innermost = (/** @type {Locator} */ some) => some.filter({ hasNot: some });
    const holding = all.filter({ has: plain.getByText(it.whole) });
    return [own(it.whole), innermost(holding), innermost(own(it.part)), innermost(all.filter({ hasText: it.part }))];
  };

  const byLabel = (/** @type {string} */ name) => {
    const it = read(name);
    const own = (/** @type {RegExp} */ name) =>
      fields.and(any([plain.getByLabel(name), hinted(name), ticks.filter({ hasText: name })]));
    const wrapping = plain.getByRole("combobox", { name: it.whole });
    const group = plain.getByRole("group", { name: it.whole }).or(plain.getByLabel(it.whole));
    const standIn = it.label.or(plain.locator("button, [role=button]", { hasText: it.whole }));
    const radios = plain.getByText(it.whole).locator("xpath=(descendant::* | following::*)[@type='radio'][1]");
    return [
      ...it.wholly(own),
      wrapping,
      ...it.beside,
      group.filter({ has: fields.or(pressed) }),
      standIn,
      own(it.part),
      it.partlyBeside,
      radios,
    ];
  };

  const byName = (/** @type {string} */ name) => {
    const it = read(name);
    const own = (/** @type {RegExp} */ name) =>
      any([pressed.filter({ hasText: name }), plain.getByLabel(name), hinted(name), plain.getByAltText(name)]);
    const list = plain
      .locator(":scope", { has: plain.locator("label select") })
      .getByRole("combobox", { name: it.whole });
    const nearby = any([list, it.icon, ...it.beside]);
    return [...it.wholly(own), nearby, plain.getByText(it.whole), own(it.part), plain.getByText(it.part)];
  };

  const loosen = (/** @type {Page | Locator} */ scope, /** @type {() => Locator | FrameLocator} */ root) => {
    // Each tier counts only while the ones before it find nothing.
    const find = (/** @type {string} */ description, /** @type {Locator[]} */ tiers) => {
      const shown = tiers.map((tier) => tier.filter({ visible: true }));
      const unless = (/** @type {Locator[]} */ better) =>
        better.reduce((scope, hasNot) => scope.filter({ hasNot }), plain.locator(":scope"));
      const best = any(shown.map((tier, index) => (index ? unless(shown.slice(0, index)).locator(tier) : tier)));
      const found = root().locator(best).describe(description);
      loosen(found, () => found);
      return found;
    };
    scope.getByRole = (role, { name, ...others } = {}) =>
      name instanceof RegExp || Object.keys(others).length > 0
        ? find(role, [plain.getByRole(role, { name, ...others })])
        : find(name ? `${role} "${name}"` : role, byRole(role, name));
    scope.getByLabel = (name) => find(`"${name}"`, name instanceof RegExp ? [plain.getByLabel(name)] : byLabel(name));
    scope.getByText = (text, { exact } = {}) => {
      if (text instanceof RegExp) return find(`text ${text}`, [plain.getByText(text)]);
      return find(`"${text}"`, exact ? byName(text) : [plain.getByText(new RegExp(words(text), "i"))]);
    };
    scope.getByTestId = (id) => find(`test id ${id}`, [plain.getByTestId(id)]);
  };
  const hasFrames = () => page.frames().length > 1;
  loosen(page, () => (hasFrames() ? page.frameLocator() : plain.locator(":root")));
  page.locator = (selector, options) => (hasFrames() ? page.frameLocator() : plain).locator(selector, options);
  page.on("popup", matchNamesLoosely);
}
