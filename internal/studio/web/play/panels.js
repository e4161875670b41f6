// The small panels of the bar: the clock and the sky, who is played, and saving.
import { act, store, useCall, useStore } from '../store.js';
import { clockText, html, useState } from '../ui.js';
import { perform, playAs, save, spawnTool } from './actions.js';
import { usePalette } from './card.js';

/** @typedef {import('./card.js').Edit} Edit */

const hours = { Dawn: '06:00', Noon: '12:00', Dusk: '18:00', Midnight: '00:00' };

/**
 * A field that shows the world's value, but for while it is typed in.
 * @param {{label: string, verb: string, value: string, list?: string}} props
 */
function Setting({ label, verb, value, list }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  /** @param {Edit} event */
  const set = async ({ currentTarget }) => {
    await perform({ Do: verb, To: currentTarget.value.trim() });
    setTyped(null);
  };
  return html`<input aria-label=${label} list=${list} autocomplete="off" value=${typed ?? value} onChange=${set}
    onInput=${(/** @type {Edit} */ e) => setTyped(e.currentTarget.value)} onClick=${() => setTyped(typed ?? value)} onBlur=${() => setTyped(null)} />`;
}

export function Sky() {
  const { hour, date, weather } = useStore((s) => s.status);
  const palette = usePalette().result;
  const [dragged, setDragged] = useState(/** @type {number | null} */ (null));
  /** @param {Edit} event */
  const drop = async ({ currentTarget }) => {
    await perform({ Do: 'SetTime', To: clockText(currentTarget.valueAsNumber) });
    setDragged(null);
  };
  return html`<div class="play-sky">
    <h3>Time</h3>
    <div class="row">
      <${Setting} label="Time" verb="SetTime" value=${clockText(dragged ?? hour)} />
      ${Object.entries(hours).map(([name, To]) => html`<button class="small" onClick=${() => perform({ Do: 'SetTime', To })}>${name}</button>`)}
    </div>
    <input type="range" aria-label="Hour" min="0" max="23.75" step="0.25" value=${dragged ?? hour} onInput=${(/** @type {Edit} */ e) => setDragged(e.currentTarget.valueAsNumber)} onChange=${drop} />
    <h3>Date</h3>
    <div class="row">
      <${Setting} label="Date" verb="SetDate" value=${date} list="play-dates" />
      <datalist id="play-dates">${palette?.dates.map((name) => html`<option value=${name} />`)}</datalist>
      <button class="small" onClick=${() => act('play-day', { days: -1 })}>Day before</button>
      <button class="small" onClick=${() => act('play-day', { days: 1 })}>Next day</button>
    </div>
    <h3>Weather</h3>
    <div class="row play-wrap">
      ${palette?.weathers.map((To) => html`<button class="small" aria-pressed=${To.toLowerCase() === weather.toLowerCase()} onClick=${() => perform({ Do: 'SetWeather', To })}>${To}</button>`)}
    </div>
  </div>`;
}

/** @param {{close: () => void}} props */
export function Players({ close }) {
  /** @type {import('../store.js').Someone[]} */
  const players = useCall('play-players', {}, [useStore((s) => Math.floor(s.status.tick / s.status.rate))]).result ?? [];
  const [name, setName] = useState('');
  /** @param {Event} event */
  const bring = (event) => {
    event.preventDefault();
    close();
    spawnTool('player', name.trim());
  };
  return html`<div class="play-players">
    ${store.status.recording ? players.length === 0 && html`<p class="faint">There is no player at this moment.</p>` : html`<h3>Put in a new player</h3><form class="row" onSubmit=${bring}>
      <input aria-label="The new player's name" placeholder="player" maxlength="40" value=${name} onInput=${(/** @type {Edit} */ e) => setName(e.currentTarget.value)} />
      <button class="primary">Place</button>
    </form>`}
    ${players.length > 0 && html`<h3>${store.status.recording ? 'Look over the shoulder of' : 'Take over'}</h3><div class="row play-wrap">
      ${players.map((player) => html`<button key=${player.id} aria-pressed=${player.id === store.player?.id} onClick=${() => (close(), playAs(player))}>${player.name}</button>`)}
    </div>`}
  </div>`;
}

/** Returns a name that no scenario has, after the one that runs. */
function freeName() {
  const stem = store.status.name.replace(/_\d+$/, '').replace(/[^\p{L}\p{M}\p{N} -]+/gu, '_').replace(/^[_ -]+/, '').slice(0, 50) || 'Played';
  const taken = new Set(store.status.scenarios.map((name) => name.toLowerCase()));
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}_${number}`;
  return name;
}

/** @param {{close: () => void}} props */
export function Saving({ close }) {
  const { writable } = store.status;
  const [name, setName] = useState(freeName);
  const [problem, setProblem] = useState('');
  /** @param {boolean} download */
  const write = (download) => (/** @type {Event} */ event) => {
    event.preventDefault();
    save(name, download).then(close, (/** @type {Error} */ error) => setProblem(error.message));
  };
  return html`<form class="play-saving" onSubmit=${write(!writable)}>
    <p class="faint">A file that does all that has happened up to now, with the same events. ${writable ? "It goes in the pack's Scenarios folder." : 'This pack cannot be written to, so it is a download.'}</p>
    <div class="row">
      <input aria-label="The scenario's name" placeholder="A name" aria-invalid=${Boolean(problem)} value=${name} onInput=${(/** @type {Edit} */ e) => (setName(e.currentTarget.value), setProblem(''))} />
      <button class="primary">${writable ? 'Save' : 'Download'}</button>
      ${writable && html`<button type="button" onClick=${write(true)}>Download</button>`}
    </div>
    ${problem && html`<p class="play-problem" role="alert">${problem}</p>`}
  </form>`;
}
