// What is marked on the ground: telegraphs, quest pins, items and projectiles, and what the selected NPC has in mind.
import { clamp } from './camera.js';
import { inks, questInk } from './coats.js';
import { poseOf, radiusOf, ring, solid, traceStar } from './figures.js';
import { cut } from './labels.js';
import { disc } from './patch.js';

/** @typedef {import('./stage.js').Picture} Picture */
/** @typedef {import('./frame.js').Outlook} Outlook */

/** @type {Record<string, string>} */
export const senseInks = { sight: '#fff3b0', hearing: '#a5ecff', senses: '#f3c6ff', aggro: '#ff9d8a', leash: '#ffb454' };

/**
 * Returns the edge of a telegraph that is partly full.
 * @param {import('./camera.js').Camera} camera
 * @param {import('./frame.js').Telegraph} t
 * @param {number} full
 */
export function outline(camera, t, full) {
  const edge = new Path2D();
  if (t.outline === 'line') {
    edge.rect(0, -t.width / 2, t.length * full, t.width);
  } else if (t.outline === 'cone') {
    edge.moveTo(0, 0);
    edge.arc(0, 0, t.radius * full, (-t.angle * Math.PI) / 360, (t.angle * Math.PI) / 360);
    edge.closePath();
  } else {
    edge.arc(0, 0, t.inner + (t.radius - t.inner) * full, 0, 2 * Math.PI);
    edge.moveTo(t.inner, 0);
    edge.arc(0, 0, t.inner, 0, 2 * Math.PI, true);
  }
  const placed = new Path2D();
  placed.addPath(edge, new DOMMatrix().translate(...camera.toScreen(...t.at)).rotate((t.toward * 180) / Math.PI).scale(camera.scale));
  return placed;
}

/** @param {Picture} picture */
export function drawTelegraphs({ pen, camera, stage }) {
  for (const telegraph of stage.frame.head.telegraphs) {
    const full = stage.fullness(telegraph);
    const whole = outline(camera, telegraph, 1);
    pen.fillStyle = `${inks.danger}3c`;
    pen.fill(whole);
    pen.fillStyle = `${inks.danger}88`;
    pen.fill(outline(camera, telegraph, full));
    Object.assign(pen, { strokeStyle: full > 0.8 ? '#ffe3d6' : '#ff4a3d', lineWidth: 2 });
    pen.stroke(whole);
  }
}

/** @param {Picture} picture */
export function drawItems({ pen, camera, stage }) {
  /** What a death drops lies in one place. @type {Map<string, number>} */
  const piled = new Map();
  for (const { at } of stage.frame.head.items) {
    const [x, y] = camera.toScreen(...at);
    const before = piled.get(String(at)) ?? 0;
    const aside = before && clamp(camera.scale * 0.5, 6, 16);
    piled.set(String(at), before + 1);
    traceStar(pen, x + aside * Math.cos(before * 1.1), y + aside * Math.sin(before * 1.1), 4.5, 3.1, 4);
    solid(pen, inks.gold);
  }
}

/**
 * @param {Picture} picture
 * @param {number} rate ticks a second
 */
export function drawShots({ pen, camera, stage }, rate) {
  const early = (stage.frame.head.tick - stage.tick) / rate;
  for (const { at, velocity } of stage.frame.head.shots) {
    const [x, y] = camera.toScreen(at[0] - velocity[0] * early, at[1] - velocity[1] * early);
    traceDart(pen, x, y, Math.atan2(velocity[1], velocity[0]), 13, 0.18);
    solid(pen, inks.white);
  }
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, toward: number, length: number, spread: number) => void} with its tip at a point */
function traceDart(pen, x, y, toward, length, spread) {
  pen.beginPath();
  pen.moveTo(x, y);
  for (const side of [-spread, spread]) pen.lineTo(x - length * Math.cos(toward + side), y - length * Math.sin(toward + side));
  pen.closePath();
}

/** @type {(pen: CanvasRenderingContext2D, ink: string, width: number, dashes?: number[]) => void} strokes what is traced, so that it shows on any ground */
function line(pen, ink, width, dashes = []) {
  pen.setLineDash(dashes);
  Object.assign(pen, { strokeStyle: '#14181f48', lineWidth: width + 2 });
  pen.stroke();
  Object.assign(pen, { strokeStyle: ink, lineWidth: width });
  pen.stroke();
  pen.setLineDash([]);
}

/** @type {Record<string, number[]>} */
const senseDashes = { sight: [], hearing: [2, 6], senses: [2, 6], aggro: [], leash: [10, 7] };

/**
 * @param {Picture} picture
 * @param {Outlook} outlook
 * @param {import('./frame.js').Sense} sense
 */
function circleOf({ camera, stage }, outlook, sense) {
  const [x, y] = camera.toScreen(...(sense.kind === 'leash' ? outlook.home : stage.place(outlook.who, outlook.at)));
  return { x, y, radius: sense.range * camera.scale, half: (sense.angle * Math.PI) / 360 };
}

/**
 * @param {Picture} picture
 * @param {Outlook} outlook
 */
export function drawOutlook(picture, outlook) {
  const { pen, camera, stage } = picture;
  const from = camera.toScreen(...stage.place(outlook.who, outlook.at));
  for (const sense of outlook.senses) {
    const { x, y, radius, half } = circleOf(picture, outlook, sense);
    const ink = senseInks[sense.kind];
    pen.globalAlpha = sense.idle ? 0.45 : 1;
    if (sense.kind === 'leash') {
      pen.beginPath();
      for (const [dx, dy] of [[0, -6], [6, -1], [4, -1], [4, 5], [-4, 5], [-4, -1], [-6, -1]]) pen.lineTo(x + dx, y + dy);
      pen.closePath();
      solid(pen, ink);
    }
    if (radius < 20000) { // a larger one is out of sight, and slow to dash
      pen.beginPath();
      if (sense.angle < 360) pen.moveTo(x, y);
      pen.arc(x, y, radius, outlook.gaze - half, outlook.gaze + half);
      pen.closePath();
      pen.fillStyle = `${ink}${sense.kind === 'sight' ? '38' : '12'}`;
      if (sense.kind !== 'leash' && !sense.idle) pen.fill();
      line(pen, ink, 1.5, senseDashes[sense.kind]);
    }
    pen.globalAlpha = 1;
  }
  const corners = outlook.way.map((at) => camera.toScreen(...at));
  const goal = corners.at(-1);
  if (goal) {
    pen.beginPath();
    for (const corner of [from, ...corners.slice(0, outlook.sure ? undefined : -1)]) pen.lineTo(...corner);
    line(pen, inks.way, 2.5);
    pen.beginPath();
    for (const corner of outlook.sure ? [] : [corners.at(-2) ?? from, goal]) pen.lineTo(...corner);
    line(pen, inks.way, 2, [2, 6]);
    for (const corner of corners) disc(pen, ...corner, 2.6, inks.white);
    ring(pen, ...goal, 6, inks.way, 2);
  }
  if (outlook.target) {
    const [x, y] = camera.toScreen(...stage.place(outlook.target, outlook.targetAt));
    const i = stage.frame.find(outlook.target);
    const radius = (i < 0 ? 6 : radiusOf(stage.frame.look(i), camera.scale)) * 1.4 + 4;
    const toward = Math.atan2(y - from[1], x - from[0]);
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(x, y);
    line(pen, inks.hurt, 1.5, [6, 4]);
    pen.beginPath();
    for (let k = 0; k < 4; k++) {
      const start = toward + (k * Math.PI) / 2 + 0.3;
      pen.moveTo(x + radius * Math.cos(start), y + radius * Math.sin(start));
      pen.arc(x, y, radius, start, start + Math.PI / 2 - 0.6);
    }
    line(pen, inks.hurt, 2.2);
  }
}

/** @type {Record<string, string>} in a square of 12 */
const taskSigns = { kill: 'M2 2l8 8M10 2l-8 8', collect: 'M6 1.5L10.5 6 6 10.5 1.5 6z', reach: 'M3.5 11V1.5l6 2.5-6 2.5' };

/**
 * Draws the pins of the player's steps. One that is out of view waits at the edge, and points the way.
 * @param {Picture} picture
 */
export function drawPins({ pen, camera, stage, labels }) {
  const edge = 22;
  for (const [n, { task, colour, text, at, radius }] of stage.frame.head.pins.entries()) {
    const ink = questInk(colour);
    const [farX, farY] = camera.toScreen(...at);
    const [x, y] = [clamp(farX, edge, camera.width - edge), clamp(farY - 18, 2.6 * edge, camera.height - 2.6 * edge)];
    if (radius * camera.scale < 20000) {
      disc(pen, farX, farY, radius * camera.scale, `${ink}1c`);
      line(pen, ink, 1.5, [5, 5]);
    }
    const toward = Math.atan2(farY - y, farX - x);
    traceDart(pen, x + 18 * Math.cos(toward), y + 18 * Math.sin(toward), toward, 15, 0.55);
    solid(pen, ink);
    disc(pen, x, y, 10, ink);
    pen.save();
    pen.translate(x - 6, y - 6);
    Object.assign(pen, { strokeStyle: inks.dark, lineWidth: 1.8 });
    pen.stroke(new Path2D(taskSigns[task] ?? taskSigns.reach));
    pen.restore();
    labels.avoid(x - 10, y - 10, 20, 20);
    labels.write(`pin ${n}`, [[cut(text, 40), ink]], { x, y, gap: 12, above: true, plate: '#14181fc0' });
  }
}

/** @param {Picture} picture */
export function drawMarkers(picture) {
  const { pen, stage: { frame }, labels } = picture;
  for (const { who, symbol, colour } of frame.head.markers) {
    const { x, y, radius } = poseOf(picture, frame.find(who));
    const top = y - radius * 1.4 - 15;
    pen.beginPath();
    pen.arc(x, top, 8, 0.7 * Math.PI, 0.3 * Math.PI);
    pen.lineTo(x, top + 12);
    pen.closePath();
    solid(pen, questInk(colour), 2.5);
    Object.assign(pen, { font: '800 13px system-ui, sans-serif', fillStyle: inks.dark, textAlign: 'center', textBaseline: 'middle' });
    pen.fillText(symbol, x, top + 1);
    labels.avoid(x - 9, top - 9, 18, 22);
  }
}

/**
 * Names the marks, where there is room.
 * @param {Picture} picture
 * @param {Outlook | undefined} outlook
 */
export function nameMarks({ labels, camera, stage }, outlook) {
  /** @type {(key: string, text: string, ink: string, at: import('./frame.js').Place) => unknown} */
  const name = (key, text, ink, at) => {
    const [x, y] = camera.toScreen(...at);
    return labels.write(key, [[cut(text, 30).replaceAll('_', ' '), ink]], { x, y, gap: 8 });
  };
  const goal = outlook?.way.at(-1);
  if (goal && outlook?.destination) name('goal', outlook.destination.replace(/^[^.]*\./, ''), inks.way, goal);
  if (camera.scale >= 14) stage.frame.head.items.slice(0, 40).forEach((item, i) => name(`item ${i}`, item.name, inks.gold, item.at));
}
