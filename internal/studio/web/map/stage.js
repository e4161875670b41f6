// Where everything is at this instant: on its way from one frame to the next.
import { store } from '../store.js';
import { clamp } from './camera.js';

/** @typedef {import('./frame.js').Frame} Frame */

/** The seconds of the world for which a cue shows. @type {Record<string, number>} */
const lives = { hit: 1.1, evade: 0.8, attack: 0.3, aggro: 1.2, cast: 1.2, land: 0.45, death: 0.7, phase: 2.5, break: 2, leash: 2, log: 2.5, say: 5 };
const mostCues = 300;
const longestGlide = 30; // blocks a second. What is faster was put there

export class Stage {
  /** Where each body is shown, and how it is turned. */
  x = new Float64Array(0);
  z = new Float64Array(0);
  facing = new Float64Array(0);
  tick = 0;
  /** How far it has come toward the frame, from 0 to 1. */
  part = 1;
  /** @type {import('./frame.js').Cue[]} */
  cues = [];
  /** What each body has yet to go from where it was: x, z and facing. */
  #lag = new Float64Array(0);
  #lagTicks = 0;
  #since = 0;
  #lasts = 1;
  /** @type {Map<number, number>} */
  #wasFull = new Map();

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
    this.take(frame, 0);
  }

  /**
   * @param {Frame} next
   * @param {number} now in milliseconds
   */
  take(next, now) {
    const { frame: last, x, z, facing } = this;
    const { rate, speed, playing } = store.status;
    const ticks = next.head.tick - last.head.tick;
    const glides = x.length > 0 && (ticks === 0 ? this.part < 1 : ticks > 0 && (playing ? ticks < 4 * rate * speed : ticks < 3));
    const reach = 2 + (longestGlide * (next.head.tick - this.tick)) / rate;
    this.#lag = new Float64Array(3 * next.count);
    for (let i = 0, j = -1; glides && i < next.count; i++) {
      const was = last.indexOf(next.key(i), j + 1);
      if (was < 0) continue;
      j = was;
      const dx = x[j] - next.x(i);
      const dz = z[j] - next.z(i);
      const turn = facing[j] - next.facing(i);
      if (dx * dx + dz * dz > reach * reach) continue;
      this.#lag[3 * i] = dx;
      this.#lag[3 * i + 1] = dz;
      this.#lag[3 * i + 2] = turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
    }
    this.#wasFull = new Map(glides ? last.head.telegraphs.map((t) => [t.serial, this.fullness(t)]) : []);
    this.#lagTicks = glides ? next.head.tick - this.tick : 0;
    // A little longer than frames are apart, so that one that is late makes no halt.
    const apart = Math.max((1000 * ticks) / rate / speed, Math.min(now - this.#since, 250));
    this.#lasts = ticks === 0 ? Math.max(1, this.#lasts * (1 - this.part)) : playing ? clamp(1.25 * apart, 30, 2500) : 80;
    this.#since = glides ? now : now - this.#lasts;
    if (next !== last || x.length === 0) {
      const fresh = next.head.cues.filter((cue) => cue.kind in lives);
      const talks = new Set(fresh.filter((cue) => cue.kind === 'say').flatMap((cue) => [cue.who, cue.other]));
      const lasting = this.cues.filter((cue) => cue.tick < next.head.tick + (ticks < 0 ? -1 : 1) && this.age(cue) < 1 && !(cue.kind === 'say' && talks.has(cue.who)));
      const told = lasting.at(-1)?.tick ?? -1; // a recording may give a frame twice
      this.cues = [...lasting, ...fresh.filter((cue) => cue.tick > told)].slice(-mostCues);
    }
    this.frame = next;
    if (x.length !== next.count) [this.x, this.z, this.facing] = [0, 0, 0].map(() => new Float64Array(next.count));
    this.advance(now);
  }

  /** @param {number} now in milliseconds */
  advance(now) {
    const { frame, x, z, facing } = this;
    const lag = this.#lag;
    this.part = clamp((now - this.#since) / this.#lasts + 1e-9, 0, 1);
    const left = 1 - this.part;
    this.tick = frame.head.tick - left * this.#lagTicks;
    for (let i = 0; i < frame.count; i++) {
      x[i] = frame.x(i) + left * lag[3 * i];
      z[i] = frame.z(i) + left * lag[3 * i + 1];
      facing[i] = frame.facing(i) + left * lag[3 * i + 2];
    }
  }

  /** @param {import('./frame.js').Telegraph} telegraph */
  fullness({ serial, full }) {
    return full + (1 - this.part) * ((this.#wasFull.get(serial) ?? full) - full);
  }

  /**
   * Returns how much of its time a cue has had. That is the world's time, so a paused world holds it still.
   * @param {import('./frame.js').Cue} cue
   */
  age(cue) {
    return Math.max(0, this.tick - cue.tick - 1) / store.status.rate / lives[cue.kind];
  }

  /**
   * Returns where a body is shown, or else another place.
   * @param {string} id
   * @param {import('./frame.js').Place} otherwise
   * @returns {import('./frame.js').Place}
   */
  place(id, otherwise) {
    const i = this.frame.find(id);
    return i < 0 ? otherwise : [this.x[i], this.z[i]];
  }
}

/**
 * One drawing of the map.
 * @typedef {object} Picture
 * @property {CanvasRenderingContext2D} pen
 * @property {import('./camera.js').Camera} camera
 * @property {Stage} stage
 * @property {import('./labels.js').Labels} labels
 * @property {number[]} inView the indexes of those bodies
 * @property {number} selected an index, or -1
 * @property {number} hovered
 */
