// The player's card: its health, what it can do, what it carries, and its quests.
import { store, useCall, useStore } from '../store.js';
import { html, IconButton, useState } from '../ui.js';
import { approach, doAs, habits, hit, playAs } from './actions.js';

/**
 * @typedef {{text: string, done: boolean, count: number, needed: number}} Step
 * @typedef {{title: string, colour: string, done: boolean, steps: Step[], rewards: string[]}} Quest
 * @typedef {{currentTarget: HTMLInputElement}} Edit
 */

/**
 * See `playView` in play.go.
 * @typedef {object} View
 * @property {number} health
 * @property {number} maxHealth
 * @property {number} xp
 * @property {boolean} alive
 * @property {boolean} walking
 * @property {boolean} crouching
 * @property {string} holding
 * @property {string} underfoot
 * @property {{item: string, count: number}[]} carried
 * @property {Quest[]} quests
 * @property {import('./dialogue.js').Talk | null} talk
 * @property {import('../store.js').Someone | null} target
 * @property {{tick: number, text: string, bad: boolean}[]} notes
 */

/** @returns {{result?: import('./actions.js').Palette, error?: string}} */
export const usePalette = () => useCall('play-palette', {}, [useStore((s) => s.status.revision)]);

/** @param {{holding: string}} props */
function Habits({ holding }) {
  const palette = usePalette().result;
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [, redraw] = useState({});
  /** @param {Partial<typeof habits>} change */
  const set = (change) => redraw({ ...Object.assign(habits, change) });
  /** @param {Edit} event */
  const hold = async ({ currentTarget }) => {
    const item = currentTarget.value.trim();
    currentTarget.blur();
    await doAs('Hold', item ? { Item: item } : {});
    setTyped(null);
  };
  const wanted = (typed ?? '').toLowerCase();
  const items = palette?.things.filter(({ sort, id }) => sort === 'item' && id.toLowerCase().includes(wanted)).slice(0, 50) ?? [];
  /** A list keeps the keys of play for as long as it has the focus. @param {(value: string) => unknown} take */
  const chosen = (take) => (/** @type {Edit} */ { currentTarget }) => (take(currentTarget.value), currentTarget.blur());
  return html`<div class="play-habits">
    <label for="play-damage">Damage</label>
    <div class="row">
      <input id="play-damage" type="number" min="0" step="any" value=${habits.damage}
        onInput=${(/** @type {Edit} */ e) => e.currentTarget.valueAsNumber >= 0 && set({ damage: e.currentTarget.valueAsNumber })}
        onKeyDown=${(/** @type {Edit & KeyboardEvent} */ e) => e.key === 'Enter' && e.currentTarget.blur()} />
      <select aria-label="Weight" value=${habits.weight} onChange=${chosen((weight) => set({ weight }))}>
        ${(palette?.weights ?? [habits.weight]).map((weight) => html`<option>${weight}</option>`)}
      </select>
    </div>
    <label for="play-hold">Holds</label>
    <input id="play-hold" list="play-items" placeholder="nothing" autocomplete="off" value=${typed ?? holding}
      onInput=${(/** @type {Edit} */ e) => setTyped(e.currentTarget.value)} onChange=${hold} />
    <datalist id="play-items">${items.map(({ id }) => html`<option value=${id} />`)}</datalist>
    <label for="play-pace">Pace</label>
    <select id="play-pace" value=${habits.speed} onChange=${chosen((speed) => set({ speed: Number(speed) }))}>
      ${[2, 4, 7, 15].map((speed) => html`<option value=${speed}>${speed} blocks a second</option>`)}
    </select>
    <label for="play-click">A click</label>
    <select id="play-click" value=${habits.click} onChange=${chosen((click) => set({ click }))}>
      ${Object.entries({ Talk: 'talks to townsfolk', Use: 'uses any NPC', Hit: 'hits', Select: 'only selects' }).map(([id, words]) => html`<option value=${id}>${words}</option>`)}
    </select>
  </div>`;
}

/** @param {{view: View}} props */
function Deeds({ view: { alive, maxHealth, target, underfoot, crouching, health } }) {
  const heal = () => doAs('SetHealth', { Health: maxHealth });
  if (!alive) return html`<button class="primary" id="play-revive" onClick=${heal}>Revive</button>`;
  return html`<div class="play-deeds">
    <span class="faint play-target">${target ? html`Target <b>${target.name}</b>` : 'Nobody is near or selected'}</span>
    <button class="small" disabled=${!target} onClick=${() => target && approach(target)}>Interact ${!underfoot && html`<kbd>E</kbd>`}</button>
    <button class="small" disabled=${!target} onClick=${() => target && hit(target)}>Hit <kbd>F</kbd></button>
    <button class="small" aria-pressed=${crouching} onClick=${() => doAs(crouching ? 'Stand' : 'Crouch')}>Crouch</button>
    ${underfoot && html`<button class="small" onClick=${() => doAs('PickUp')}>Pick up ${underfoot} <kbd>E</kbd></button>`}
    ${health < maxHealth && html`<button class="small" onClick=${heal}>Heal</button>`}
  </div>`;
}

/** @param {{quest: Quest}} props */
function Entry({ quest: { title, colour, done, steps, rewards } }) {
  return html`<li class="play-quest ${colour} ${done ? 'done' : ''}">
    <b>${title}</b> ${done && html`<span class="badge good">Done</span>`}
    ${!done && steps.map((step) => html`<p class=${step.done ? 'done' : ''}>${step.text} ${step.needed > 1 && html`<span class="numbers faint">${step.count}/${step.needed}</span>`}</p>`)}
    ${rewards.length > 0 && html`<p class="faint">${done ? 'Gave' : 'Gives'} ${rewards.join(', ')}</p>`}
  </li>`;
}

/** @param {{view: View | null, live: boolean}} props */
export function Card({ view, live }) {
  const [folded, fold] = useState(habits.folded);
  return html`<section class="play-card" aria-label="The player">
    <div class="row">
      <button class="link play-name" aria-expanded=${!folded} title="Fold or unfold" onClick=${() => fold(habits.folded = !folded)}>${store.player?.name}</button>
      ${view && html`<span class="faint numbers">${view.xp > 0 && `${Math.round(view.xp)} XP · `}${view.alive ? `${Math.ceil(view.health)}/${view.maxHealth}` : 'dead'}</span>`}
      <${IconButton} icon="close" label="Stop playing" onClick=${() => playAs(null)} />
    </div>
    ${!view ? html`<p class="faint">Not in the world at this moment.</p>` : html`
      <div class="play-health"><i style=${{ width: `${(100 * view.health) / view.maxHealth}%` }} /></div>
      ${!folded && html`<div class="play-more">
        ${live && html`<${Deeds} view=${view} />
          <details><summary>Damage, item and pace</summary><${Habits} holding=${view.holding} /></details>`}
        ${view.carried.length > 0 && html`<h3>Carries</h3><div class="play-carried">
          ${view.carried.map(({ item, count }) => html`<span class=${item === view.holding ? 'badge good' : 'badge'}>${item}${count > 1 && ` × ${count}`}</span>`)}
        </div>`}
        ${view.quests.length > 0 && html`<h3>Quests</h3><ul class="play-quests">${view.quests.map((quest) => html`<${Entry} quest=${quest} />`)}</ul>`}
        ${live && view.alive && html`<p class="faint play-tip">Click the ground or hold <kbd>W</kbd><kbd>A</kbd><kbd>S</kbd><kbd>D</kbd></p>`}
      </div>`}`}
  </section>`;
}
