// Draws the ruler and the lanes, and tells what lies under a pointer.
import { runText } from '../ui.js';

/**
 * See package chronicle.
 * @typedef {{tick: number, main?: string, sub?: string, manner?: string, mixed?: boolean, rough?: boolean}} Stretch
 * @typedef {{tick: number, until?: number, sort: string, text: string, more?: number}} Mark
 * @typedef {{id: string, name: string, stretches: Stretch[], marks: Mark[]}} Lane
 * @typedef {{lanes: Lane[], total: number, reloads: number[], lostMarks: number, lostEvents: number, lostLanes: number, doubts: string[]}} View
 * @typedef {{from: number, to: number, width: number, height: number, rate: number, known: number}} Frame ticks and pixels
 */

export const RULER = 20;
export const ROW = 20;

/** Each sort of event: its name in the filter, its colour, and its mark. @type {Record<string, [string, string, string?]>} */
export const sorts = {
  hit: ['Hits', '#ff7a70', 'M0-4.5L4 0 0 4.5-4 0z'],
  death: ['Deaths', '#ffffff', 'M-5-3L-3-5 0-2 3-5 5-3 2 0 5 3 3 5 0 2-3 5-5 3-2 0z'],
  attack: ['Attacks', '#ffb38a', 'M-2.5-4L4 0-2.5 4z'],
  telegraph: ['Telegraphs', '#f0b349', 'M0-4.5L4.5 4H-4.5z'],
  log: ['Logs', '#8fd3ff', 'M-3 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0'],
  quest: ['Quests and talk', '#f2e14e', 'M-4-4H4V2H0L-3 5V2H-4z'],
  fault: ['Faults', '#ff5fd0', 'M-2-6H2L1.5 1H-1.5zM-1.5 3H1.5V6H-1.5z'],
  reload: ['Reloads', '#5fcf8a'],
  state: ['States', '#97a1b1'],
  schedule: ['Schedules', '#97a1b1'],
  other: ['Others', '#5d6776'],
};
const shapes = Object.fromEntries(Object.entries(sorts).map(([sort, [, , path]]) => [sort, new Path2D(path)]));

/** @param {Frame} f @param {number} tick */
export const xOf = (f, tick) => ((tick - f.from) / (f.to - f.from)) * f.width;
/** @param {Frame} f @param {number} x */
export const tickAt = (f, x) => f.from + (x / f.width) * (f.to - f.from);

/** Names get their hues as they are first seen, each far from the last, so that no two of a lane look alike. @type {Map<string, number>} */
const hues = new Map();

/** @param {Stretch} s */
function colourOf({ main, manner }) {
  if (manner === 'dead' || !main) return manner ? '#2a2225' : '#272d37';
  if (manner === 'interrupted') return '#8a5a14';
  if (/combat|fight|attack/i.test(main)) return '#8f3535';
  if (!hues.has(main)) hues.set(main, 60 + ((hues.size * 105.7 + 150) % 270));
  return `hsl(${hues.get(main)} 36% 31%)`;
}

/** @param {Stretch} s */
const titleOf = (s) => s.main ?? (s.manner === 'dead' ? 'dead' : '');

/** @param {CanvasRenderingContext2D} ctx @param {number} x0 @param {number} x1 @param {number} y @param {number} height */
function hatch(ctx, x0, x1, y, height) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(x0, y, x1 - x0, height);
  ctx.clip();
  ctx.beginPath();
  for (let x = Math.floor((x0 - height) / 6) * 6; x < x1; x += 6) {
    ctx.moveTo(x, y + height);
    ctx.lineTo(x + height, y);
  }
  ctx.strokeStyle = '#ffffff30';
  ctx.stroke();
  ctx.restore();
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} f */
function paintRuler(ctx, f) {
  const least = (70 / f.width) * ((f.to - f.from) / f.rate);
  const every = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].find((s) => s >= least) ?? Math.ceil(least / 3600) * 3600;
  for (let i = Math.max(0, Math.floor(f.from / f.rate / every)); i * every * f.rate <= f.to; i++) {
    const x = Math.round(xOf(f, i * every * f.rate));
    ctx.fillStyle = '#2a313c';
    ctx.fillRect(x, 4, 1, f.height);
    ctx.fillStyle = '#97a1b1';
    const text = every < 60 ? runText(i * every).replace(every < 1 ? '' : '.0', '') : `${(i * every) / 60} min`; // 8:00 would pass for the time of day
    ctx.fillText(text, x + 4, RULER / 2 + 1);
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} f @param {Lane} lane @param {number} y */
function paintLane(ctx, f, { stretches, marks }, y) {
  /** @param {number} i */
  const edge = (i) => Math.round(Math.max(-1, Math.min(f.width + 1, xOf(f, Math.min(f.known, stretches[i]?.tick ?? Infinity)))));
  /** A label gives way to marks, and to the edges. @param {string} text @param {number} x0 @param {number} x1 */
  const label = (text, x0, x1) => {
    const width = ctx.measureText(text).width;
    let x = x0 + 4;
    if (x + width > x1 - 1) return x0;
    for (const mark of marks) if (Math.abs(xOf(f, mark.tick) - x - width / 2) < width / 2 + 5) x = xOf(f, mark.tick) + 7;
    if (x + width > x1 - 1) return x0;
    ctx.fillText(text, x, y + ROW / 2 + 0.5);
    return x + width + 2;
  };
  for (let i = 0, end = 0; i < stretches.length; i = end) {
    const head = stretches[i];
    while (end < stretches.length && stretches[end].main === head.main && stretches[end].manner === head.manner) end++;
    const [x0, x1] = [edge(i), edge(end)];
    if (head.manner === 'gone' || x1 <= x0) continue;
    ctx.fillStyle = colourOf(head);
    ctx.fillRect(x0, y + 1, Math.max(1, x1 - x0 - 1), ROW - 2);
    ctx.fillStyle = '#ffffff55';
    for (let j = i + 1; j < end; j++) ctx.fillRect(edge(j), y + ROW - 5, 1, 4);
    for (let j = i; j < end; j++) if (stretches[j].rough) hatch(ctx, edge(j), edge(j + 1), y + 1, ROW - 2);
    ctx.fillStyle = head.main ? '#f2f5fa' : '#97a1b1';
    const title = titleOf(head);
    const fits = Math.floor((title.length * (x1 - x0 - 16)) / ctx.measureText(title).width); // letters
    let free = label(title, x0, x1);
    if (free === x0 && fits >= 3) free = label(`${title.slice(0, fits)}…`, x0, x1);
    if (free === x0) continue; // a sub-state alone would pass for the state
    ctx.fillStyle = '#ffffff9c';
    for (let j = i; j < end; j++) if (stretches[j].sub && edge(j + 1) - edge(j) > 20) label(stretches[j].sub ?? '', Math.max(free, edge(j)), edge(j + 1));
  }
  ctx.strokeStyle = '#14171c';
  for (const mark of marks) {
    const x = xOf(f, mark.tick);
    if (x > f.width + 5 || xOf(f, mark.until ?? mark.tick) < -5) continue;
    ctx.fillStyle = sorts[mark.sort][1];
    if (mark.until) ctx.fillRect(x, y + ROW - 4, xOf(f, Math.min(mark.until, f.known)) - x, 3);
    ctx.save();
    ctx.translate(x, y + ROW / 2);
    ctx.lineWidth = 2;
    ctx.stroke(shapes[mark.sort]);
    ctx.fill(shapes[mark.sort]);
    ctx.restore();
  }
}

/** @param {HTMLCanvasElement} canvas @param {Frame} f @param {View} view */
export function paint(canvas, f, view) {
  canvas.width = Math.round(f.width * devicePixelRatio);
  canvas.height = Math.round(f.height * devicePixelRatio);
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  ctx.scale(devicePixelRatio, devicePixelRatio);
  ctx.font = '11px system-ui, "Segoe UI", sans-serif';
  ctx.textBaseline = 'middle';
  const lost = Math.max(view.lostMarks, view.lostEvents);
  if (lost > Math.max(0, f.from)) hatch(ctx, 0, Math.min(f.width, xOf(f, lost)), 0, RULER);
  paintRuler(ctx, f);
  view.lanes.forEach((lane, row) => paintLane(ctx, f, lane, RULER + row * ROW));
  ctx.fillStyle = sorts.reload[1];
  for (const tick of view.reloads) {
    for (let y = 0; y < f.height; y += 6) ctx.fillRect(Math.round(xOf(f, tick)), y, 1, 4);
    ctx.fillRect(Math.round(xOf(f, tick)) - 2, RULER - 6, 5, 5);
  }
}

/**
 * Returns lines that tell what is at a point, and the tick of the nearest mark, if one is near.
 * @param {Frame} f @param {View} view @param {number} x @param {number} y
 */
export function describe(f, view, x, y) {
  const tick = tickAt(f, x);
  /** @param {number} t */
  const time = (t) => runText(t / f.rate);
  /** @param {number} t */
  const away = (t) => Math.abs(xOf(f, t) - x);
  const lines = view.reloads.filter((t) => away(t) < 5).map((t) => `${time(t)}  The packs are reloaded`);
  const lane = /** @type {Lane | undefined} */ (view.lanes[Math.floor((y - RULER) / ROW)]);
  const marks = lane?.marks.filter((m) => away(m.tick) < 6 || (tick >= m.tick && tick < (m.until ?? 0))) ?? [];
  const i = lane && tick <= f.known ? lane.stretches.filter((s) => s.tick <= tick).length - 1 : -1;
  if (lane && i >= 0 && lane.stretches[i].manner !== 'gone') {
    const s = lane.stretches[i];
    const until = lane.stretches[i + 1]?.tick ?? f.known;
    const title = [titleOf(s) || 'in the world', s.sub].filter(Boolean).join(' · ') + (s.manner === 'interrupted' ? ' (an interruption)' : '');
    lines.unshift(`${lane.name}: ${s.mixed ? 'mostly ' : ''}${title}`, `${time(s.tick)} to ${time(until)}, ${((until - s.tick) / f.rate).toFixed(1)} s`);
    if (s.mixed) lines.push(s.rough ? 'Shorter stretches here are no longer kept.' : 'Zoom in for the shorter stretches.');
  } else lines.unshift(time(Math.max(0, tick)));
  lines.push(...marks.slice(0, 6).map((m) => `${time(m.tick)}  ${m.text}${m.more ? ` (and ${m.more} more)` : ''}`));
  if (marks.length > 6) lines.push(`and ${marks.length - 6} more`);
  if (tick >= 0 && tick < Math.max(view.lostMarks, view.lostEvents)) lines.push(`${tick < view.lostMarks ? 'Marks' : 'Events without a mark'} this old are no longer kept.`);
  return { lines, mark: marks.map((m) => m.tick).filter((t) => away(t) < 6).sort((a, b) => away(a) - away(b))[0] };
}
