// The frame of the page: its tabs, and which world runs.
import { backend } from './backend.js';
import { Bestiary } from './bestiary/bestiary.js';
import { Problems } from './bestiary/problems.js';
import { Inspector } from './inspector/inspector.js';
import { Cast } from './map/cast.js';
import { WorldMap } from './map/map.js';
import { PlayLayer, PlayTools } from './play/play.js';
import { Schedules } from './schedules/schedules.js';
import { act, store, takeStatus, update, useStore } from './store.js';
import { Timeline } from './timeline/timeline.js';
import { Toasts, Transport } from './transport.js';
import { html, IconButton, render, useState } from './ui.js';

function World() {
  return html`<div class="world">
    <div class="bar"><${Transport} /><${PlayTools} /></div>
    <aside class="cast-pane"><${Cast} /></aside>
    <div class="map-pane"><${WorldMap} /><${PlayLayer} /></div>
    <aside class="inspector-pane"><${Inspector} /></aside>
    <div class="timeline-pane"><${Timeline} /></div>
  </div>`;
}

/** @type {Record<string, [string, () => unknown]>} */
const tabs = { world: ['World', World], schedules: ['Schedules', Schedules], bestiary: ['Bestiary', Bestiary], problems: ['Problems', Problems] };

function Scenarios() {
  useStore((s) => `${s.status.session} ${s.status.revision}`);
  const { name, recording, scenarios, maps } = store.status;
  const [map, setMap] = useState('');
  const current = recording ? '' : JSON.stringify(name ? { scenario: name } : { map });
  /** @param {string} choice */
  const start = async (choice) => {
    if (await act('start', JSON.parse(choice))) setMap(JSON.parse(choice).map ?? '');
    update({ tab: 'world' });
  };
  return html`<div class="row">
    <select aria-label="Scenario" value=${current} onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ e) => start(e.currentTarget.value)}>
      ${recording && html`<option value="" disabled>${name}</option>`}
      <optgroup label="Scenarios">${scenarios.map((scenario) => html`<option value=${JSON.stringify({ scenario })}>${scenario}</option>`)}</optgroup>
      <optgroup label="An empty world">
        ${['', ...maps].map((id) => html`<option value=${JSON.stringify({ map: id })}>${id ? `Empty, on ${id}` : 'Empty, on flat ground'}</option>`)}
      </optgroup>
    </select>
    <${IconButton} icon="restart" label="Start again" disabled=${recording} onClick=${() => start(current)} />
  </div>`;
}

function Studio() {
  const tab = useStore((s) => (s.tab in tabs ? s.tab : 'world'));
  const connected = useStore((s) => s.connected);
  const errors = useStore((s) => s.status.errors);
  const problems = useStore((s) => s.status.errors + s.status.warnings);
  return html`<header class="bar top">
      <h1><img src="icon.svg" alt="" />Throng <span class="faint">${store.status.pack}</span></h1>
      <nav class="tabs">
        ${Object.entries(tabs).map(([id, [title]]) => html`<button id="tab-${id}" aria-current=${id === tab} onClick=${() => update({ tab: id, subject: '' })}>
          ${title} ${id === 'problems' && problems > 0 && html`<span class=${errors ? 'badge bad' : 'badge warn'}>${problems}</span>`}
        </button>`)}
      </nav>
      ${!connected && html`<span class="badge bad">The studio has closed</span>`}
      <${Scenarios} />
    </header>
    <main><${tabs[tab][1]} /></main>
    <${Toasts} />`;
}

backend.stream('status', (status) => {
  const first = !store.status;
  takeStatus(status);
  document.title = `${status.pack} · Throng studio`;
  if (first) render(html`<${Studio} />`, document.body);
}, () => update({ connected: false }));
