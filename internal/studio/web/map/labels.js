// Text on the map. What is written first keeps its room, and what finds none is left out.
import { store } from '../store.js';
import { clamp } from './camera.js';
import { inks } from './coats.js';
import { poseOf } from './figures.js';

/** @typedef {[text: string, ink: string]} Run */

const font = 'system-ui, "Segoe UI", sans-serif';
const mostNames = 60;

/** @type {(text: string, most: number) => string} */
export const cut = (text, most) => (text.length > most ? `${[...text.slice(0, 2 * most)].slice(0, most - 1).join('')}…` : text);

export class Labels {
  /** @type {number[][]} */
  #taken = [];
  /** @type {number[][]} */
  #written = [];
  /** Which of its places each label had, so that it does not hop about. @type {Map<string, number>} */
  #kept = new Map();
  /** @type {Map<string, number>} */
  #had = new Map();

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import('./camera.js').View} view
   */
  constructor(pen, view) {
    this.pen = pen;
    this.view = view;
  }

  /** Starts a drawing. */
  clear() {
    [this.#taken, this.#written, this.#had, this.#kept] = [[], [], this.#kept, new Map()];
    this.avoid(this.view.width - 42, 0, 42, 156); // the controls
    this.avoid(0, this.view.height - 34, this.view.width, 34);
  }

  /** @param {number[]} box left, top, width and height, which text is to keep off */
  avoid(...box) {
    this.#taken.push(box);
  }

  /**
   * Finds room for a box around a point: below it, above, right, left, or further off.
   * @param {string} key
   * @param {{x: number, y: number, gap: number, above?: boolean, insist?: boolean}} at
   * @param {number} width
   * @param {number} height
   */
  #room(key, { x, y, gap, above, insist }, width, height) {
    if (x < 0 || y < 0 || x > this.view.width || y > this.view.height) return null;
    const upright = [[x - width / 2, y + gap], [x - width / 2, y - gap - height - 5]];
    if (above) upright.reverse();
    const places = [...upright, [x + gap + 2, y - height / 2], [x - gap - width - 2, y - height / 2]];
    if (insist && above) places.push(...[1, 2].map((step) => [upright[0][0], upright[0][1] - step * Math.min(height + 2, 36)]));
    const order = [this.#had.get(key) ?? 0, ...places.keys()].filter((k) => k < places.length);
    /** @type {(boxes: number[][]) => number | undefined} */
    const free = (boxes) => order.find((k) => {
      const [left, top] = places[k];
      return left >= 0 && top >= 0 && left + width <= this.view.width && top + height <= this.view.height &&
        !boxes.some((box) => left < box[0] + box[2] && box[0] < left + width && top < box[1] + box[3] && box[1] < top + height);
    });
    const chosen = free(this.#taken) ?? (insist ? free(this.#written) : undefined);
    if (chosen === undefined) return null;
    const box = [...places[chosen].map(Math.round), width, height];
    this.#kept.set(key, chosen);
    this.#taken.push([box[0] - 1, box[1] - 1, width + 2, height + 2]);
    this.#written.push(box);
    return box;
  }

  /**
   * Writes a line near a point: on a plate, or with an edge if it has none.
   * @param {string} key
   * @param {Run[]} runs
   * @param {{x: number, y: number, gap: number, above?: boolean, insist?: boolean, plate?: string, size?: number}} at
   */
  write(key, runs, at) {
    const { pen } = this;
    const { plate, size = 11 } = at;
    pen.font = `600 ${size}px ${font}`;
    const widths = runs.map(([text]) => pen.measureText(text).width + 4);
    const box = this.#room(key, at, Math.ceil(widths.reduce((a, b) => a + b)) + (plate ? 6 : -2), size + 5);
    if (!box) return false;
    if (plate) {
      pen.fillStyle = plate;
      pen.beginPath();
      pen.roundRect(box[0], box[1], box[2], box[3], 5);
      pen.fill();
    }
    let x = box[0] + (plate ? 5 : 1);
    Object.assign(pen, { strokeStyle: '#14181fc8', lineWidth: 3, textAlign: 'left', textBaseline: 'middle' });
    runs.forEach(([text, ink], i) => {
      if (!plate) pen.strokeText(text, x, box[1] + box[3] / 2 + 0.5);
      pen.fillStyle = ink;
      pen.fillText(text, x, box[1] + box[3] / 2 + 0.5);
      x += widths[i];
    });
    return true;
  }

  /**
   * Writes what somebody says in a bubble.
   * @param {string} key
   * @param {string} text
   * @param {{x: number, y: number, gap: number}} at
   */
  say(key, text, at) {
    const { pen } = this;
    const [widest, leading] = [220, 15];
    pen.font = `12px ${font}`;
    const lines = [''];
    for (const word of cut(text, 140).match(/\S{1,24}/gu) ?? []) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (pen.measureText(longer).width > widest && lines.at(-1)) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    const box = this.#room(key, { ...at, above: true, insist: true }, Math.max(...lines.map((line) => pen.measureText(line).width)) + 16, lines.length * leading + 10);
    if (!box) return;
    Object.assign(pen, { fillStyle: '#fbf8ef', textAlign: 'left', textBaseline: 'middle' });
    pen.beginPath();
    pen.roundRect(box[0], box[1], box[2], box[3], 8);
    // Wherever it has found room, its tail reaches the speaker.
    const [x, y] = [clamp(at.x, box[0] + 10, box[0] + box[2] - 10), clamp(at.y, box[1] + 10, box[1] + box[3] - 10)];
    const away = Math.hypot(at.x - x, at.y - y);
    const [alongX, alongY, length] = [(at.x - x) / away, (at.y - y) / away, away - at.gap / 2];
    pen.moveTo(x + 6 * alongY, y - 6 * alongX);
    pen.lineTo(x + length * alongX, y + length * alongY);
    pen.lineTo(x - 6 * alongY, y + 6 * alongX);
    pen.fill();
    pen.fillStyle = inks.dark;
    lines.forEach((line, i) => pen.fillText(line, box[0] + 8, box[1] + 13 + i * leading));
  }
}

/**
 * Writes a body's name and state, or its name alone if there is no room for more.
 * @param {import('./stage.js').Picture} picture
 * @param {number} i
 */
export function writeName(picture, i) {
  const { camera, labels, selected, stage: { frame } } = picture;
  const { x, y, radius } = poseOf(picture, i);
  const { kind, boss, elite, title } = frame.look(i);
  const chosen = i === selected;
  /** @type {Run} */
  const name = [cut((boss && title) || frame.name(i) || frame.look(i).species, 26), chosen ? inks.dark : elite ? inks.gold : boss ? '#e2b8ff' : inks.white];
  const state = kind === 'townsperson' && camera.scale < 9 && !chosen ? '' : cut(frame.state(i), 26);
  const at = { x, y, gap: radius * 1.3 + (chosen ? 7 : 2), insist: chosen || boss || frame.id(i) === store.player?.id, plate: chosen ? inks.white : kind === 'player' ? '#1f5fc9e6' : '#14181fa8' };
  if (!state || !labels.write(frame.id(i), [name, [state, chosen ? '#8a4b00' : inks.state]], at)) labels.write(`${frame.id(i)} name`, [name], at);
}

/**
 * Names as many as there is room for, those who matter most first.
 * @param {import('./stage.js').Picture} picture
 * @param {number[]} bodies
 */
export function writeNames(picture, bodies) {
  const { camera, selected, stage: { frame } } = picture;
  /** @param {number} i */
  const rank = (i) => {
    const { kind, boss, elite, armed } = frame.look(i);
    if (kind === 'player' || boss) return boss ? -1 : 0;
    if (kind === 'crowd' || !frame.alive(i) || camera.scale < 2.5) return 9;
    if (elite || frame.health(i) < 1) return 1;
    if (frame.leads(i)) return 2;
    // Of a harmless flock only the leader is named, until there is room to spare.
    return armed ? 3 : !frame.flock(i) ? 4 : camera.scale >= 18 ? 5 : 9;
  };
  for (const i of bodies.filter((i) => i !== selected && rank(i) < 9).sort((a, b) => rank(a) - rank(b) || a - b).slice(0, mostNames)) writeName(picture, i);
}
