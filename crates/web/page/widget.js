// The shape in which the page hands a widget to the driver. `Widget` in the `screen` crate explains each field.

/**
 * @typedef {object} Field
 * @property {string} kind
 * @property {string | null} [minimum]
 * @property {string | null} [maximum]
 * @property {string | null} [step]
 * @property {number | null} [shortest]
 * @property {number | null} [longest]
 */

/**
 * @typedef {object} Widget
 * @property {number} id
 * @property {string} role
 * @property {string} name
 * @property {number} parent An index, or -1.
 * @property {number} sharedDepth
 * @property {number} shape
 * @property {number[]} bounds Left, top, width and height.
 * @property {string[]} [aliases]
 * @property {string[]} [beside]
 * @property {string} [hint]
 * @property {string} [icon]
 * @property {string} [value]
 * @property {boolean} [checked]
 * @property {string} [family]
 * @property {string[]} [options]
 * @property {string[]} [optionValues]
 * @property {Field} [field]
 * @property {string} [link]
 * @property {number} [form]
 * @property {string} [destination]
 * @property {boolean} [focused]
 * @property {boolean} [submits]
 * @property {boolean} [takesFiles]
 * @property {string} [accepts]
 * @property {boolean} [mayReveal]
 * @property {boolean} [interactive]
 * @property {boolean} [disabled]
 * @property {boolean} [readOnly]
 * @property {boolean} [required]
 * @property {boolean} [invalid]
 * @property {boolean} [inert]
 * @property {boolean} [covered]
 * @property {boolean} [selected]
 * @property {boolean} [startsLine]
 * @property {boolean} [quoted]
 */

export {};
