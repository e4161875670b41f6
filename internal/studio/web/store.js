// What the parts of the page share.
import { backend } from './backend.js';
import { useEffect, useRef, useState } from './ui.js';

/**
 * Where the world stands. See `status` in world.go.
 * @typedef {object} Status
 * @property {string} name of the scenario or the recording; '' for an empty world
 * @property {boolean} recording
 * @property {number} first
 * @property {number} last
 * @property {number} known
 * @property {number} tick the world that is shown stands before it
 * @property {boolean} live
 * @property {boolean} playing
 * @property {number} speed
 * @property {number} rate
 * @property {number} hour
 * @property {string} date
 * @property {string} weather
 * @property {string} [error]
 * @property {number} [serial] orders those that a server sends
 * @property {number} session changes when another world is started
 * @property {number} revision changes when the packs are read again
 * @property {string} pack
 * @property {boolean} writable
 * @property {string[]} scenarios
 * @property {string[]} maps
 * @property {number} errors
 * @property {number} warnings
 * @property {{number: number, text: string, bad: boolean}} notice
 */

/**
 * Someone in the world. The id is that of `bodyID` in ids.go.
 * @typedef {{id: string, name: string}} Someone
 */

/**
 * What a click on the map does, in place of selecting.
 * @typedef {object} Tool
 * @property {string} hint is shown over the map
 * @property {(at: [number, number, number], who: (Someone & {kind: string}) | null, event: MouseEvent) => boolean} click returns false to select after all
 */

export const store = {
  status: /** @type {Status} */ (/** @type {unknown} */ (null)), // nothing is drawn before there is one
  connected: true,
  tab: 'world',
  /** What a tab is to open on: a schedule's, a monster's or a file's id. */
  subject: '',
  selected: /** @type {Someone | null} */ (null),
  /** Whom the map keeps in its middle. */
  followed: /** @type {Someone | null} */ (null),
  /** The player whom the user plays, and whose quest markers the map shows. */
  player: /** @type {Someone | null} */ (null),
  tool: /** @type {Tool | null} */ (null),
  toasts: /** @type {{text: string, bad: boolean}[]} */ ([]),
};

/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {Partial<typeof store>} change */
export function update(change) {
  Object.assign(store, change);
  for (const listener of [...listeners]) listener();
}

/**
 * Returns a part of the store, and draws the component again when that is another value.
 * @template T
 * @param {(s: typeof store) => T} pick
 * @returns {T}
 */
export function useStore(pick) {
  const [, redraw] = useState(0);
  const seen = useRef({ pick, value: pick(store) });
  seen.current = { pick, value: pick(store) };
  useEffect(() => {
    const listener = () => {
      if (!Object.is(seen.current.pick(store), seen.current.value)) redraw((count) => count + 1);
    };
    listeners.add(listener);
    listener();
    return () => void listeners.delete(listener);
  }, []);
  return seen.current.value;
}

/**
 * Tells the user something for a few seconds.
 * @param {string} text
 * @param {boolean} [bad]
 */
export function toast(text, bad = false) {
  const entry = { text, bad };
  update({ toasts: [...store.toasts.filter((other) => other.text !== text).slice(-2), entry] });
  setTimeout(() => update({ toasts: store.toasts.filter((other) => other !== entry) }), bad ? 9000 : 4000);
}

/**
 * Makes a call for the user. If that fails, it says why and gives undefined.
 * @param {string} name
 * @param {object} [data]
 */
export function act(name, data) {
  return backend.call(name, data).catch((/** @type {Error} */ error) => toast(error.message, true));
}

/**
 * Makes a call whenever its data or one of some other values changes, but never two at once. The last result stays meanwhile.
 * @param {string} name
 * @param {object | null} data null for no call
 * @param {unknown[]} [others]
 * @returns {{result?: any, error?: string}}
 */
export function useCall(name, data, others = []) {
  const [state, setState] = useState({});
  const asking = useRef({ busy: false, next: /** @type {object | null} */ (null) }).current;
  useEffect(() => {
    asking.next = data;
    if (!data) setState({});
    if (asking.busy) return;
    asking.busy = true;
    void (async () => {
      for (let now; (now = asking.next); ) {
        asking.next = null;
        setState(await backend.call(name, now).then((result) => ({ result }), (error) => ({ error: error.message })));
      }
      asking.busy = false;
    })();
  }, [name, JSON.stringify(data), ...others]);
  return state;
}

/** @param {Status} status */
export function takeStatus(status) {
  const before = /** @type {Status | null} */ (store.status);
  if (before && store.connected && Number(status.serial) < Number(before.serial)) return;
  const fresh = before && before.session !== status.session;
  update({ status, connected: true, ...(fresh && { selected: null, followed: null, player: null, tool: null }) });
  if (status.notice.text && status.notice.number !== before?.notice.number) toast(status.notice.text, status.notice.bad);
  if (status.error && status.error !== before?.error) toast(`The world has stopped: ${status.error}`, true);
}

/**
 * Makes one of the calls that move the world's time: pace, step or seek.
 * @param {string} name
 * @param {object} [data]
 */
export async function steer(name, data) {
  const status = await act(name, data);
  if (status) takeStatus(status);
}
