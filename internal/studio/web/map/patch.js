// Paints a square of a tile. The sun stands in the north-west.
import { clamp } from './camera.js';
import { materialOf } from './materials.js';

/** @typedef {{box: import('./camera.js').Box, ground: string, side: number, rim: number, maxStride: number}} Chart */
/** @typedef {{sorts: import('./materials.js').Sort[], cells: number[], heights: number[]}} Tile */

/**
 * A square of columns: where it starts in its tile, and in the world's columns; how many it has a side; and the pixels for each.
 * @typedef {{column: number, row: number, x: number, z: number, count: number, pixels: number, stride: number}} Square
 */

/** @type {(x: number, z: number) => number} from 0 to 1 */
export function scatter(x, z) {
  let h = Math.imul(x, 0x27d4eb2d) ^ Math.imul(z, 0x165667b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  return ((h ^ (h >>> 13)) >>> 0) / 2 ** 32;
}

/** Smooth noise that repeats, with 16 entries from one knot to the next. */
const waves = new Float32Array(512 * 512);
const eased = Array.from({ length: 16 }, (_, i) => (i / 16) ** 2 * (3 - i / 8));
for (let knot = 0; knot < 32 * 32; knot++) {
  const [x, z] = [knot & 31, knot >> 5];
  const [a, b, c, d] = [0, 1, 2, 3].map((corner) => 2 * scatter((x + (corner & 1)) & 31, (z + (corner >> 1)) & 31) - 1);
  for (let i = 0; i < 256; i++) {
    const u = eased[i & 15];
    const v = eased[i >> 4];
    waves[(16 * z + (i >> 4)) * 512 + 16 * x + (i & 15)] = (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v;
  }
}

/** @type {(x: number, z: number) => number} from -1 to 1 */
const noise = (x, z) => waves[((Math.floor(z * 16) & 511) << 9) | (Math.floor(x * 16) & 511)];

/**
 * Works out once what every square of a tile needs.
 * @param {Tile} tile
 * @param {Chart} chart
 */
export function prepare({ sorts, cells, heights }, chart) {
  const across = chart.side + 2 * chart.rim;
  const materials = sorts.map((sort) => materialOf(sort, chart.ground));
  const of = cells.map((cell) => materials[cell]);
  // The height of what is painted: water's surface, and the ground under a tree.
  const levels = Float32Array.from(heights, (height, i) => height + Math.round(2 * of[i].depth));
  of.forEach(({ prop }, i) => {
    if (prop === 'tree') levels[i] = Math.min(levels[i], ...[1, -1, across, -across].map((step) => (of[i + step]?.depth === 0 ? levels[i + step] : Infinity)));
  });
  const lights = cells.flatMap((cell, i) => {
    const [column, row, reach] = [(i % across) - chart.rim, Math.floor(i / across) - chart.rim, sorts[cell].light];
    return reach && Math.min(column, row) >= 0 && Math.max(column, row) < chart.side ? [{ column, row, reach }] : [];
  });
  // Most ground lies level with all around it, and so has no light and shade to work out.
  const around = [-2, -1, 0, 1].flatMap((row) => [-2, -1, 0, 1].map((column) => row * across + column));
  const flat = Uint8Array.from(levels, (level, i) => Number(around.every((step) => levels[i + step] === level)));
  return { across, of, levels, flat, heights, lights };
}

/** @typedef {ReturnType<typeof prepare>} Ground */

/**
 * Returns by how much a pattern lightens a place, in columns.
 * @param {string} grain
 * @param {number} x
 * @param {number} z
 */
function grainAt(grain, x, z) {
  const row = Math.floor(z * 2);
  const along = x * (grain === 'stones' ? 1.5 : 0.4) + scatter(row, 7);
  if (grain === 'furrows') return z * 2 - row < 0.4 ? -0.09 : 0.03;
  if (grain === 'stripes') return Math.floor((x + z) * 2) & 1 ? 0.16 : -0.1;
  return z * 2 - row < 0.13 || (grain === 'stones' && along - Math.floor(along) < 0.1) ? -0.08 : 0.09 * (scatter(Math.floor(along), row) - 0.5);
}

/**
 * @param {Ground} ground
 * @param {Chart} chart
 * @param {Square} square
 */
function paintGround({ across, of, levels, flat }, { rim, box }, square) {
  const { count, pixels, stride } = square;
  const side = count * pixels;
  const picture = new ImageData(side, side);
  const { data } = picture;
  const lip = Math.max(0.13, 1 / pixels);
  /** @type {(u: number, v: number) => number} */
  const cell = (u, v) => (v | 0) * across + (u | 0);
  for (let py = 0, out = 0; py < side; py++) {
    for (let px = 0; px < side; px++, out += 4) {
      const x = square.x + (px + 0.5) / pixels;
      const z = square.z + (py + 0.5) / pixels;
      let u = x - square.x + square.column + rim;
      let v = z - square.z + square.row + rim;
      // What has grown has ragged edges.
      const raggedU = u + 0.26 * noise(x * 0.8, z * 0.8);
      const raggedV = v + 0.26 * noise(x * 0.8 + 11, z * 0.8 + 17);
      const straightU = u;
      const straightV = v;
      if (!of[cell(u, v)].hard && !of[cell(raggedU, raggedV)].hard) {
        u = raggedU;
        v = raggedV;
      }
      const here = cell(u, v);
      const material = of[here];
      const level = levels[here];
      let r = material.colour[0];
      let g = material.colour[1];
      let b = material.colour[2];
      let light = 0;
      if (material.depth) {
        const corner = cell(u - 0.5, v - 0.5);
        const s = (u - 0.5) % 1;
        const t = (v - 0.5) % 1;
        const depth = (of[corner].depth * (1 - s) + of[corner + 1].depth * s) * (1 - t) + (of[corner + across].depth * (1 - s) + of[corner + across + 1].depth * s) * t;
        r = 176 - 118 * depth;
        g = 220 - 88 * depth;
        b = 218 - 28 * depth;
        light = noise(x * 0.9, z * 3) > 0.68 ? 0.09 : 0.025 * noise(x * 0.3, z * 0.3);
      } else if (!material.hard) {
        // It fades toward the edge of the chart, beyond which the ground is plain.
        const inside = clamp(Math.min(x * stride - box[0], z * stride - box[1], box[2] - x * stride, box[3] - z * stride) / 6, 0, 1);
        const patchy = inside * noise(x * 0.11, z * 0.11);
        const high = clamp(level / (Math.abs(level) + 12), -0.2, 1);
        r += (222 - r) * high * 0.8 + 7 * patchy;
        g += (212 - g) * high * 0.8 + 3 * patchy;
        b += (168 - b) * high * 0.8;
        light = inside * (0.018 * noise(x * 0.6, z * 0.6) + 0.016 * noise(x * 3.1, z * 3.1));
      }
      if (material.grain && pixels >= 8) light += grainAt(material.grain, x, z);
      let shade = 0;
      if (!flat[here]) {
        const rise = (level - levels[cell(u - lip, v - lip)]) / stride;
        const fall = (level - levels[cell(u + lip, v + lip)]) / stride;
        light += 0.13 * clamp(rise, 0, 1.5) - 0.17 * clamp(fall, 0, 1.5);
        const dither = pixels < 16 ? 0 : (((px ^ py) & 1) * 2 + (py & 1)) / 4; // so that a shadow has no bands
        for (let step = 1; step <= 4; step++) {
          const far = 0.27 * (step - dither);
          const straight = cell(straightU - far, straightV - far);
          const over = (levels[of[straight].hard ? straight : cell(u - far, v - far)] - level) / stride;
          shade += clamp(over - 0.62 * Math.max(0, step - dither - 1), 0, 1);
        }
      }
      data[out] = r * (1 + light - 0.095 * shade);
      data[out + 1] = g * (1 + light - 0.08 * shade);
      data[out + 2] = b * (1 + light - 0.05 * shade);
      data[out + 3] = 255;
    }
  }
  return picture;
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, ink: string) => void} */
export function disc(pen, x, y, radius, ink) {
  pen.fillStyle = ink;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * Each is painted in layers, from below, with the middle of its column at 0, 0. Luck is from 0 to 1.
 * @type {Record<string, ((pen: CanvasRenderingContext2D, ink: string, luck: number) => void)[]>}
 */
const props = {
  tree: [
    (pen) => disc(pen, 0.42, 0.42, 0.82, '#10281e28'),
    (pen, _, luck) => disc(pen, 0, 0, 0.74 + 0.16 * luck, '#2c5a38'),
    (pen, ink, luck) => disc(pen, -0.1, -0.12, 0.56 + 0.16 * luck, ink),
    (pen, _, luck) => disc(pen, -0.3 + 0.2 * luck, -0.28, 0.24 + 0.14 * luck, '#69a35899'),
  ],
  plant: [(pen, ink, luck) => {
    for (let i = 0; i < 3; i++) disc(pen, ((luck * 37 + i * 0.38) % 1) * 0.8 - 0.4, (i - 1) * 0.3, 0.1 + 0.07 * ((luck * (i + 5)) % 1), ink);
  }],
  thing: [(pen, ink) => {
    pen.fillStyle = ink;
    pen.beginPath();
    pen.roundRect(-0.4, -0.4, 0.8, 0.8, 0.14);
    pen.fill();
  }],
  door: [(pen, ink) => {
    pen.fillStyle = ink;
    pen.fillRect(-0.5, -0.5, 1, 1);
    pen.fillStyle = '#5a351733';
    pen.fillRect(-0.3, -0.3, 0.6, 0.6);
  }],
  flame: [(pen) => disc(pen, 0, 0, 0.34, '#5a4030'), (pen, ink) => disc(pen, 0, 0, 0.24, ink), (pen) => disc(pen, 0, 0, 0.11, '#fff6d8')],
};

/**
 * @param {Ground} ground
 * @param {Chart} chart
 * @param {Square} square
 */
export function paint(ground, chart, square) {
  const { count, pixels } = square;
  const canvas = Object.assign(document.createElement('canvas'), { width: count * pixels, height: count * pixels });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  pen.putImageData(paintGround(ground, chart, square), 0, 0);
  for (let layer = 0; layer < props.tree.length; layer++) {
    for (let row = -2; row <= count; row++) {
      for (let column = -2; column <= count; column++) {
        const { prop, ink } = ground.of[(square.row + row + chart.rim) * ground.across + square.column + column + chart.rim];
        if (!props[prop]?.[layer] || (pixels < 4 && layer !== (prop === 'tree' ? 2 : 0))) continue;
        pen.setTransform(pixels, 0, 0, pixels, (column + 0.5) * pixels, (row + 0.5) * pixels);
        props[prop][layer](pen, ink, scatter(square.x + column, square.z + row));
      }
    }
  }
  return canvas;
}
