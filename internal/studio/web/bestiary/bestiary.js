// The bestiary's tab: every monster's card, one monster's page, or the gates.
import { update, useCall, useStore } from '../store.js';
import { html, useKept, useState } from '../ui.js';
import { MonsterCard } from './card.js';
import { Gates } from './gates.js';
import { MonsterPage } from './monster.js';
import { matches, plural, spaced } from './words.js';

/** @typedef {import('./card.js').Card} Card */
/** @typedef {import('./words.js').Typed} Typed */

/** @type {Record<string, (a: Card, b: Card) => number>} */
const orders = { level: (a, b) => a.level - b.level, name: (a, b) => a.name.localeCompare(b.name), HP: (a, b) => b.hp - a.hp, speed: (a, b) => b.speed - a.speed };

/** @type {Record<string, (card: Card) => string[]>} */
const filters = { nature: (c) => [c.nature], size: (c) => [c.size], family: (c) => [c.family], area: (c) => c.homes.filter((h) => h.kind === 'area').map((h) => h.id) };

/** How many cards are added at a time. */
const batch = 200;

export function Bestiary() {
  const subject = useStore((s) => s.subject);
  const { result, error } = useCall('bestiary', {}, [useStore((s) => s.status.revision)]);
  const [choice, setChoice] = useKept('bestiary', /** @type {Record<string, string>} */ ({ view: 'Monsters', search: '', order: 'level' }));
  const [most, setMost] = useState(batch);
  if (!result) return html`<p class="empty">${error}</p>`;
  /** @param {Record<string, string>} change */
  const choose = (change) => setChoice({ ...choice, ...change });
  const all = /** @type {Card[]} */ (result.cards);
  const shown = all.filter((c) => Object.entries(filters).every(([key, of]) => !choice[key] || of(c).includes(choice[key])) &&
    matches(choice.search, [c.id, c.name, ...c.abilities.map((a) => a.name), ...c.drops.flatMap((d) => [d.item, spaced(d.item)])])).sort(orders[choice.order]);
  if (subject) return html`<${MonsterPage} id=${subject} among=${shown.filter((c) => !c.broken)} usualRtt=${result.rttMs} />`;

  const cards = choice.view === 'Monsters';
  return html`<div class="beast-tab">
    <div class="bar">
      <div class="row beast-tools">
        <nav class="tabs">${['Monsters', 'Gates'].map((view) => html`<button aria-current=${view === choice.view} onClick=${() => choose({ view })}>${view}</button>`)}</nav>
        ${cards && html`<input type="search" aria-label="Search the bestiary" placeholder="Name, ability or drop" value=${choice.search}
          onInput=${(/** @type {Typed} */ e) => choose({ search: e.currentTarget.value })} />
        ${Object.entries(filters).map(([key, of]) => html`<select aria-label=${`Filter by ${key}`} value=${choice[key] ?? ''} onChange=${(/** @type {Typed} */ e) => choose({ [key]: e.currentTarget.value })}>
          <option value="">Any ${key}</option>
          ${[...new Set([...all.flatMap(of), choice[key]])].filter(Boolean).sort().map((value) => html`<option value=${value}>${spaced(value)}</option>`)}
        </select>`)}
        <select aria-label="Order" value=${choice.order} onChange=${(/** @type {Typed} */ e) => choose({ order: e.currentTarget.value })}>
          ${Object.keys(orders).map((order) => html`<option value=${order}>By ${order}</option>`)}
        </select>`}
      </div>
      <span class="row">
        ${result.partial && html`<button class="link" onClick=${() => update({ tab: 'problems', subject: '' })}>An error may hide some: see Problems</button>`}
        ${cards && html`<span class="faint" role="status">${shown.length < all.length && `${shown.length} of `}${plural(all.length, 'monster')}</span>`}
      </span>
    </div>
    <div class="beast-scroll">${!cards ? html`<${Gates} />` : html`
      <div class="beast-cards">${shown.slice(0, most).map((card) => html`<${MonsterCard} key=${card.id} card=${card} />`)}</div>
      ${shown.length > most && html`<p class="empty"><button onClick=${() => setMost(most + batch)}>Show more</button></p>`}
      ${shown.length === 0 && html`<p class="empty">${all.length ? 'No monster fits.' : 'The packs have no monsters. They are written in Monsters/bestiary.json.'}</p>`}`}
    </div>
  </div>`;
}
