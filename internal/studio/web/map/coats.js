// The colours of the map, and a coat for each species.
import { store } from '../store.js';

export const inks = {
  dark: '#14181f', white: '#ffffff', skin: '#f2c9a0', corpse: '#80838a', player: '#2f7df6', danger: '#e5261f', hurt: '#ff6e64', healthy: '#52d672',
  gold: '#ffc629', jade: '#2fd6a3', state: '#ffe9a8', way: '#7fe3ff',
};

/** Those who can attack are dark, and the harmless pale. None has the player's blue, or the red of a telegraph. */
const wardrobes = {
  armed: ['#4a5162', '#8f4a28', '#7d3fc4', '#a3215c', '#12756f', '#6f6116', '#33398f', '#5c2f3f', '#b3541b', '#245c2e'],
  harmless: ['#f6f1e4', '#f2dc6b', '#f0a8c8', '#c3b1f5', '#f5b97a', '#a8e6dc', '#d9c2a0'],
  townsperson: ['#d9763a', '#b8508f', '#2fa398', '#8d68d6', '#d4aa2c', '#c95555', '#5f8f3a', '#e58fa6', '#7a5a44'],
  crowd: ['#7e7269', '#6f7b8a', '#8a6f7e', '#6d7e6c'],
};

let session = -1;
/** @type {Map<string, string>} */
const worn = new Map();
/** @type {Record<string, number>} */
let taken = {};

/**
 * A species keeps its coat for as long as the world runs.
 * @param {import('./frame.js').Look} look
 */
export function coatOf({ kind, species, armed }) {
  if (kind === 'player') return inks.player;
  if (session !== store.status.session) {
    [session, taken] = [store.status.session, {}];
    worn.clear();
  }
  const key = `${kind} ${species}`;
  let coat = worn.get(key);
  if (!coat) {
    const sort = kind === 'townsperson' || kind === 'crowd' ? kind : armed || kind === 'monster' ? 'armed' : 'harmless';
    taken[sort] = (taken[sort] ?? -1) + 1;
    worn.set(key, (coat = wardrobes[sort][taken[sort] % wardrobes[sort].length]));
  }
  return coat;
}

/** @param {number} health from 0 to 1 */
export const healthInk = (health) => (health > 0.6 ? inks.healthy : health > 0.3 ? inks.gold : inks.hurt);

/** @param {string} colour of a quest */
export const questInk = (colour) => (colour === 'jade' ? inks.jade : inks.gold);
