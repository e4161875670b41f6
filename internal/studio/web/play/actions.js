// What the user does to the world. Each is a step or an entry of a scenario.
import { backend } from '../backend.js';
import { act, store, toast, update } from '../store.js';

/**
 * @typedef {import('../store.js').Someone} Someone
 * @typedef {{sort: string, id: string, note?: string, base?: boolean, elite?: boolean, map?: string}} Thing
 * @typedef {{things: Thing[], flocks: string[], weathers: string[], dates: string[], weights: string[]}} Palette see avatar.Palette
 */

/** How the user likes to play. It outlasts a world. */
export const habits = { damage: 10, weight: 'light', speed: 4, click: 'Talk', folded: false };

/** Where the player is being sent. */
export const errand = { target: /** @type {Someone | null} */ (null), direction: { x: 0, z: 0 } };

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Makes a call once those before it are answered, since a key's release must not overtake its press.
 * @param {string} name
 * @param {object} data
 */
function inTurn(name, data) {
  const answer = last.then(() => act(name, data));
  last = answer;
  return answer;
}

/** @param {object} step of a scenario's script, without its Second */
export const perform = (step) => inTurn('play-step', step);

/**
 * Has the player take a step.
 * @param {string} verb
 * @param {object} [rest]
 */
export const doAs = (verb, rest) => store.player && perform({ Who: store.player.name, Do: verb, ...rest });

/** @param {Someone} target */
export const hit = (target) => doAs('Hit', { Target: target.name, Damage: habits.damage, ...(habits.weight !== 'light' && { Weight: habits.weight }) });

/** @param {Someone | null} target */
function aim(target) {
  if (errand.target === target) return;
  errand.target = target;
  update({});
}

/** Sends the player the way that the keys point, or stops it. */
export function steerPlayer() {
  aim(null);
  return inTurn('play-steer', { player: store.player?.id, direction: { ...errand.direction }, speed: habits.speed });
}

/**
 * Walks up to an NPC, and interacts with it.
 * @param {Someone} target
 */
export async function approach(target) {
  const { session } = store.status;
  const player = store.player;
  const mine = { ...target };
  aim(mine);
  const stands = () => errand.target === mine && store.player === player && store.status.session === session;
  for (let underWay = false; stands(); underWay = true) {
    const answer = await inTurn('play-approach', { player: player?.id, target: target.id, speed: habits.speed, underWay });
    if (!answer || answer.done) break;
    const { last: asked } = store.status;
    do await new Promise((resume) => setTimeout(resume, 40));
    while (stands() && (store.status.last === asked || !store.status.live));
  }
  if (errand.target === mine) aim(null);
}

/** @returns {import('../store.js').Tool | null} what a click does when nothing is to be placed */
export function restingTool() {
  if (!store.player || store.status.recording) return null;
  return {
    hint: '',
    click(at, who) {
      if (!store.status.live) return false;
      if (!who || who.kind === 'item' || who.kind === 'crowd') {
        aim(null);
        void doAs('Move', { To: at.map((x) => Math.round(x * 100) / 100), Speed: habits.speed });
        return true;
      }
      if (who.id !== store.player?.id && habits.click === 'Hit') void hit(who);
      else if (who.kind === 'townsperson' && habits.click === 'Talk' || who.kind !== 'player' && habits.click === 'Use') void approach(who);
      return false;
    },
  };
}

/** @param {Someone | null} player */
export function playAs(player) {
  errand.target = null;
  update({ player, followed: player ?? (store.followed?.id === store.player?.id ? null : store.followed) });
  update({ tool: restingTool() });
  if (player && store.status.live) void inTurn('play-take', { player: player.id });
}

/**
 * Has the next click on the map put something there. With Shift, the one after does too.
 * @param {string} sort role, monster, townsperson, item or player
 * @param {string} id
 * @param {{elite?: boolean, flock?: string, count?: number}} [more]
 */
export function spawnTool(sort, id, more = {}) {
  if (store.status.recording) return toast('This is a recording, in which nothing can be changed.', true);
  const what = `${(more.count ?? 1) > 1 ? `${more.count} × ` : ''}${more.elite ? 'an elite ' : ''}${id || 'the player'}${more.flock ? ` with ${more.flock}` : ''}`;
  update({
    tab: 'world',
    tool: {
      hint: `Click to place ${what}. ${sort === 'player' ? '' : 'Shift-click for more. '}Esc cancels.`,
      click(at, _who, event) {
        if (!event.shiftKey || sort === 'player') update({ tool: restingTool() });
        void inTurn('play-spawn', { sort, id, at, ...more }).then((first) => {
          if (first && sort === 'player') playAs(first);
          else if (first) update({ selected: first });
        });
        return true;
      },
    },
  });
}

/**
 * Saves all that has been done as a scenario, in the pack or as a download. It throws an Error for the user.
 * @param {string} name
 * @param {boolean} download
 */
export async function save(name, download) {
  await last;
  const file = await backend.call('play-save', { name, download });
  if (!download) return toast(`Saved ${file.name}`);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([file.text], { type: 'application/json' }));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
