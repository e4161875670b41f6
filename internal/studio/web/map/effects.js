// What passes: hits, words, and the weather.
import { inks } from './coats.js';
import { poseOf, ring, traceStar } from './figures.js';
import { cut } from './labels.js';
import { outline } from './marks.js';
import { scatter } from './patch.js';

/** @typedef {import('./stage.js').Picture} Picture */
/** @typedef {import('./frame.js').Cue} Cue */

/** @type {Record<string, string>} */
const weightInks = { light: '#fff27a', heavy: '#ff9430', launch: '#5fe3ff' };
const mostCallOuts = 24;

/** @param {string} id */
const words = (id) => cut(id.replaceAll('_', ' '), 36);

/** What a cue has to say. @type {Record<string, (cue: Cue) => import('./labels.js').Run>} */
const callOuts = {
  hit: (cue) => [`−${Number(cue.amount.toFixed(cue.amount < 10 ? 1 : 0))}`, weightInks[cue.weight] ?? '#ffb3ab'],
  evade: () => ['evades', inks.white],
  aggro: () => ['aggro', inks.hurt],
  cast: (cue) => [words(cue.text), '#ffc2a8'],
  phase: (cue) => [`phase ${words(cue.text)}`, inks.gold],
  break: () => ['broken', inks.gold],
  leash: () => ['gives up', inks.white],
  log: (cue) => [cut(cue.text, 36), '#e6ecf5'],
};

/**
 * Returns where a cue is drawn: on its body, while that is there.
 * @param {Picture} picture
 * @param {Cue} cue
 */
function spotOf(picture, cue) {
  const i = picture.stage.frame.find(cue.who);
  const [x, y] = picture.camera.toScreen(...cue.at);
  return i < 0 ? { x, y, radius: 6 } : poseOf(picture, i);
}

/** @param {Picture} picture */
export function drawBlows(picture) {
  const { pen, camera, stage } = picture;
  const few = picture.inView.length < 2000;
  const lastHits = new Map(stage.cues.filter((cue) => cue.kind === 'hit').map((cue) => [cue.who, cue]));
  for (const cue of stage.cues) {
    const age = stage.age(cue);
    if (age >= 1) continue;
    const { x, y, radius } = spotOf(picture, cue);
    pen.globalAlpha = 1 - age;
    if (cue.telegraph) {
      const edge = outline(camera, cue.telegraph, 1);
      Object.assign(pen, { fillStyle: '#fff4e0d0', strokeStyle: inks.gold, lineWidth: 2 + 6 * age });
      pen.fill(edge);
      pen.stroke(edge);
    } else if (lastHits.get(cue.who) === cue && age < 0.3) {
      const reach = (few ? Math.min(radius, 14) * (cue.weight === 'heavy' || cue.weight === 'launch' ? 2.2 : 1.6) : 3) * (1 + 2 * age);
      traceStar(pen, x, y, reach, reach * 0.6, 8);
      Object.assign(pen, { globalAlpha: 1 - age / 0.3, strokeStyle: weightInks[cue.weight] ?? inks.hurt, lineWidth: 2 });
      pen.stroke();
    } else if (cue.kind === 'attack' && few) {
      const [toX, toY] = camera.toScreen(...stage.place(cue.other, cue.at));
      const toward = Math.atan2(toY - y, toX - x);
      Object.assign(pen, { strokeStyle: inks.white, lineWidth: 2.5 });
      pen.beginPath();
      pen.arc(x, y, radius * 1.9, toward - 0.9 + age, toward + 0.2 + age);
      pen.stroke();
    } else if (cue.kind === 'death' || cue.kind === 'phase') {
      ring(pen, x, y, radius * (1 + 2.5 * age), cue.kind === 'phase' ? inks.gold : inks.white, 2.5);
    }
  }
  pen.globalAlpha = 1;
}

/**
 * Writes what those who are drawn in full say, or what befalls them.
 * @param {Picture} picture
 * @param {number[]} bodies
 * @param {boolean} speech or all else
 */
export function writeCues(picture, bodies, speech) {
  const { pen, stage, labels } = picture;
  const heard = new Set(bodies);
  const cues = stage.cues.filter((cue) => (speech ? cue.kind === 'say' : cue.kind in callOuts) && stage.age(cue) < 1 && heard.has(stage.frame.find(cue.who)));
  const speakers = new Set();
  for (const cue of cues.slice(-mostCallOuts).reverse()) {
    const { x, y, radius } = spotOf(picture, cue);
    const age = stage.age(cue);
    const key = `${cue.kind} ${cue.who} ${cue.tick}`;
    pen.globalAlpha = Math.min(1, 4 * (1 - age));
    if (!speech) {
      labels.write(key, [callOuts[cue.kind](cue)], { x, y: y - 10 * age, gap: radius * 1.4 + 4, above: true, insist: cue.kind !== 'log', size: cue.kind === 'log' ? 11 : 13 });
    } else if (!speakers.has(cue.who)) {
      speakers.add(cue.who).add(cue.other);
      labels.say(key, cue.text, { x, y, gap: radius * 1.4 + 8 });
    }
  }
  pen.globalAlpha = 1;
}

/**
 * Returns the veil that a weather lays over the land, or ''. A weather is only a name, so that is gone by.
 * @param {string} weather
 */
export function veilOf(weather) {
  if (/sand|dust/i.test(weather)) return '#d8b87858';
  if (/snow|blizzard|fog|mist/i.test(weather)) return /fog|mist/i.test(weather) ? '#dde3ea70' : '#e8f0fa48';
  if (/storm|thunder/i.test(weather)) return '#1a243c60';
  return /rain|drizzle|shower/i.test(weather) ? '#2c3c5844' : /cloud|overcast/i.test(weather) ? '#48526430' : '';
}

/**
 * Draws what falls. It goes by the world's time.
 * @param {Picture} picture
 * @param {number} seconds
 */
export function drawWeather({ pen, camera: { width, height }, stage }, seconds) {
  const { weather } = stage.frame.head;
  const snows = /snow|blizzard/i.test(weather);
  const storms = /storm|thunder|blizzard/i.test(weather);
  const blows = /wind|sand|dust/i.test(weather);
  if (!snows && !storms && !blows && !/rain|drizzle|shower/i.test(weather)) return;
  const [dx, dy] = blows ? [420, 30] : snows ? [storms ? -160 : -14, 46] : [storms ? -260 : -110, 520];
  const length = snows ? 0.004 : 0.028;
  Object.assign(pen, { strokeStyle: snows ? '#ffffffd8' : '#e4eeff70', lineWidth: snows ? 3 : 1 });
  for (let i = 0; i < (width * height) / (blows ? 14000 : storms ? 2200 : 3800); i++) {
    const time = seconds * (0.7 + 0.6 * scatter(i, 3));
    const x = (((scatter(i, 1) * width + dx * time) % width) + width) % width;
    const y = (scatter(i, 2) * height + dy * time) % height;
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x + dx * length, y + dy * length);
    pen.stroke();
  }
}
