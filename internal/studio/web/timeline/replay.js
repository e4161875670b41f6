// The page that `throng replay --html` writes.
import { backend } from '../backend.js';
import { Cast } from '../map/cast.js';
import { WorldMap } from '../map/map.js';
import { takeStatus, useStore } from '../store.js';
import { Toasts, Transport } from '../transport.js';
import { html, render, runText } from '../ui.js';
import { countBy, eventsOf, frameAt, projector, unpack } from './offline.js';
import { Timeline } from './timeline.js';

/** @typedef {import('./offline.js').Reel} Reel */

/** @param {{facts: [string, unknown][]}} props those without a value are left out */
const Facts = ({ facts }) => html`<dl>${facts.map(([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;

/** @param {{reel: Reel}} props */
function Chosen({ reel }) {
  const selected = useStore((s) => s.selected);
  const tick = useStore((s) => (s.selected ? s.status.tick : 0));
  if (!selected) return html`<p class="empty">Select someone on the map, in the list or in the timeline.</p>`;
  const frame = frameAt(reel, tick);
  const i = frame.find(selected.id);
  const stretches = reel.view.lanes.find((lane) => lane.id === selected.id)?.stretches ?? [];
  const now = stretches[countBy(stretches, tick) - 1];
  const outlook = frame.head.outlooks.find((o) => o.who === selected.id);
  const target = frame.find(outlook?.target);
  const lately = eventsOf(reel, { tick, count: 8, selected: selected.id }).filter((e) => e.tick <= tick).reverse();
  return html`<section class="tl-chosen">
    <h2>${selected.name}</h2>
    ${i < 0 ? html`<p class="faint">Not in the world at this moment.</p>` : html`<${Facts} facts=${[
      ['Is', `${frame.look(i).title ?? frame.look(i).species}, a ${frame.look(i).kind}`],
      ['Doing', now && [now.main ?? now.manner, now.sub].filter(Boolean).join(' · ')],
      ['Since', now?.main && runText(now.tick / reel.rate)],
      ['Health', `${Math.round(100 * frame.health(i))}%`],
      ['At', `x ${frame.x(i).toFixed(1)}, z ${frame.z(i).toFixed(1)}`],
      ['Target', target >= 0 && frame.name(target)],
      ['Bound for', outlook?.destination],
    ]} />`}
    ${lately.length > 0 && html`<h3>Lately</h3><${Facts} facts=${lately.map((e) => [runText(e.tick / reel.rate), e.who === selected.id ? e.text : `${e.name} ${e.text}`])} />`}
  </section>`;
}

/** @param {{reel: Reel}} props */
function Replay({ reel }) {
  return html`<main><div class="world tl-replay">
      <div class="bar">
        <${Transport} />
        <div class="row"><h1>${reel.name}</h1><span class="faint" id="origin">${reel.pack}, seed ${reel.seed}, Throng ${reel.version}</span></div>
      </div>
      <aside class="cast-pane"><${Cast} /></aside>
      <div class="map-pane"><${WorldMap} /></div>
      <aside class="inspector-pane">${reel.notes.map((note) => html`<p class="tl-doubts">${note}</p>`)}<${Chosen} reel=${reel} /></aside>
      <div class="timeline-pane"><${Timeline} files=${false} /></div>
    </div></main>
    <${Toasts} />`;
}

const reel = await unpack(document.getElementById('reel')?.textContent ?? '').catch(() => null);
document.body.replaceChildren();
if (reel) {
  Object.assign(backend, projector(reel));
  backend.stream('status', takeStatus);
  takeStatus(await backend.call('seek', { tick: 0 }));
}
render(reel ? html`<${Replay} reel=${reel} />` : html`<p class="empty">This file is cut short or damaged, or the browser is too old to unpack it.</p>`, document.body);
