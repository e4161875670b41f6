// Which ground a canvas shows. North is up: x runs to the right, and z down.

/**
 * The block in the middle, the pixels for a block, and the size in pixels.
 * @typedef {{x: number, z: number, scale: number, width: number, height: number}} View
 */

/** @typedef {[number, number, number, number]} Box the least x and z, and then the greatest */

const farthest = 2 ** 24;

/** @type {(x: number, low: number, high: number) => number} */
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** @param {number} scale */
const allowed = (scale) => clamp(scale, 0.02, 96);

export class Camera {
  x = 0;
  z = 0;
  scale = 12;
  width = 1;
  height = 1;

  /** @type {(x: number, z: number) => [number, number]} */
  toScreen = (x, z) => [(x - this.x) * this.scale + this.width / 2, (z - this.z) * this.scale + this.height / 2];

  /** @type {(px: number, py: number) => [number, number]} */
  toWorld = (px, py) => [(px - this.width / 2) / this.scale + this.x, (py - this.height / 2) / this.scale + this.z];

  /**
   * Drags the ground by some pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x = clamp(this.x - dx / this.scale, -farthest, farthest);
    this.z = clamp(this.z - dy / this.scale, -farthest, farthest);
  }

  /**
   * Zooms so that the ground under a pixel stays there.
   * @param {number} factor
   */
  zoom(factor, px = this.width / 2, py = this.height / 2) {
    const [x, z] = this.toWorld(px, py);
    this.scale = allowed(this.scale * factor);
    const [nowX, nowY] = this.toScreen(x, z);
    this.pan(px - nowX, py - nowY);
  }

  /** @param {Box} box */
  fit([x0, z0, x1, z1], margin = 24, closest = 24) {
    this.x = (x0 + x1) / 2;
    this.z = (z0 + z1) / 2;
    this.scale = allowed(Math.min((this.width - 2 * margin) / (x1 - x0 || 1), (this.height - 2 * margin) / (z1 - z0 || 1), closest));
  }

  /** @returns {Box} what is in view, and some pixels more */
  box(margin = 0) {
    return [...this.toWorld(-margin, -margin), ...this.toWorld(this.width + margin, this.height + margin)];
  }
}

/**
 * Returns the blocks between two lines of the grid, which is also the length of the scale bar.
 * @param {number} scale
 */
export function rule(scale) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(56 / scale)));
  return power * ([1, 2, 5].find((blocks) => blocks * power * scale >= 56) ?? 10);
}
