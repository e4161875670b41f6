// What it keeps in mind, and the values of its files.
import { html, useKept, useMemo, useState } from '../ui.js';
import { fileOf, howSet, Sourced, Who } from './parts.js';
import { everyStep } from './tree.js';

/** @import { Design, Row, Subject } from './types.js' */

/** @param {Subject} props */
export function Memory({ card, ask }) {
  const facts = card.facts ?? [];
  return [...new Set(facts.map((fact) => fact.group))].map((group) => html`<section key=${group} class="insp-facts" aria-label=${group}>
    <header><h3>${group}</h3></header>
    ${facts.filter((fact) => fact.group === group).map(({ name, value, set, part = 0, who, goal }) => html`<div class="insp-fact ${set ? 'set' : ''}" style=${{ '--part': Math.min(1, part) }}>
      <span class="insp-grow">${name || (who && html`<${Who} who=${who} />`)}</span>
      ${goal && html`<button class="link insp-ask" onClick=${() => ask(goal)}>why not?</button>`}
      <span class="insp-amount">${name && who && html`<${Who} who=${who} />${value && ', '}`}${value}</span>
    </div>`)}
  </section>`);
}

/**
 * Returns the rows of `throng show`, and then the values of each sensor, action and motion, each with the words that find it.
 * @param {Design} design
 */
function index({ values, mind }) {
  const inside = everyStep(mind?.steps).flatMap((step) => (step.values ?? []).map((v) => ({ depth: 1, name: `${step.name}: ${v.name}`, value: v.value, note: howSet(v), source: v.source })));
  const once = [...new Map(inside.map((row) => [JSON.stringify(row), row])).values()];
  /** @type {Row[]} */
  const above = [];
  return [...values, { depth: 0, name: 'In its instructions', value: '' }, ...once].map((/** @type {Row} */ row, key) => {
    above.splice(row.depth, Infinity, row);
    const words = [...above.flatMap((r) => [r.name, r.value]), row.note, row.source && `${fileOf(row.source)}:${row.source.line}`].join(' ').toLowerCase();
    return { ...row, key, words, group: above[0].name, owner: row.depth > 1 ? above[row.depth - 1].value : '' };
  }).filter((row) => row.depth > 0);
}

/** @param {{design: Design}} props */
export function AllValues({ design }) {
  const page = 200;
  const [query, setQuery] = useKept('values search', '');
  const [most, setMost] = useState(page);
  const rows = useMemo(() => index(design), [design]);
  // The same nodes are given back while nothing here changes, so a world that plays does not draw them again.
  return useMemo(() => {
    const wanted = query.toLowerCase().split(/\s+/).filter(Boolean);
    const found = rows.filter((row) => wanted.every((word) => row.words.includes(word)));
    return html`<div class="insp-search">
        <input type="search" aria-label="Search the values" placeholder="Search ${rows.length} values by name, value or file" value=${query}
          onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setQuery(event.currentTarget.value)} />
      </div>
      <section class="insp-values">
        ${found.slice(0, most).map((row, i) => html`<div key=${row.key}>
          ${row.group !== found[i - 1]?.group && html`<header><h3>${row.group}</h3></header>`}
          <div class="insp-setting" style=${{ '--depth': query ? 0 : row.depth - 1 }}>
            <${Sourced} source=${row.source}>
              <span class="insp-grow"><span class="faint">${query && row.owner && `${row.owner}: `}${row.name}</span> <b>${row.value}</b> <i class="faint">${row.note}</i></span>
              ${!row.source && html`<span class="insp-source">default</span>`}
            <//>
          </div>
        </div>`)}
      </section>
      ${found.length > most && html`<p class="empty"><button class="small" onClick=${() => setMost(most + 2 * page)}>Show more of the other ${found.length - most}</button></p>`}
      ${found.length === 0 && html`<p class="empty">No value matches.</p>`}`;
  }, [rows, query, most]);
}
