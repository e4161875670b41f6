// Draws the bodies: in full while they are few, and else as darts or dots.
import { clamp } from './camera.js';
import { coatOf, healthInk, inks } from './coats.js';
import { drawMany } from './many.js';
import { disc } from './patch.js';

/** @typedef {import('./stage.js').Picture} Picture */

const mostInFull = 250;
const longestTie = 16; // blocks from a flock's leader
const turn = 2 * Math.PI;

/**
 * Joins ovals that are given in radii: ahead, to the side, their length and their width. One to the side has its twin.
 * @param {number[][]} list
 */
function ovals(...list) {
  const path = new Path2D();
  for (const [ahead, side, length, width] of list) {
    for (const across of side ? [side, -side] : [0]) {
      path.moveTo(ahead + length, across);
      path.ellipse(ahead, across, length, width, 0, 0, turn);
    }
  }
  return path;
}

/** @type {(under: Path2D, trunk: Path2D, head: number[]) => {under: Path2D, trunk: Path2D, head: Path2D, eyes: Path2D}} */
const build = (under, trunk, [ahead, length, width]) => ({ under, trunk, head: ovals([ahead, 0, length, width]), eyes: ovals([ahead + 0.12, width / 2, 0.09, 0.09]) });

const coils = new Path2D();
for (let i = 0; i < 14; i++) coils.addPath(ovals([0.6 - 0.17 * i, 0, 0.36 - 0.016 * i, 0.36 - 0.016 * i]), new DOMMatrix().translate(0, 0.45 * Math.sin(0.61 * i)));

const fourLegs = build(ovals([0.45, 0.58, 0.26, 0.18], [-0.68, 0.58, 0.26, 0.18], [-1.25, 0, 0.36, 0.14], [0.8, 0.44, 0.15, 0.22]), ovals([-0.15, 0, 1, 0.66]), [0.95, 0.5, 0.41]);
const person = build(new Path2D('M1.45 0L.3 .6V-.6z'), ovals([0, 0, 0.74, 1.08]), [0.08, 0.47, 0.47]);

/** The body families, from above. @type {Record<string, typeof person>} */
const builds = {
  person,
  humanoid: person,
  insectoid: build(ovals([0.4, 0.7, 0.09, 0.5], [-0.1, 0.8, 0.09, 0.5], [-0.6, 0.7, 0.09, 0.5], [1.3, 0.25, 0.3, 0.09]), ovals([-0.5, 0, 0.75, 0.62], [0.3, 0, 0.4, 0.48]), [0.85, 0.35, 0.38]),
  reptile: build(ovals([0.4, 0.62, 0.15, 0.36], [-0.5, 0.62, 0.15, 0.36], [-1.25, 0, 0.8, 0.19]), ovals([-0.05, 0, 0.9, 0.5]), [1, 0.52, 0.35]),
  serpent: build(ovals(), coils, [0.95, 0.5, 0.42]),
  bird: build(ovals([-0.05, 0.72, 0.36, 0.62], [-0.95, 0, 0.42, 0.3], [1.2, 0, 0.32, 0.1]), ovals([-0.05, 0, 0.78, 0.48]), [0.75, 0.35, 0.33]),
  shelled: build(ovals([0.58, 0.72, 0.24, 0.24], [-0.62, 0.7, 0.24, 0.24], [-1.05, 0, 0.22, 0.1]), ovals([-0.05, 0, 0.98, 0.88]), [1.08, 0.35, 0.3]),
  fish: build(new Path2D('M-.8 0l-.8 .55v-1.1zM.4 0l-.5 .85V-.85z'), ovals([0, 0, 1.1, 0.45]), [0.7, 0.45, 0.35]),
  caravan: build(ovals([0.8, 1, 0.4, 0.2], [-0.8, 1, 0.4, 0.2]), ovals([0, 0, 1.6, 1]), [1.5, 0.5, 0.45]),
};

/**
 * Returns a body's radius in pixels. A small one is drawn larger than it is, so that it can be made out.
 * @param {import('./frame.js').Look} look
 * @param {number} scale
 */
export function radiusOf({ size, kind, boss }, scale) {
  const least = clamp(3.2 + scale * 0.52, 4, 13) * (kind === 'crowd' ? 0.7 : boss ? 1.4 : 1);
  return Math.max((size * scale) / 2, least);
}

/**
 * Returns where a body is drawn, and how large. One in the air is lifted off its shadow.
 * @param {Pick<Picture, 'stage' | 'camera'>} picture
 * @param {number} i
 */
export function poseOf({ stage, camera }, i) {
  const [x, ground] = camera.toScreen(stage.x[i], stage.z[i]);
  const height = Math.min(stage.frame.altitude(i), 3);
  return { x, y: ground - height * clamp(camera.scale / 2, 4, 20), ground, radius: radiusOf(stage.frame.look(i), camera.scale) * (1 + 0.1 * height) };
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, outer: number, inner: number, points: number) => void} */
export function traceStar(pen, x, y, outer, inner, points) {
  pen.beginPath();
  for (let i = 0; i < 2 * points; i++) pen.lineTo(x + (i % 2 ? inner : outer) * Math.sin((i * Math.PI) / points), y - (i % 2 ? inner : outer) * Math.cos((i * Math.PI) / points));
  pen.closePath();
}

/** @type {(pen: CanvasRenderingContext2D, ink: string, width?: number) => void} fills what is traced, with a dark edge */
export function solid(pen, ink, width = 2) {
  Object.assign(pen, { fillStyle: ink, strokeStyle: inks.dark, lineWidth: width });
  pen.stroke();
  pen.fill();
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, ink: string, width: number) => void} */
export function ring(pen, x, y, radius, ink, width) {
  Object.assign(pen, { strokeStyle: ink, lineWidth: width });
  pen.beginPath();
  pen.arc(x, y, radius, 0, turn);
  pen.stroke();
}

/**
 * @param {Picture} picture
 * @param {number} i
 * @param {boolean} struck
 */
function drawFigure(picture, i, struck) {
  const { pen, stage } = picture;
  const { frame } = stage;
  const look = frame.look(i);
  const alive = frame.alive(i);
  const { x, y, radius } = poseOf(picture, i);
  const shape = Object.hasOwn(builds, look.family) ? builds[look.family] : fourLegs;
  const coat = !alive ? inks.corpse : struck ? inks.white : coatOf(look);
  const pale = parseInt(coat.slice(3, 5), 16) > 160;
  pen.save();
  pen.translate(x, y);
  pen.rotate(stage.facing[i]);
  pen.scale(radius, radius);
  // Dark coats get a light edge, and so show by night too.
  Object.assign(pen, { lineWidth: (look.kind === 'crowd' ? 1 : 2.2) / radius, strokeStyle: look.kind === 'player' ? inks.white : shape === person || pale || !alive ? '#14181fd0' : '#f4efe2d0' });
  for (const part of [shape.under, shape.trunk, shape.head]) pen.stroke(part);
  pen.fillStyle = shape === person && look.kind !== 'crowd' && alive ? inks.white : coat;
  pen.fill(shape.under);
  pen.fillStyle = '#14181f50';
  if (shape !== person) pen.fill(shape.under);
  pen.fillStyle = coat;
  pen.fill(shape.trunk);
  if (shape === person && alive) pen.fillStyle = look.kind === 'creature' || look.kind === 'monster' ? '#c9cfb4' : look.kind === 'crowd' ? '#c9ad90' : inks.skin;
  pen.fill(shape.head);
  if (shape !== person) {
    pen.fillStyle = pale ? '#14181f90' : '#14181f48';
    pen.fill(shape.head);
    pen.fillStyle = look.kind === 'monster' ? inks.gold : inks.white;
    if (alive && radius > 7) pen.fill(shape.eyes);
  }
  pen.restore();
  if (!alive) {
    const arm = Math.max(3, radius * 0.45);
    Object.assign(pen, { strokeStyle: inks.white, lineWidth: 1.8 });
    pen.stroke(new Path2D(`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`));
  } else if (look.kind === 'monster' && /\.(Staggered|Broken)$/.test(frame.state(i))) {
    for (let k = 0; k < 3; k++) {
      traceStar(pen, x + radius * Math.cos(stage.tick / 5 + (k * turn) / 3), y + radius * Math.sin(stage.tick / 5 + (k * turn) / 3), 4.5, 2, 5);
      solid(pen, inks.gold);
    }
  } else if (frame.leads(i)) {
    traceStar(pen, x, y, Math.max(2.6, radius * 0.36), Math.max(1.8, radius * 0.25), 4);
    solid(pen, inks.gold, 1.2);
  }
}

/**
 * Draws what lies under a body: its shadow, and the signs of its rank.
 * @param {Picture} picture
 * @param {number} i
 */
function drawFooting(picture, i) {
  const { pen, stage: { frame } } = picture;
  const { x, ground, radius } = poseOf(picture, i);
  const { elite, boss, kind } = frame.look(i);
  if (!frame.alive(i) || kind === 'crowd') return;
  if (elite || boss) { // with rays, so that it is not taken for a telegraph
    traceStar(pen, x, ground, radius * 1.75, radius * 1.3, boss ? 9 : 14);
    Object.assign(pen, { fillStyle: boss ? '#a64bf070' : '#ffc62980', strokeStyle: boss ? '#e2b8ff' : inks.gold, lineWidth: 1.5 });
    pen.fill();
    pen.stroke();
  }
  if (kind === 'player') disc(pen, x, ground, radius * 1.9, '#2f7df645');
  disc(pen, x + radius * 0.25, ground + radius * 0.3, radius * 1.05, '#0c141c38');
}

/**
 * Ties each of a flock to its leader.
 * @param {Picture} picture
 * @param {number[]} bodies
 */
function drawFlocks({ pen, camera, stage, selected }, bodies) {
  const { frame, x, z } = stage;
  const leaders = new Map(bodies.filter((i) => frame.leads(i)).map((i) => [frame.flock(i), i]));
  for (const i of bodies) {
    const leader = leaders.get(frame.flock(i)) ?? i;
    const chosen = selected >= 0 && frame.flock(selected) === frame.flock(i);
    if (leader === i || !frame.alive(i) || (!chosen && Math.hypot(x[i] - x[leader], z[i] - z[leader]) > longestTie)) continue;
    Object.assign(pen, { strokeStyle: chosen ? '#ffffffb0' : '#ffffff58', lineWidth: 1.2 });
    pen.beginPath();
    pen.moveTo(...camera.toScreen(x[i], z[i]));
    pen.lineTo(...camera.toScreen(x[leader], z[leader]));
    pen.stroke();
  }
}

/**
 * Returns those whom it drew in full.
 * @param {Picture} picture
 */
export function drawBodies(picture) {
  const { pen, stage, inView, selected, hovered, labels } = picture;
  const { frame } = stage;
  const looks = frame.head.looks;
  const crowded = inView.length > mostInFull;
  const minds = crowded ? inView.reduce((sum, i) => sum + Number(looks[frame.lookNumber(i)].kind !== 'crowd'), 0) : 0;
  const stands = looks.map(({ kind, boss }) => !crowded || kind === 'player' || boss || (kind !== 'crowd' && minds <= mostInFull));
  /** @type {[number[], number[]]} */
  const [full, rest] = [[], []];
  for (const i of inView) (i === selected || i === hovered || (stands[frame.lookNumber(i)] && full.length < mostInFull) ? full : rest).push(i);
  drawMany(picture, rest);
  drawFlocks(picture, full);
  // Corpses lie lowest, and the large do not hide the small.
  const layer = (/** @type {number} */ i) => (!frame.alive(i) ? -1e6 : frame.look(i).kind === 'crowd' ? -1e3 : 100 * frame.altitude(i) - frame.look(i).size);
  full.sort((a, b) => layer(a) - layer(b));
  for (const i of full) drawFooting(picture, i);
  for (const i of new Set([hovered, selected])) {
    if (i < 0) continue;
    const { x, y, radius } = poseOf(picture, i);
    ring(pen, x, y, radius * 1.45 + 3, '#14181f70', 4);
    ring(pen, x, y, radius * 1.45 + 3, i === selected ? inks.white : '#ffffff90', 2);
  }
  const struck = new Set(stage.cues.filter((cue) => cue.kind === 'hit' && stage.age(cue) < 0.1).map((cue) => frame.find(cue.who)));
  for (const i of full) drawFigure(picture, i, struck.has(i) && !frame.look(i).boss); // which is hit all the time
  for (const i of full) {
    const { x, y, radius } = poseOf(picture, i);
    const health = frame.health(i);
    if (frame.look(i).kind !== 'crowd') labels.avoid(x - radius, y - radius, 2 * radius, 2 * radius);
    if (!frame.alive(i) || (health === 1 && !frame.look(i).boss)) continue;
    const width = clamp(radius * 2.6, 16, 72);
    const [left, top] = [Math.round(x - width / 2), Math.round(y - radius * 1.4 - 6)];
    pen.fillStyle = '#14181fd8';
    pen.fillRect(left - 1, top - 1, width + 2, 5);
    pen.fillStyle = healthInk(health);
    pen.fillRect(left, top, Math.max(1, width * health), 3);
    labels.avoid(left, top, width, 4);
  }
  return full;
}
