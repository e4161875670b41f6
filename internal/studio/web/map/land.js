// Draws a terrain at any scale and hour. It asks for tiles as they come into view, and paints them a few at a time.
import { backend } from '../backend.js';
import { clamp, rule } from './camera.js';
import { materialOf } from './materials.js';
import { paint, prepare } from './patch.js';

/** @typedef {import('./camera.js').View} View */
/** @typedef {import('./patch.js').Ground} Ground */
/** @typedef {{ground?: Ground, text?: string, edition: number, loading?: Promise<void>}} Held */

const patchSide = 256; // pixels
const mostKept = 400; // tiles, and patches
const mostAsked = 4; // at once
const paintingTime = { moving: 8, still: 40 }; // milliseconds in one drawing

/**
 * Returns what is kept under a key, and forgets what has lain unused the longest.
 * @template T
 * @param {Map<string, T>} kept
 * @param {string} key
 * @param {T} [value] to keep there
 */
function recall(kept, key, value = kept.get(key)) {
  if (value === undefined) return undefined;
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > mostKept) kept.delete(/** @type {string} */ (kept.keys().next().value));
  return value;
}

/** @param {number} hour */
export const daylight = (hour) => clamp((7 - Math.abs(hour - 12)) / 2, 0, 1);

/** What white looks like, from night through dusk to day. */
const skies = [[104, 122, 184], [182, 156, 184], [255, 214, 178], [255, 244, 224], [255, 255, 255]];

/** @param {number} light from 0 to 1 */
function sky(light) {
  const step = Math.min(Math.floor(light * 4), 3);
  return `rgb(${skies[step].map((low, i) => Math.round(low + (skies[step + 1][i] - low) * (light * 4 - step)))})`;
}

export class Land {
  /** @type {import('./patch.js').Chart | undefined} */
  chart;
  /** Counts what has changed, so that a drawing can be kept until then. */
  changes = 0;
  #map;
  #redraw;
  #edition = 0;
  #asked = 0;
  #charting = false;
  #seen = '';
  #unfinished = false; // some patch has yet to be painted
  #lamp = document.createElement('canvas');
  /** @type {Map<string, Held>} */
  #tiles = new Map();
  /** @type {Map<string, {canvas: HTMLCanvasElement, ground: Ground}>} */
  #patches = new Map();

  /**
   * @param {string | undefined} map its id, '' for flat ground, or undefined for that of the world
   * @param {() => void} redraw is called when there is more to draw
   */
  constructor(map, redraw) {
    this.#map = map;
    this.#redraw = redraw;
    void this.renew();
  }

  #changed() {
    this.changes++;
    this.#redraw();
  }

  /** Asks for the land anew. The old is drawn meanwhile. */
  async renew() {
    this.#edition++;
    if (this.#charting) return;
    this.#charting = true;
    for (let edition = -1; edition !== this.#edition; this.#changed()) {
      edition = this.#edition;
      this.chart = await backend.call('chart', { map: this.#map }).catch(() => this.chart);
    }
    this.#charting = false;
  }

  /**
   * @param {number} x
   * @param {number} z
   * @param {number} stride
   */
  #tile(x, z, stride, urgent = false) {
    const key = `${x} ${z} ${stride}`;
    const held = /** @type {Held} */ (recall(this.#tiles, key, this.#tiles.get(key) ?? { edition: -1 }));
    if (held.edition === this.#edition || held.loading || (this.#asked >= mostAsked && !urgent)) return held;
    held.edition = this.#edition;
    this.#asked++;
    held.loading = backend.call('tile', { map: this.#map, x, z, stride }).then((tile) => {
      const text = JSON.stringify(tile);
      if (text !== held.text && this.chart) Object.assign(held, { text, ground: prepare(tile, this.chart) });
    }, () => {}).finally(() => { // a coarser one stands in
      held.loading = undefined;
      this.#asked--;
      this.#changed();
    });
    return held;
  }

  /**
   * Returns the height at which one stands in a column.
   * @param {number} x
   * @param {number} z
   */
  async heightAt(x, z) {
    const { side, rim } = (this.chart ??= await backend.call('chart', { map: this.#map }));
    const [tileX, tileZ] = [Math.floor(x / side), Math.floor(z / side)];
    await this.#tile(tileX, tileZ, 1, true).loading;
    const held = this.#tile(tileX, tileZ, 1, true); // the first may have been on its way since before a change
    await held.loading;
    return held.ground?.heights[(Math.floor(z) - tileZ * side + rim) * held.ground.across + Math.floor(x) - tileX * side + rim] ?? 0;
  }

  /**
   * Returns the picture of the square of some blocks a side. It paints one only until a time.
   * @param {import('./patch.js').Chart} chart
   * @param {number} x in such squares
   * @param {number} z
   * @param {number} span
   * @param {number} until
   */
  #patch(chart, x, z, span, until) {
    const stride = Math.max(1, span / chart.side);
    const count = span / stride;
    const [tileX, tileZ] = [Math.floor((x * count) / chart.side), Math.floor((z * count) / chart.side)];
    const key = `${x} ${z} ${span}`;
    const { ground } = this.#tile(tileX, tileZ, stride);
    const old = recall(this.#patches, key);
    if (!ground || ground === old?.ground) return old?.canvas;
    if (performance.now() > until) {
      this.#unfinished = true;
      return old?.canvas;
    }
    const square = { column: x * count - tileX * chart.side, row: z * count - tileZ * chart.side, x: x * count, z: z * count, count, pixels: stride > 1 ? 2 : patchSide / count, stride };
    return recall(this.#patches, key, { canvas: paint(ground, chart, square), ground })?.canvas;
  }

  /**
   * Paints the whole of a canvas.
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   */
  draw(pen, view, hour = 12) {
    const { chart } = this;
    const ground = chart?.ground ?? '';
    pen.save();
    pen.fillStyle = `rgb(${materialOf({ use: 'ground', block: ground }, ground).colour})`;
    pen.fillRect(0, 0, view.width, view.height);
    if (chart && chart.box[0] < chart.box[2]) this.#drawPatches(pen, view, chart);
    drawGrid(pen, view, chart && chart.box[0] < chart.box[2] ? '#1428100d' : '#1428101c');
    if (daylight(hour) < 1) this.#drawNight(pen, view, daylight(hour));
    pen.restore();
    if (this.#unfinished) setTimeout(() => this.#changed());
    this.#unfinished = false;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {import('./patch.js').Chart} chart
   */
  #drawPatches(pen, view, chart) {
    const seen = [view.x, view.z, view.scale].join();
    const until = performance.now() + (seen === this.#seen ? paintingTime.still : paintingTime.moving);
    this.#seen = seen;
    const ratio = pen.getTransform().a;
    const widest = chart.side * chart.maxStride;
    let span = 2 ** Math.round(Math.log2(patchSide / (view.scale * Math.min(ratio, 2))) - 0.2);
    span = clamp(span > chart.side ? span / 2 : span, 4, widest);
    const [left, top] = [view.x - view.width / 2 / view.scale, view.z - view.height / 2 / view.scale];
    /** @type {(blocks: number) => number} whole pixels, so that there are no seams */
    const snap = (blocks) => Math.round(blocks * view.scale * ratio) / ratio;
    for (let z = Math.floor(Math.max(top, chart.box[1]) / span); z * span < Math.min(2 * view.z - top, chart.box[3]); z++) {
      for (let x = Math.floor(Math.max(left, chart.box[0]) / span); x * span < Math.min(2 * view.x - left, chart.box[2]); x++) {
        let times = 1;
        let canvas = this.#patch(chart, x, z, span, until);
        while (!canvas && span * (times *= 2) <= widest) { // a part of a coarser one stands in
          const [wideX, wideZ] = [Math.floor(x / times), Math.floor(z / times)];
          canvas = [chart.side, widest].includes(span * times) ? this.#patch(chart, wideX, wideZ, span * times, Infinity) : this.#patches.get(`${wideX} ${wideZ} ${span * times}`)?.canvas;
        }
        if (!canvas) continue;
        const part = canvas.width / times;
        const [px, py] = [snap(x * span - left), snap(z * span - top)];
        pen.drawImage(canvas, (x & (times - 1)) * part, (z & (times - 1)) * part, part, part, px, py, snap((x + 1) * span - left) - px, snap((z + 1) * span - top) - py);
      }
    }
  }

  /**
   * Darkens all but where blocks shine.
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {number} light
   */
  #drawNight(pen, view, light) {
    const coarse = 6; // pixels
    const mostLights = 600;
    const lamp = /** @type {CanvasRenderingContext2D} */ (Object.assign(this.#lamp, { width: Math.ceil(view.width / coarse), height: Math.ceil(view.height / coarse) }).getContext('2d'));
    lamp.fillStyle = sky(light);
    lamp.fillRect(0, 0, view.width, view.height);
    lamp.globalCompositeOperation = 'lighten';
    let lit = 0;
    for (const [key, { ground }] of this.#tiles) {
      const [tileX, tileZ, stride] = key.split(' ').map(Number);
      for (const { column, row, reach } of stride === 1 && ground && this.chart ? ground.lights : []) {
        const side = this.chart?.side ?? 0;
        const x = ((tileX * side + column + 0.5 - view.x) * view.scale + view.width / 2) / coarse;
        const y = ((tileZ * side + row + 0.5 - view.z) * view.scale + view.height / 2) / coarse;
        const radius = (reach * view.scale) / coarse;
        if (Math.min(x, y) < -radius || x > this.#lamp.width + radius || y > this.#lamp.height + radius || lit++ > mostLights) continue;
        const glow = lamp.createRadialGradient(x, y, 0, x, y, radius);
        glow.addColorStop(0, '#ffdca8');
        glow.addColorStop(0.35, '#ffc88870');
        glow.addColorStop(1, '#ffc08000');
        lamp.fillStyle = glow;
        lamp.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      }
    }
    pen.globalCompositeOperation = 'multiply';
    pen.drawImage(this.#lamp, 0, 0, this.#lamp.width * coarse, this.#lamp.height * coarse);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {string} ink
 */
function drawGrid(pen, { x, z, scale, width, height }, ink) {
  const step = rule(scale) * scale;
  pen.fillStyle = ink;
  for (let at = ((width / 2 - x * scale) % step) - step; at < width; at += step) pen.fillRect(Math.round(at), 0, 1, height);
  for (let at = ((height / 2 - z * scale) % step) - step; at < height; at += step) pen.fillRect(0, Math.round(at), width, 1);
}
