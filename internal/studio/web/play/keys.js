// The keys of play.
import { store, update } from '../store.js';
import { isTyping } from '../ui.js';
import { approach, doAs, errand, hit, restingTool, steerPlayer } from './actions.js';

/** By where they lie, so that any layout has them under one hand. North is up. @type {Record<string, [number, number]>} */
const ways = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] };

/** @type {Set<string>} */
const held = new Set();

export const isSteering = () => held.size > 0;

/** Reports whether the player can act now. */
export const mayAct = () => Boolean(store.player) && store.status.live;

function turn() {
  const sum = (/** @type {number} */ axis) => [...held].reduce((total, code) => total + ways[code][axis], 0);
  errand.direction = { x: sum(0), z: sum(1) };
  if (mayAct()) void steerPlayer();
}

/**
 * Returns what a key does, if anything.
 * @param {KeyboardEvent} event
 * @param {import('./card.js').View | undefined} view
 * @returns {(() => unknown) | undefined}
 */
function meaning({ key, code, target }, view) {
  if (key === 'Escape' && store.tool?.hint) return () => update({ tool: restingTool() });
  if (!view?.alive || !mayAct()) return undefined;
  const { talk, target: other } = view;
  const letter = key.toLowerCase();
  if (code in ways) return () => held.has(code) || (held.add(code), turn());
  if (talk) {
    const onControl = target instanceof Element && target.matches('button, summary, a');
    if (key === 'Escape') return () => doAs('EndTalk');
    if (/^[1-9]$/.test(key) && Number(key) <= talk.choices.length) return () => doAs('Choose', { To: Number(key) });
    if (talk.choices.length === 0 && (letter === 'e' || key === 'Enter' && !onControl)) return () => doAs('SkipLine');
    return undefined;
  }
  if (key === 'Escape' && (errand.target || view.walking)) return turn;
  if (letter === 'e' && view.underfoot) return () => doAs('PickUp');
  if (letter === 'e' && other) return () => approach(other);
  if (letter === 'f' && other) return () => hit(other);
  return undefined;
}

/**
 * Listens, until what it returns is called.
 * @param {() => import('./card.js').View | undefined} view
 */
export function listenToKeys(view) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const run = !isTyping(event) && meaning(event, view());
    if (!run) return;
    event.preventDefault();
    if (!event.repeat) run();
  };
  /** @param {KeyboardEvent} event */
  const release = ({ code }) => held.delete(code) && view()?.alive && turn();
  const letGo = () => {
    if (held.size === 0) return;
    held.clear();
    turn();
  };
  addEventListener('keydown', press);
  addEventListener('keyup', release);
  addEventListener('blur', letGo);
  return () => {
    letGo();
    removeEventListener('keydown', press);
    removeEventListener('keyup', release);
    removeEventListener('blur', letGo);
  };
}
