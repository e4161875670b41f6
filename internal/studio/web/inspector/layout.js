// Where the states of a graph and their arrows go. The states stand in a ring, so that no arrow runs through one.

/** @typedef {{name: string, label: string, x: number, y: number, width: number}} Box */
/** @typedef {{from: string, to: string}} Link */

export const boxHeight = 26;

/**
 * Counts the crossings of a ring and, as a lesser evil, how long its arrows are.
 * @param {string[]} order
 * @param {Link[]} links
 */
function tangle(order, links) {
  const chords = links.map(({ from, to }) => [order.indexOf(from), order.indexOf(to)].sort((a, b) => a - b));
  let cost = 0;
  for (const [a, b] of chords) {
    cost += Math.min(b - a, order.length - b + a) / 4;
    for (const [c, d] of chords) cost += Number(a < c && c < b && b < d);
  }
  return cost;
}

/**
 * Moves one state at a time to wherever the ring is least tangled. The first stays at the top.
 * @param {string[]} names
 * @param {Link[]} links
 */
function untangle(names, links) {
  let [best, least] = [names, tangle(names, links)];
  let tries = 2e7 / (links.length ** 2 + links.length * names.length + 1);
  for (let before = Infinity; least < before; ) {
    before = least;
    for (const name of names.slice(1)) {
      for (let at = 1; at < names.length && tries-- > 0; at++) {
        const order = best.filter((other) => other !== name);
        order.splice(at, 0, name);
        const cost = tangle(order, links);
        if (cost < least) [best, least] = [order, cost];
      }
    }
  }
  return best;
}

/**
 * @param {string[]} names
 * @param {Link[]} links
 * @param {number} width
 * @param {(name: string) => string} labelOf
 */
export function layOut(names, links, width, labelOf) {
  const order = untangle(names, links);
  const rows = Math.floor(order.length / 2);
  const step = Math.max(38, Math.min(84, (width * 0.68) / Math.max(rows, 1)));
  const height = rows * step + boxHeight + 16;
  const longest = Math.floor(width / 24);
  const boxes = order.map((name, i) => {
    const text = labelOf(name);
    const label = text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
    const row = Math.min(i, order.length - i);
    const across = Math.sin((Math.PI * row) / (order.length / 2)) ** 2 > 1e-9 ? Math.sin((Math.PI * row) / (order.length / 2)) ** 0.55 : 0;
    const own = Math.max(58, label.length * 7.4 + 20);
    const reach = width / 2 - Math.max(own / 2, 52) - 6;
    return { name, label, width: own, x: width / 2 + (i === row ? 1 : -1) * across * reach, y: 8 + boxHeight / 2 + row * step };
  });
  return { boxes, height };
}

/**
 * Returns the line of an arrow and its head. It bows toward the middle of the ring, and keeps to the right of the arrow back.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} boxes
 * @param {[number, number]} middle
 */
export function arrow(from, to, boxes, [midX, midY]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const [rightX, rightY] = [(-dy / length) * 5, (dx / length) * 5];
  const covers = (/** @type {Box} */ box, /** @type {number[]} */ [x, y], gap = 3) => Math.abs(x - box.x) < box.width / 2 + gap && Math.abs(y - box.y) < boxHeight / 2 + gap;
  const curve = (/** @type {number} */ bow) => {
    const [cx, cy] = [from.x + dx / 2, from.y + dy / 2];
    const [px, py] = [cx + (midX - cx) * bow + rightX * 2, cy + (midY - cy) * bow + rightY * 2];
    return Array.from({ length: 121 }, (_, i) => {
      const [t, u] = [i / 120, 1 - i / 120];
      return [u * u * from.x + 2 * u * t * px + t * t * to.x + rightX, u * u * from.y + 2 * u * t * py + t * t * to.y + rightY];
    });
  };
  const others = boxes.filter((box) => box !== from && box !== to);
  const clear = [0, 0.3, 0.6, 1].map(curve).find((line) => !line.some((point) => others.some((box) => covers(box, point, 9)))) ?? curve(1.3);
  const outside = clear.filter((point) => !covers(from, point) && !covers(to, point));
  const points = outside.length > 1 ? outside : clear;
  const [[ax, ay], [x, y]] = points.slice(-2);
  const angle = Math.atan2(y - ay, x - ax);
  const barb = (/** @type {number} */ turn) => `${x - 9 * Math.cos(angle + turn)} ${y - 9 * Math.sin(angle + turn)}`;
  const shaft = points.filter(([px, py]) => Math.hypot(px - x, py - y) > 5);
  return { line: `M${[points[0], ...shaft].map((point) => point.map((n) => n.toFixed(1)).join(' ')).join('L')}`, head: `M${x} ${y}L${barb(0.42)}L${barb(-0.42)}z` };
}
