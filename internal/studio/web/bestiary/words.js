// How the bestiary and the problems word numbers and ids.

/** @param {number} value */
export const number = (value) => value.toLocaleString('en', { maximumFractionDigits: 2 });

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} id */
export const spaced = (id) => id.replaceAll('_', ' ');

/** @param {number} seconds */
export function lasting(seconds) {
  if (seconds >= 3600) return `${number(seconds / 3600)} h`;
  return seconds >= 120 ? `${number(seconds / 60)} min` : `${number(seconds)} s`;
}

/**
 * Reports whether each word that was typed is in some texts.
 * @param {string} typed
 * @param {(string | undefined)[]} texts
 */
export function matches(typed, texts) {
  const all = texts.join('\n').toLowerCase();
  return typed.toLowerCase().split(/\s+/).every((word) => all.includes(word));
}

/** @typedef {{currentTarget: HTMLInputElement}} Typed */
