// Everything that can be put in the world, with a search.
import { act } from '../store.js';
import { html, useEffect, useKept, useMemo, useRef, useState } from '../ui.js';
import { spawnTool } from './actions.js';
import { usePalette } from './card.js';

/**
 * @typedef {import('./actions.js').Thing} Thing
 * @typedef {import('./card.js').Edit} Edit
 */

const sorts = { '': 'All', role: 'Roles', monster: 'Monsters', townsperson: 'Townsfolk', item: 'Items', area: 'Areas' };
const mostRows = 100;

/**
 * Returns those that have every word. Whole names come first, and then those that begin so.
 * @param {Thing[]} things
 * @param {string} query
 * @param {string} sort
 */
function search(things, query, sort) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[_\s]+/g, ' ').trim();
  const wanted = plain(query);
  const rank = (/** @type {Thing} */ { id }) => (plain(id) === wanted ? 0 : plain(id).startsWith(wanted) ? 1 : 2);
  const found = things
    .filter((thing) => (!sort || thing.sort === sort) && wanted.split(' ').every((word) => plain(`${thing.id} ${thing.note ?? ''}`).includes(word)))
    .sort((a, b) => rank(a) - rank(b));
  const isNew = sort === 'item' && wanted && !(found[0] && rank(found[0]) === 0);
  return isNew ? [...found, { sort, id: query.trim(), note: 'not in the packs' }] : found;
}

/** @param {{close: () => void}} props */
export function SpawnPalette({ close }) {
  const { result: palette, error } = usePalette();
  const [asked, setAsked] = useKept('spawn', { query: '', sort: '', count: 1, flock: '', elite: false }); // one spawn is seldom the last
  const [index, setIndex] = useState(0);
  /** @param {Partial<typeof asked>} change */
  const ask = (change) => {
    setAsked({ ...asked, ...change });
    if ('query' in change || 'sort' in change) setIndex(0);
  };
  const found = useMemo(() => search(palette?.things ?? [], asked.query, asked.sort), [palette, asked.query, asked.sort]);
  const rows = found.slice(0, mostRows);
  const chosen = /** @type {Thing | undefined} */ (rows[index]);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => list.current?.children[index]?.scrollIntoView({ block: 'nearest' }), [index, found]);
  const counts = chosen && chosen.sort !== 'item' && chosen.sort !== 'area';
  /** @param {Event} event */
  const place = (event) => {
    event.preventDefault();
    if (!chosen) return;
    close();
    if (chosen.sort === 'area') void act('start', { map: chosen.map, area: chosen.id });
    else spawnTool(chosen.sort, chosen.id, { count: counts ? asked.count : 1, flock: chosen.sort === 'role' ? asked.flock : '', elite: chosen.elite && asked.elite });
  };
  /** @param {KeyboardEvent} event */
  const move = (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // An area ends the world that runs, which takes its own button.
    if (by || event.key === 'Enter' && chosen?.sort === 'area') event.preventDefault();
    if (by) setIndex(Math.max(0, Math.min(rows.length - 1, index + by)));
  };
  return html`<form class="play-palette" onSubmit=${place}>
    <input type="search" role="combobox" aria-label="Search what to spawn" aria-controls="play-things" aria-expanded="true" aria-activedescendant=${chosen && `play-thing-${index}`}
      placeholder="Search roles, monsters, townsfolk and items" value=${asked.query} onInput=${(/** @type {Edit} */ e) => ask({ query: e.currentTarget.value })} onKeyDown=${move} />
    <div class="row">
      ${Object.entries(sorts).map(([sort, title]) => html`<button type="button" class="small" aria-pressed=${sort === asked.sort} onClick=${() => ask({ sort })}>${title}</button>`)}
    </div>
    <ul id="play-things" role="listbox" aria-label="What to spawn" ref=${list}>
      ${rows.map((thing, i) => html`<li id="play-thing-${i}" role="option" aria-selected=${i === index} onClick=${() => setIndex(i)} onDblClick=${thing.sort === 'area' ? undefined : place}>
        <b>${thing.id}</b><span class="faint">${thing.note}</span>${thing.base && html`<span class="badge">base</span>`}<span class="badge play-sort-${thing.sort}">${thing.sort}</span>
      </li>`)}
      ${found.length > rows.length && html`<li class="empty">and ${found.length - rows.length} more: search to find them</li>`}
      ${found.length === 0 && html`<li class="empty">${error ?? (palette ? 'The packs have nothing like that.' : 'Reading the packs…')}</li>`}
    </ul>
    <div class="row">
      ${counts && html`<label class="row">Count <input type="number" id="play-count" required min="1" max="10000" defaultValue=${asked.count}
        onInput=${(/** @type {Edit} */ e) => ask({ count: e.currentTarget.valueAsNumber || 1 })} /></label>`}
      ${chosen?.sort === 'role' && html`<label class="row">Flock <select id="play-flock" value=${asked.flock} onChange=${(/** @type {Edit} */ e) => ask({ flock: e.currentTarget.value })}>
        <option value="">none</option>${palette?.flocks.map((flock) => html`<option>${flock}</option>`)}
      </select></label>`}
      ${chosen?.elite && html`<label class="row"><input type="checkbox" id="play-elite" checked=${asked.elite} onChange=${(/** @type {Edit} */ e) => ask({ elite: e.currentTarget.checked })} /> Elite</label>`}
      ${chosen?.sort === 'area' && html`<span class="faint">An area opens at the start. This ends the world that runs.</span>`}
      <button class="primary play-last" disabled=${!chosen}>${chosen?.sort === 'area' ? 'Start anew' : 'Place'}</button>
    </div>
  </form>`;
}
