// Control characters, and those that reorder or hide text.
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Untrusted text on one line, such that a terminal shows it and does not obey it. Keeps valid JSON valid. */
export const plain = (text: string): string =>
  text.replace(UNSEEN, (found) => (found === '\n' ? '\\n' : found.split('').map(escapeUnit).join('')));

export const clip = (text: string, limit: number): string =>
  text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;

/** `1,234`, without the 10 ms that loading a locale takes. */
export const grouped = (whole: number): string => String(whole).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (amount: number, noun: string): string => `${grouped(amount)} ${noun}${amount === 1 ? '' : 's'}`;
