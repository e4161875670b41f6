// Moves the world to where the playhead is put, with never more than one seek under way.
import { steer, store, update } from '../store.js';

/** @type {number | null} */
let wanted = null;

/** Returns the tick at which to draw the playhead: the world may still be on its way there. */
export const playhead = () => wanted ?? store.status.tick;

/**
 * Pauses, and shows a tick.
 * @param {number} tick
 */
export async function scrub(tick) {
  const { first, last, playing, speed } = store.status;
  const busy = wanted !== null;
  wanted = Math.max(first, Math.min(last, Math.round(tick)));
  update({});
  if (busy) return;
  if (playing) await steer('pace', { playing: false, speed });
  for (let asked = NaN; asked !== wanted; ) {
    asked = wanted;
    await steer('seek', { tick: asked });
  }
  wanted = null;
  update({});
}

/** Returns a value that changes when there is more to show, but only a few times a second while the world runs. */
export function freshness(/** @type {typeof store} */ { status }) {
  const running = (status.playing && status.live) || status.known < status.last;
  return `${status.session} ${status.revision} ${running ? `at ${Math.floor(performance.now() / 250)}` : status.known}`;
}
