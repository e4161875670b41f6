// What every part of the page builds with. Text that is put into html`…` stays text.
import htm from './vendor/htm.js';
import { useLayoutEffect, useRef, useState } from './vendor/hooks.js';
import { h } from './vendor/preact.js';

export { render } from './vendor/preact.js';
export { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from './vendor/hooks.js';

export const html = htm.bind(h);

const icons = {
  earlier: 'M13 3l1.5 1.5L9 10l5.5 5.5L13 17l-7-7z',
  later: 'M7 3L5.5 4.5 11 10l-5.5 5.5L7 17l7-7z',
  fold: 'M3 7l1.5-1.5L10 11l5.5-5.5L17 7l-7 7z',
  unfold: 'M3 13l1.5 1.5L10 9l5.5 5.5L17 13l-7-7z',
  play: 'M5 3l12 7-12 7z',
  pause: 'M5 3h4v14H5zM11 3h4v14h-4z',
  step: 'M4 4l9 6-9 6zM14 4h3v12h-3z',
  back: 'M16 4l-9 6 9 6zM3 4h3v12H3z',
  restart: 'M10 3a7 7 0 1 1-6.7 9h2.1A5 5 0 1 0 10 5v3L5 4l5-4z',
  close: 'M5.4 4L10 8.6 14.6 4 16 5.4 11.4 10l4.6 4.6-1.4 1.4-4.6-4.6L5.4 16 4 14.6 8.6 10 4 5.4z',
};

/**
 * A button that shows a picture, and says what it does to a pointer or a screen reader.
 * @param {{icon: keyof typeof icons, label: string, onClick: () => unknown, disabled?: boolean}} props
 */
export function IconButton({ icon, label, onClick, disabled }) {
  return html`<button class="icon" title=${label} aria-label=${label} onClick=${onClick} disabled=${disabled}>
    <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${icons[icon]} /></svg>
  </button>`;
}

/** @type {Map<string, {scope: unknown, value: any}>} */
const kept = new Map();

/**
 * Is useState for what the user has chosen, which outlasts a look at another tab.
 * @template T
 * @param {string} name
 * @param {T} first
 * @param {unknown} [scope] the choice is forgotten when this changes
 * @returns {[T, (value: T) => void]}
 */
export function useKept(name, first, scope) {
  const [, redraw] = useState({});
  const entry = kept.get(name);
  return [entry && entry.scope === scope ? entry.value : first, (value) => {
    kept.set(name, { scope, value });
    redraw({});
  }];
}

/**
 * Hands on every key from the moment that a component is on the page. useEffect would miss those before the next frame.
 * @param {(event: KeyboardEvent) => unknown} press
 */
export function useKeys(press) {
  const latest = useRef(press);
  latest.current = press;
  useLayoutEffect(() => {
    const listener = (/** @type {KeyboardEvent} */ event) => void latest.current(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** @param {number} hour from 0 to 24 */
export function clockText(hour) {
  const minutes = Math.floor(hour * 60 + 1e-6) % 1440;
  return `${String(Math.floor(minutes / 60)).padStart(2, '0')}:${String(minutes % 60).padStart(2, '0')}`;
}

/** @param {number} seconds of a run, as 1:05.2 */
export function runText(seconds) {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/**
 * Reports whether a key is meant for a field, or for the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  return event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented ||
    (event.target instanceof Element && event.target.matches('input:not([type=checkbox]), select, textarea'));
}
