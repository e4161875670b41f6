// The production gates: the whole table, and one row with its checks.
import { update, useCall, useStore } from '../store.js';
import { html, useState } from '../ui.js';

/**
 * See package gates.
 * @typedef {{stage: string, title: string, status: string, reason?: string, checks: {status: string, text: string}[]}} Cell
 * @typedef {{id: string, stages: Cell[]}} Row
 */

/** @type {Record<string, [string, string]>} */
const statuses = { passed: ['passed', 'good'], 'awaiting-sign-off': ['to sign', 'warn'], missing: ['missing', ''], failed: ['failed', 'bad'] };

/** @param {{status: string, count?: number}} props */
const Status = ({ status, count }) => html`<span class="badge ${statuses[status][1]}">${count} ${statuses[status][0]}</span>`;

/** @param {{cell: Cell}} props */
const Checks = ({ cell }) => html`<ul class="beast-checks">${cell.checks.map((c) => html`<li><${Status} status=${c.status} /><span>${c.text}</span></li>`)}</ul>`;

/** @param {string} id '' for everyone */
const useGates = (id) => useCall('gates', { id }, [useStore((s) => s.status.revision)]);

/** @param {{id: string}} props */
export function GatesOf({ id }) {
  const { result, error } = useGates(id);
  const row = /** @type {Row | undefined} */ (result?.monsters[0]);
  if (!row) return html`<p class="faint beast-text">${error ?? 'Running its tests…'}</p>`;
  return row.stages.map((cell) => html`<details class="beast-stage">
    <summary><b>${cell.title}</b><${Status} status=${cell.status} /><span class="faint">${cell.reason}</span></summary>
    <${Checks} cell=${cell} />
  </details>`);
}

export function Gates() {
  const { result, error } = useGates('');
  const [picked, pick] = useState({ id: '', stage: '' });
  if (!result) return html`<p class="empty beast-text" role="status">${error ?? 'Running every monster’s and townsperson’s tests…'}</p>`;
  /** @type {Row[]} */
  const rows = [...result.monsters, ...result.townsfolk];
  const open = rows.find((row) => row.id === picked.id)?.stages.find((cell) => cell.stage === picked.stage);
  /**
   * @param {string} title
   * @param {Row[]} list
   */
  const table = (title, list) => list.length > 0 && html`<table class="beast-table beast-gates">
    <thead><tr><th>${title}</th>${list[0].stages.map((cell) => html`<th>${cell.title}</th>`)}</tr></thead>
    <tbody>${list.map(({ id, stages }) => html`<tr>
      <th>${list === result.monsters ? html`<button class="link" onClick=${() => update({ subject: id })}>${id}</button>` : id}</th>
      ${stages.map((cell) => html`<td><button class="link" title=${cell.reason} aria-current=${cell === open} aria-label=${`${id}, ${cell.title}: ${cell.status}`}
        onFocus=${() => pick({ id, stage: cell.stage })} onClick=${() => pick({ id, stage: cell.stage })}><${Status} status=${cell.status} /></button></td>`)}
    </tr>`)}</tbody>
  </table>`;
  const { passed, awaitingSignOff, missing, failed } = result.totals;
  return html`<div class="beast-columns">
    <div class="beast-stack">
      ${result.faults && html`<button class="link" onClick=${() => update({ tab: 'problems', subject: '' })}>The packs’ errors may hide rows: see Problems</button>`}
      ${table('Monster', result.monsters)}${table('Townsperson', result.townsfolk)}
    </div>
    <aside class="beast-panel beast-reason" aria-live="polite">
      <h2>${result.ready ? 'Ready to ship' : 'Not ready to ship'}</h2>
      <p class="row">${Object.entries({ passed, 'awaiting-sign-off': awaitingSignOff, missing, failed }).map(([status, count]) => html`<${Status} status=${status} count=${count} />`)}</p>
      ${open ? html`<h3>${picked.id} · ${open.title}</h3><${Checks} cell=${open} />` : html`<p class="faint">Choose a cell to see its checks.</p>`}
    </aside>
  </div>`;
}
