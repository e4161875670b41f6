// Keeps a canvas showing the world: it asks for frames, and draws only while something moves.
import { backend } from '../backend.js';
import { store } from '../store.js';
import { Camera } from './camera.js';
import { drawBlows, drawWeather, veilOf, writeCues } from './effects.js';
import { drawBodies, poseOf } from './figures.js';
import { Frame } from './frame.js';
import { action, everyone } from './framing.js';
import { Labels, writeName, writeNames } from './labels.js';
import { daylight, Land } from './land.js';
import { drawItems, drawMarkers, drawOutlook, drawPins, drawShots, drawTelegraphs, nameMarks } from './marks.js';
import { Stage } from './stage.js';

/** The last world's camera, which outlasts a visit to another tab. */
let kept = { session: -1, camera: new Camera(), aimed: false };

export class Viewer {
  /** @type {Stage | undefined} */
  stage;
  /** @type {[number, number] | null} */
  pointer = null;
  hovered = -1;
  named = true;
  /** The milliseconds that the last drawing took. */
  took = 0;
  /** @type {number[]} */
  #inView = [];
  #backdrop = document.createElement('canvas');
  #backdropOf = '';
  #request = 0;
  #wish = '';
  #owes = false; // the studio waits to hear that its last frame was drawn
  #drawnAt = 0;
  #chosen = store.selected?.id;
  /** What the camera is to go to, once a frame tells where that is. @type {'' | 'everyone' | 'selected'} */
  #seeks = '';
  #fitWaits = 0;
  #travels = false;
  #pen;
  #labels;
  #stream;
  #onDrawn;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onDrawn
   */
  constructor(canvas, onDrawn) {
    if (kept.session !== store.status.session) kept = { session: store.status.session, camera: new Camera(), aimed: false };
    this.canvas = canvas;
    this.camera = kept.camera;
    this.land = new Land(undefined, this.redraw);
    this.#onDrawn = onDrawn;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
    this.#labels = new Labels(this.#pen, this.camera);
    this.#stream = backend.stream('map', (buffer) => this.#take(new Frame(buffer)));
    this.#measure();
    this.#ask();
  }

  close() {
    this.#stream.close();
    cancelAnimationFrame(this.#request);
    this.#request = -1; // so that it never draws again
  }

  redraw = () => {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      this.draw();
    });
  };

  /** Shows everyone, or else all the land. */
  fit() {
    this.#seeks = 'everyone';
    this.#fitWaits = 1; // a frame of the old area may be on its way
    if (this.stage) this.#aim(everyone(this.stage.frame));
    this.redraw();
  }

  /** Leaves the camera to the user. */
  release() {
    this.#seeks = '';
    kept.aimed = true;
    this.redraw();
  }

  /** @param {import('./camera.js').Box | undefined} box */
  #aim(box) {
    const land = this.land.chart?.box;
    if (box ?? (land && land[0] < land[2])) this.camera.fit(box ?? /** @type {import('./camera.js').Box} */ (land));
    return Boolean(box ?? land);
  }

  /** @param {Frame} frame */
  #take(frame) {
    if (this.stage && this.stage.frame.head.land !== frame.head.land) void this.land.renew();
    if (this.stage) this.stage.take(frame, performance.now());
    else this.stage = new Stage(frame);
    if (this.#seeks === 'everyone') {
      this.#aim(everyone(frame));
      if (this.#fitWaits-- <= 0) this.#seeks = '';
    }
    this.#inView = [];
    this.hovered = -1;
    this.#owes = true;
    this.redraw();
  }

  #ask() {
    // With room for what glides in, and in whole steps, so that a paused world is not sent again for every pixel.
    const step = 2 ** Math.ceil(Math.log2(48 / this.camera.scale));
    const area = kept.aimed && this.#seeks !== 'everyone' ? this.camera.box(48).map((edge, i) => (i < 2 ? Math.floor : Math.ceil)(edge / step) * step) : undefined;
    const wish = { area, selected: store.selected?.id, followed: store.followed?.id, player: store.player?.id };
    if (!this.#owes && JSON.stringify(wish) === this.#wish) return;
    [this.#owes, this.#wish] = [false, JSON.stringify(wish)];
    this.#stream.send(wish);
  }

  #measure() {
    const { canvas, camera } = this;
    [camera.width, camera.height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const size = { width: Math.round(camera.width * devicePixelRatio), height: Math.round(camera.height * devicePixelRatio) };
    for (const each of [canvas, this.#backdrop]) if (each.width !== size.width || each.height !== size.height) Object.assign(each, size);
  }

  /**
   * Returns where somebody is, even out of view.
   * @param {string | undefined} id
   */
  #placeOf(id) {
    const { stage } = this;
    const i = stage?.frame.find(id) ?? -1;
    return stage && i >= 0 ? [stage.x[i], stage.z[i]] : this.outlook(id)?.at;
  }

  /** @param {string | undefined} id */
  outlook(id) {
    return this.stage?.frame.head.outlooks.find(({ who }) => who === id);
  }

  /**
   * Moves the camera to where it is wanted, and reports whether it has further to go.
   * @param {Stage} stage
   * @param {number} elapsed milliseconds
   */
  #steer(stage, elapsed) {
    const { camera } = this;
    kept.aimed ||= this.#aim(action(stage.frame));
    if (this.#chosen !== store.selected?.id) {
      this.#chosen = store.selected?.id;
      this.#seeks = this.#chosen ? 'selected' : '';
      this.#travels = false;
    }
    const sought = this.#seeks === 'selected' ? this.#placeOf(this.#chosen) : undefined;
    if (sought && !this.#travels) { // one who is in view already stays where they were clicked
      const [x0, z0, x1, z1] = camera.box(-4);
      this.#travels = sought[0] < x0 || sought[0] > x1 || sought[1] < z0 || sought[1] > z1;
      if (!this.#travels) this.#seeks = '';
    }
    const goal = this.#placeOf(store.followed?.id) ?? (this.#seeks === 'selected' ? sought : undefined);
    if (!goal) return false;
    const far = Math.hypot(goal[0] - camera.x, goal[1] - camera.z) * camera.scale;
    const part = far < 0.5 || far > 4 * camera.width ? 1 : 1 - Math.exp(-elapsed / 70);
    camera.x += (goal[0] - camera.x) * part;
    camera.z += (goal[1] - camera.z) * part;
    if (far < 24 && this.#seeks === 'selected') this.#seeks = '';
    return part < 1;
  }

  /**
   * Returns the index of the body under a pixel, or -1.
   * @param {number} px
   * @param {number} py
   */
  pick(px, py) {
    const { stage, camera } = this;
    let [best, nearest] = [-1, 6];
    const [x, z] = camera.toWorld(px, py);
    for (let i = 0; stage && i < stage.frame.count; i++) {
      const look = stage.frame.look(i);
      const around = look.size + 90 / camera.scale;
      if (look.kind === 'crowd' || Math.abs(stage.x[i] - x) > around || Math.abs(stage.z[i] - z) > around) continue;
      const pose = poseOf({ stage, camera }, i);
      const away = Math.hypot(pose.x - px, pose.y - py);
      // Within several, the nearest middle wins, so that a small one beside a large one can be had.
      const gap = (away < pose.radius ? -1 / (1 + away) : away - pose.radius) + (stage.frame.alive(i) ? 0 : 1);
      if (gap < nearest) [best, nearest] = [i, gap];
    }
    return best;
  }

  /** @param {import('./frame.js').Head | undefined} head */
  #drawLand(head) {
    const { camera, land } = this;
    const hour = head?.hour ?? store.status.hour;
    const veil = veilOf(head?.weather ?? '');
    const of = [camera.x, camera.z, camera.scale, camera.width, camera.height, devicePixelRatio, land.changes, Math.round(64 * daylight(hour)), veil].join();
    if (of !== this.#backdropOf) {
      const pen = /** @type {CanvasRenderingContext2D} */ (this.#backdrop.getContext('2d', { alpha: false }));
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      land.draw(pen, camera, hour);
      Object.assign(pen, { fillStyle: veil, globalAlpha: 0.4 + 0.6 * daylight(hour) });
      if (veil) pen.fillRect(0, 0, camera.width, camera.height);
      pen.globalAlpha = 1;
      this.#backdropOf = of;
    }
    this.#pen.resetTransform();
    this.#pen.drawImage(this.#backdrop, 0, 0);
    this.#pen.scale(devicePixelRatio, devicePixelRatio);
  }

  /** @param {Stage} stage */
  #drawStage(stage) {
    const { camera } = this;
    const { frame, x, z } = stage;
    const [x0, z0, x1, z1] = camera.box(20 + 3 * camera.scale);
    this.#inView = [];
    for (let i = 0; i < frame.count; i++) if (x[i] > x0 && x[i] < x1 && z[i] > z0 && z[i] < z1) this.#inView.push(i);
    this.hovered = this.pointer ? this.pick(...this.pointer) : -1;
    const picture = { pen: this.#pen, camera, stage, labels: this.#labels, inView: this.#inView, selected: frame.find(store.selected?.id), hovered: this.hovered };
    const outlook = this.outlook(store.selected?.id);
    Object.assign(this.#pen, { lineJoin: 'round', lineCap: 'round' });
    this.#labels.clear();
    if (outlook) drawOutlook(picture, outlook);
    drawTelegraphs(picture);
    const full = drawBodies(picture);
    drawItems(picture); // which a corpse or a crowd would hide
    drawShots(picture, store.status.rate);
    drawBlows(picture);
    drawWeather(picture, stage.tick / store.status.rate);
    drawMarkers(picture);
    writeCues(picture, full, true);
    if (picture.selected >= 0) writeName(picture, picture.selected);
    drawPins(picture);
    writeCues(picture, full, false);
    if (this.named) writeNames(picture, full);
    nameMarks(picture, outlook);
  }

  /** How many are in view. */
  get count() {
    return this.#inView.length;
  }

  draw() {
    const { stage } = this;
    const now = performance.now();
    this.#measure();
    stage?.advance(now);
    const travelling = stage && this.#steer(stage, Math.min(now - this.#drawnAt, 50));
    if (kept.aimed) this.#drawLand(stage?.frame.head);
    if (stage && kept.aimed) this.#drawStage(stage);
    this.#ask();
    [this.#drawnAt, this.took] = [now, performance.now() - now];
    if (travelling || (stage && stage.part < 1)) this.redraw();
    this.#onDrawn();
  }
}
