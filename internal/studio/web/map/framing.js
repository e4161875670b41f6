// What the camera is pointed at.

/** @typedef {import('./frame.js').Frame} Frame */

/**
 * @param {Frame} frame
 * @param {number[]} bodies at least one
 * @returns {import('./camera.js').Box}
 */
function boxOf(frame, bodies, margin = 0) {
  let [x0, z0, x1, z1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const i of bodies) [x0, z0, x1, z1] = [Math.min(x0, frame.x(i)), Math.min(z0, frame.z(i)), Math.max(x1, frame.x(i)), Math.max(z1, frame.z(i))];
  return [x0 - margin, z0 - margin, x1 + margin, z1 + margin];
}

/** @param {Frame} frame */
const mindsOf = (frame) => [...Array(frame.count).keys()].filter((i) => frame.look(i).kind !== 'crowd');

/**
 * Returns the box around everyone, if there is anyone.
 * @param {Frame} frame
 */
export function everyone(frame) {
  const minds = mindsOf(frame);
  return minds.length > 0 ? boxOf(frame, minds, 4) : undefined;
}

/**
 * Returns the box around the liveliest company. Townsfolk count for little, since they mostly stay put.
 * @param {Frame} frame
 */
export function action(frame) {
  const [reach, mostWeighed] = [60, 1000];
  const minds = mindsOf(frame);
  if (minds.length === 0 || minds.length > mostWeighed) return everyone(frame);
  const weights = minds.map((i) => (frame.look(i).kind === 'townsperson' ? 0.1 : frame.look(i).boss || frame.look(i).kind === 'player' ? 4 : 1));
  const companies = minds.map((i) => [...minds.keys()].filter((k) => Math.hypot(frame.x(i) - frame.x(minds[k]), frame.z(i) - frame.z(minds[k])) < reach));
  // Those who stir decide. The townsfolk only settle it when nobody does.
  const stirring = companies.map((company) => company.filter((k) => weights[k] >= 1));
  const scores = companies.map((company, i) => (stirring[i].length > 1 ? stirring[i] : company).reduce((sum, k) => sum + weights[k], 0));
  const best = scores.indexOf(Math.max(...scores));
  const [lively, all] = [stirring[best].map((k) => minds[k]), companies[best].map((k) => minds[k])];
  if (lively.length === 1) return boxOf(frame, lively, 20);
  return boxOf(frame, lively.length > 0 ? lively : all, 8);
}
