/** Whether a text shows a number near the wanted one. `1,234` is read both ways. The tolerance may end in %. */
export function isWithin(/** @type {string} */ text, /** @type {string} */ wanted, /** @type {string} */ tolerance) {
  const readings = (/** @type {string} */ shown) => {
    const digits = /\.?\d(?:[\d.,'’]|\s(?=\d{3}\b))*/.exec(shown)?.[0].replace(/['’\s]|[.,]$/g, "") ?? "none";
    const sign = /[-−(][^\w\s]?\s?\.?\d/.test(shown) ? -1 : 1;
    const spellings = [
      digits.replace(/,(?=\d{2,3}\b.*\d|\d{3}$)/g, ""),
      digits.replace(/\.(?=\d{3})/g, "").replace(",", "."),
    ];
    return spellings.map((spelling) => sign * Number(spelling)).filter(Number.isFinite);
  };
  const [value] = readings(wanted);
  const most = parseFloat(tolerance) * (tolerance.includes("%") ? Math.abs(value) / 100 : 1);
  return readings(text).some((number) => Math.abs(number - value) <= most + Math.abs(value) * 1e-12);
}
