// Answers the page from a reel that `throng replay --html` has put in it, as the studio would.
import { Frame } from '../map/frame.js';

/**
 * See `reelHead` in export.go.
 * @typedef {object} Reel
 * @property {string} name
 * @property {string} pack
 * @property {string} seed
 * @property {string} version
 * @property {number} rate
 * @property {string[]} notes
 * @property {{tick: number, hour: number, date: string, weather: string, size: number, data: Uint8Array}[]} frames
 * @property {object} chart
 * @property {Record<string, object>} tiles
 * @property {import('./paint.js').View} view
 * @property {import('./events.js').Happening[]} events
 */

/** @param {string} text in base 64 @returns {Promise<Reel>} */
export async function unpack(text) {
  const letters = atob(text);
  const packed = new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
  const buffer = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  let at = 4 + new DataView(buffer).getUint32(0, true);
  /** @type {Reel} */
  const reel = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  for (const frame of reel.frames) {
    frame.data = new Uint8Array(buffer, at, frame.size);
    at += frame.size;
  }
  return reel;
}

/** Returns how many of some things, in the order of their ticks, have come by a tick. @param {{tick: number}[]} list @param {number} tick */
export function countBy(list, tick) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {Reel} reel @param {{skip: number, count: number, selected?: string}} window */
function lanesOf({ view }, { skip, count, selected }) {
  const others = view.lanes.filter((lane) => lane.id !== selected);
  return { ...view, total: others.length, lanes: [...view.lanes.filter((lane) => lane.id === selected), ...others.slice(skip, skip + count)] };
}

/** @param {Reel} reel @param {{tick: number, count: number, words?: string, sorts?: string[], selected?: string}} search */
export function eventsOf({ events }, { tick, count, words = '', sorts = [], selected }) {
  const wanted = words.toLowerCase().split(/\s+/).filter(Boolean);
  const found = events.filter((e) => (sorts.length === 0 || sorts.includes(e.sort)) && (!selected || e.who === selected || e.other === selected) &&
    wanted.every((word) => `${e.name} ${e.text}`.toLowerCase().includes(word)));
  const middle = countBy(found, tick);
  return found.slice(Math.max(0, middle - count), middle + count);
}

/** Returns what is seen at a tick. @param {Reel} reel @param {number} tick */
export const frameAt = ({ frames }, tick) => new Frame(frames[countBy(frames, tick) - 1].data.slice().buffer);

/**
 * Returns what takes the place of the backend's call and stream.
 * @param {Reel} reel
 * @returns {Omit<typeof import('../backend.js').backend, 'picture'>}
 */
export function projector(reel) {
  const { frames, rate } = reel;
  const [first, last] = [frames[0].tick, frames[frames.length - 1].tick];
  let [time, index, playing, speed, request] = [first, 0, false, 1, 0];
  /** @type {Set<{name: string, onMessage: (message: any) => void}>} */
  const streams = new Set();

  /** @returns {import('../store.js').Status} */
  const status = () => ({
    name: reel.name, pack: reel.pack, recording: true, first, last, known: last, tick: Math.floor(time), live: false, playing, speed, rate,
    hour: frames[index].hour, date: frames[index].date, weather: frames[index].weather,
    session: 1, revision: 0, writable: false, scenarios: [], maps: [], errors: 0, warnings: 0, notice: { number: 0, text: '', bad: false },
  });
  /** @param {string} name */
  const messageOf = (name) => (name === 'status' ? status() : frames[index].data.slice().buffer);
  /** @param {number} tick */
  const show = (tick) => {
    const before = index;
    time = Math.max(first, Math.min(last, tick));
    index = countBy(frames, time) - 1;
    playing &&= time < last;
    for (const { name, onMessage } of [...streams]) if (name === 'status' || index !== before) onMessage(messageOf(name));
    return status();
  };
  /** @param {number} since in milliseconds */
  const run = (since) => {
    request = requestAnimationFrame(() => {
      const now = performance.now();
      if (playing && show(time + (Math.min(250, now - since) / 1000) * rate * speed).playing) run(now);
    });
  };

  /** @type {Record<string, (data: any) => unknown>} */
  const calls = {
    pace(pace) {
      ({ playing, speed } = pace);
      cancelAnimationFrame(request);
      run(performance.now());
      return show(playing && time >= last ? first : time);
    },
    step() {
      playing = false;
      return show(frames[index + 1]?.tick ?? last);
    },
    seek: ({ tick }) => show(tick),
    chart: () => reel.chart,
    tile: ({ x, z, stride }) => reel.tiles[`${x} ${z} ${stride}`],
    lanes: (window) => lanesOf(reel, window),
    events: (search) => eventsOf(reel, search),
  };
  return {
    async call(name, data = {}) {
      const result = calls[name]?.(data);
      if (!result) throw new Error('This file does not hold that.');
      return result;
    },
    stream(name, onMessage) {
      const stream = { name, onMessage };
      streams.add(stream);
      setTimeout(() => streams.has(stream) && onMessage(messageOf(name)));
      return { send() {}, close: () => void streams.delete(stream) };
    },
  };
}
