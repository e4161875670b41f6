// Draws bodies that are too many for figures: as darts, or as dots.
import { clamp } from './camera.js';
import { coatOf, inks } from './coats.js';

/** @typedef {import('./stage.js').Picture} Picture */
/** @typedef {[coat: string, wearers: number[]][]} Groups */

const mostDarts = 1500;
const sheet = document.createElement('canvas');
let dots = new ImageData(1, 1);

/**
 * Sets the pixels itself, since a canvas takes far longer over so many squares.
 * @param {Picture} picture
 * @param {Groups} groups
 */
function drawDots({ pen, camera, stage: { x, z } }, groups) {
  const { scale, width, height } = camera;
  if (dots.width !== width || dots.height !== height) dots = new ImageData((sheet.width = width), (sheet.height = height));
  const pixels = new Uint32Array(dots.data.buffer).fill(0);
  const side = Math.round(clamp(2 + scale, 2, 6));
  const [left, top] = camera.toScreen(0, 0).map((edge) => edge - side / 2 + 0.5);
  for (const [coat, wearers] of groups) {
    const [ink] = new Uint32Array(Uint8Array.of(...[1, 3, 5].map((at) => parseInt(coat.slice(at, at + 2), 16)), 255).buffer);
    for (const i of wearers) {
      const px = Math.floor(left + x[i] * scale);
      const py = Math.floor(top + z[i] * scale);
      if (px < 0 || py < 0 || px + side > width || py + side > height) continue;
      for (let row = 0, at = py * width + px; row < side; row++, at += width) {
        for (let column = 0; column < side; column++) pixels[at + column] = ink;
      }
    }
  }
  sheet.getContext('2d')?.putImageData(dots, 0, 0);
  pen.drawImage(sheet, 0, 0);
}

/**
 * @param {Picture} picture
 * @param {Groups} groups
 */
function drawDarts({ pen, camera, stage: { x, z, facing } }, groups) {
  const reach = clamp(3.5 + camera.scale * 0.5, 4, 9);
  for (const [coat, wearers] of groups) {
    pen.fillStyle = coat;
    for (const i of wearers) {
      const [px, py] = camera.toScreen(x[i], z[i]);
      const dx = reach * Math.cos(facing[i]);
      const dy = reach * Math.sin(facing[i]);
      pen.beginPath();
      pen.moveTo(px + dx, py + dy);
      pen.lineTo(px - 0.7 * dx + 0.65 * dy, py - 0.7 * dy - 0.65 * dx);
      pen.lineTo(px - 0.7 * dx - 0.65 * dy, py - 0.7 * dy + 0.65 * dx);
      pen.fill();
    }
  }
}

/**
 * @param {Picture} picture
 * @param {number[]} bodies
 */
export function drawMany(picture, bodies) {
  const { frame } = picture.stage;
  /** @type {Groups} */
  const groups = [...frame.head.looks.map(coatOf), inks.corpse].map((coat) => [coat, []]);
  for (const i of bodies) groups[frame.alive(i) ? frame.lookNumber(i) : groups.length - 1][1].push(i);
  groups.sort((a, b) => b[1].length - a[1].length); // the rare lie on top
  (bodies.length > mostDarts ? drawDots : drawDarts)(picture, groups);
}
