// Reads a frame. `AppendFrame` in the scene package says how one is laid out.

/** @typedef {[number, number]} Place x and z */
/** @typedef {{kind: string, species: string, title?: string, family: string, size: number, armed?: boolean, elite?: boolean, boss?: boolean}} Look */
/** @typedef {{serial: number, ability: string, outline: string, radius: number, inner: number, angle: number, length: number, width: number, at: Place, toward: number, full: number}} Telegraph */
/** @typedef {{kind: string, tick: number, who: string, other: string, at: Place, text: string, amount: number, weight: string, telegraph?: Telegraph}} Cue */
/** @typedef {{kind: string, range: number, angle: number, idle: boolean}} Sense */
/** @typedef {{who: string, at: Place, home: Place, gaze: number, target: string, targetAt: Place, way: Place[], sure: boolean, destination: string, senses: Sense[]}} Outlook */

/**
 * @typedef {object} Head
 * @property {number} tick
 * @property {number} hour
 * @property {string} weather
 * @property {number} land
 * @property {number} count
 * @property {number} more bodies that did not fit
 * @property {Place} origin
 * @property {Look[]} looks
 * @property {string[]} states
 * @property {{who: string, symbol: string, colour: string, title: string}[]} markers
 * @property {{task: string, colour: string, text: string, at: Place, radius: number}[]} pins
 * @property {Cue[]} cues
 * @property {Telegraph[]} telegraphs
 * @property {{name: string, at: Place}[]} items
 * @property {{at: Place, velocity: Place}[]} shots
 * @property {Outlook[]} outlooks
 */

const size = 32;
const text = new TextDecoder();

/** @type {(slot: number, generation: number) => number} */
const spread = (slot, generation) => Math.imul(slot ^ (generation << 16), 0x9e3779b1) >>> 10;

/** Its bodies are asked for by their index, so that no object is made for each. */
export class Frame {
  #records;
  #names;
  /** @type {Int32Array | undefined} */
  #table;

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    const start = 4 + new DataView(buffer).getUint32(0, true);
    /** @type {Head} */
    this.head = JSON.parse(text.decode(new Uint8Array(buffer, 4, start - 4)));
    this.count = this.head.count;
    this.#records = new DataView(buffer, start, size * this.count);
    this.#names = new Uint8Array(buffer, start + size * this.count);
  }

  /** @param {number} i @param {number} offset */
  #word(i, offset) { return this.#records.getUint32(size * i + offset, true); }
  /** @param {number} i @param {number} offset */
  #byte(i, offset) { return this.#records.getUint8(size * i + offset); }

  /** @param {number} i */
  key(i) { return this.#word(i, 0) + 2 ** 32 * this.#word(i, 4); }
  /** @param {number} i */
  id(i) { return `${this.#word(i, 0)}.${this.#word(i, 4)}`; }
  /** @param {number} i */
  x(i) { return this.head.origin[0] + this.#records.getFloat32(size * i + 8, true); }
  /** @param {number} i */
  z(i) { return this.head.origin[1] + this.#records.getFloat32(size * i + 12, true); }
  /** @param {number} i @returns {number} the same for all of one flock, or 0 */
  flock(i) { return this.#word(i, 16); }
  /** @param {number} i */
  name(i) { return text.decode(this.#names.subarray(i && this.#word(i - 1, 20), this.#word(i, 20))); }
  /** @param {number} i */
  lookNumber(i) { return this.#word(i, 24) & 0xffff; }
  /** @param {number} i */
  look(i) { return this.head.looks[this.lookNumber(i)]; }
  /** @param {number} i */
  state(i) { return this.alive(i) ? this.head.states[this.#word(i, 24) >>> 16] : 'dead'; }
  /** @param {number} i */
  facing(i) { return (this.#byte(i, 28) * Math.PI) / 128; }
  /** @param {number} i */
  health(i) { return this.#byte(i, 29) / 255; }
  /** @param {number} i */
  altitude(i) { return this.#byte(i, 30) / 8; }
  /** @param {number} i */
  alive(i) { return (this.#byte(i, 31) & 1) !== 0; }
  /** @param {number} i */
  leads(i) { return (this.#byte(i, 31) & 2) !== 0; }
  /** @param {number} i */
  someone(i) { return { id: this.id(i), name: this.name(i) }; }

  /**
   * Returns the index of the body with a key, or -1.
   * @param {number} key
   * @param {number} [guess]
   */
  indexOf(key, guess = Infinity) {
    if (guess < this.count && this.key(guess) === key) return guess;
    const table = (this.#table ??= this.#index());
    for (let at = spread(key >>> 0, key / 2 ** 32); table[(at &= table.length - 1)]; at++) {
      if (this.key(table[at] - 1) === key) return table[at] - 1;
    }
    return -1;
  }

  /** Returns a hash table of indexes plus 1. A Map takes several times as long to fill, for every frame. */
  #index() {
    const table = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.count + 2)));
    for (let i = 0; i < this.count; i++) {
      let at = spread(this.#word(i, 0), this.#word(i, 4));
      while (table[(at &= table.length - 1)]) at++;
      table[at] = i + 1;
    }
    return table;
  }

  /** @param {string | undefined} id */
  find(id) {
    const [slot, generation] = (id ?? '').split('.').map(Number);
    return id ? this.indexOf(slot + 2 ** 32 * generation) : -1;
  }
}
