// Pause, step and speed.
import { steer, store, useStore } from './store.js';
import { clockText, html, IconButton, isTyping, runText, useKeys } from './ui.js';

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64];

const toggle = () => steer('pace', { playing: !store.status.playing, speed: store.status.speed });

async function stepBack() {
  await steer('pace', { playing: false, speed: store.status.speed });
  await steer('seek', { tick: store.status.tick - 1 });
}

/** @type {Record<string, () => unknown>} */
const keys = { ' ': toggle, '.': () => steer('step'), ',': stepBack };

export function Transport() {
  const status = useStore((s) => s.status);
  useKeys((event) => {
    const onButton = event.key === ' ' && event.target instanceof Element && event.target.matches('button, summary, input');
    if (isTyping(event) || onButton || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const setSpeed = ({ currentTarget }) => steer('pace', { playing: status.playing, speed: Number(currentTarget.value) });
  return html`<div class="row transport">
    <${IconButton} icon="back" label="Back one tick (,)" onClick=${stepBack} disabled=${status.tick <= status.first} />
    <${IconButton} icon=${status.playing ? 'pause' : 'play'} label=${status.playing ? 'Pause (Space)' : 'Play (Space)'} onClick=${toggle} />
    <${IconButton} icon="step" label="On one tick (.)" onClick=${keys['.']} />
    <select aria-label="Speed" value=${status.speed} onChange=${setSpeed}>
      ${speeds.map((speed) => html`<option value=${speed}>${speed}×</option>`)}
    </select>
    <span class="numbers" id="run-time" title="Tick ${status.tick}">${runText(status.tick / status.rate)}</span>
    ${!status.recording && (status.live
      ? html`<span class="badge good">Live</span>`
      : html`<button class="small" id="to-live" onClick=${() => steer('seek', { tick: status.last + 1e6 })}>Back to live</button>`)}
    <span class="faint numbers" id="game-time">${status.date}, ${clockText(status.hour)}, ${status.weather}</span>
  </div>`;
}

/** Shows what the page has to tell. */
export function Toasts() {
  const toasts = useStore((s) => s.toasts);
  return html`<div class="toasts" role="status">${toasts.map(({ text, bad }) => html`<p class=${bad ? 'toast bad' : 'toast'} key=${text}>${text}</p>`)}</div>`;
}
