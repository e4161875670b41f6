// The faults of the packs, as `throng check` has them.
import { update, useCall, useStore } from '../store.js';
import { html, useMemo, useState } from '../ui.js';
import { matches, number, plural } from './words.js';

/**
 * See package problems.
 * @typedef {{message: string, path?: string, line?: number, column?: number, excerpt?: string[]}} Place
 * @typedef {Place & {severity: string, code: string, hint?: string, notes?: Place[]}} Problem
 * @typedef {{path: string, base?: boolean, problems: Problem[]}} File
 * @typedef {import('./words.js').Typed} Typed
 */

/** How many are added at a time, so that thousands take no longer than a few. */
const batch = 100;

/** @type {(path: string, place: Place) => string} */
const where = (path, { line, column }) => (line ? `${path}:${line}:${column}` : path);

/** @param {{problem: Problem, short: (path: string) => string}} props */
function Fault({ problem: p, short }) {
  return html`<li class="problem ${p.severity}">
    <p><span class="badge ${p.severity === 'error' ? 'bad' : 'warn'}">${p.severity}</span> ${p.message} <code class="faint">${p.code}</code></p>
    ${p.excerpt && html`<pre><span class="faint">${p.line}:${p.column}</span>${p.excerpt[0].trimStart()}<mark>${p.excerpt[1]}</mark>${p.excerpt[2]}</pre>`}
    ${p.hint && html`<p class="problem-hint">${p.hint}</p>`}
    ${p.notes?.map((note) => html`<p class="faint">${note.message} <code>${where(short(note.path ?? ''), note)}</code></p>`)}
  </li>`;
}

export function Problems() {
  const subject = useStore((s) => s.subject);
  const { result, error } = useCall('problems', {}, [useStore((s) => s.status.revision)]);
  const [filter, setFilter] = useState({ search: '', severity: '', code: '', most: batch });
  const { search, severity, code, most } = filter;
  const all = /** @type {File[]} */ (result?.files ?? []);
  const every = useMemo(() => all.flatMap((file) => file.problems), [result]);
  const files = useMemo(() => all.map((file) => ({
    ...file,
    problems: file.problems.filter((p) => (!severity || p.severity === severity) && (!code || p.code === code) && matches(search, [file.path, p.message, p.code, p.hint])),
  })).filter((file) => file.problems.length > 0), [result, search, severity, code]);
  if (!result) return html`<p class="empty">${error}</p>`;

  const checked = result.checked.filter((/** @type {{count: number}} */ c, /** @type {number} */ i) => c.count || i === 0)
    .map((/** @type {{count: number, noun: string}} */ c) => plural(c.count, c.noun));
  const packless = result.packs.length === 0;
  const summary = packless ? 'No pack is open, and of a base only what a pack uses is checked.' : `Checked ${checked[0]}${checked.length > 1 ? `: ${checked.slice(1).join(', ')}` : ''}.`;
  if (all.length === 0 && packless) {
    return html`<div class="empty problems-unchecked" role="status">
      <h2>Nothing is checked</h2><p>${summary}</p><p>To see all of its problems, open it with <code>--pack</code> in place of <code>--base</code>.</p>
    </div>`;
  }
  if (all.length === 0) {
    return html`<div class="empty problems-clean" role="status">
      <svg viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="9" /><path d="M6 10.5l3 3 5-6" /></svg>
      <h2>No problems</h2><p>${summary}</p><p>The packs are checked again whenever a file is saved.</p>
    </div>`;
  }
  /** @param {string} path */
  const short = (path) => (result.packs.length === 1 && path.startsWith(result.packs[0]) ? path.slice(result.packs[0].length).match(/^[\\/](.+)/)?.[1] ?? path : path);
  /** @type {(key: string) => (e: Typed) => void} */
  const set = (key) => (e) => setFilter({ ...filter, [key]: e.currentTarget.value, most: batch });
  const count = (/** @type {File[]} */ list) => list.reduce((sum, file) => sum + file.problems.length, 0);
  const picked = files.filter((file) => subject && (file.path === subject || short(file.path) === subject));
  const shown = picked.length ? picked : files;
  const errors = every.filter((p) => p.severity === 'error').length;
  let room = most;
  return html`<div class="beast-tab">
    <div class="bar">
      <div class="row beast-tools">
        <input type="search" aria-label="Search the problems" placeholder="File, message or code" value=${search} onInput=${set('search')} />
        <select aria-label="Severity" value=${severity} onChange=${set('severity')}>
          <option value="">Errors and warnings</option><option value="error">Errors</option><option value="warning">Warnings</option>
        </select>
        <select aria-label="Code" value=${code} onChange=${set('code')}>
          <option value="">Any code</option>${[...new Set([code, ...every.map((p) => p.code)])].filter(Boolean).sort().map((each) => html`<option>${each}</option>`)}
        </select>
      </div>
      <span role="status">${plural(errors, 'error')}, ${plural(every.length - errors, 'warning')}. <span class="faint">${summary}</span></span>
    </div>
    <div class="problems">
      <nav aria-label="Files">
        <button aria-current=${shown === files} onClick=${() => update({ subject: '' })}><span>All files</span><span class="badge">${number(count(files))}</span></button>
        ${files.filter((file) => file.path).slice(0, 3 * most).map(({ path, problems }) => html`<button title=${path} aria-current=${picked[0]?.path === path} onClick=${() => update({ subject: path })}>
          <span>${path.split(/[\\/]/).pop()}</span><span class="badge ${problems.some((p) => p.severity === 'error') ? 'bad' : 'warn'}">${number(problems.length)}</span>
        </button>`)}
      </nav>
      <div class="beast-scroll beast-stack">
        ${shown.map((file) => {
          const some = file.problems.slice(0, room);
          room -= some.length;
          return some.length > 0 && html`<section class="beast-panel" key=${file.path}>
            <h2><code title=${file.path}>${short(file.path) || 'The packs as a whole'}</code> ${file.base && html`<span class="badge">in a base</span>`}</h2>
            <ul>${some.map((problem) => html`<${Fault} problem=${problem} short=${short} />`)}</ul>
          </section>`;
        })}
        ${count(shown) > most && html`<p class="empty"><button onClick=${() => setFilter({ ...filter, most: most + batch })}>Show more of the other ${number(count(shown) - most)}</button></p>`}
        ${shown.length === 0 && html`<p class="empty">No problem fits.</p>`}
      </div>
    </div>
  </div>`;
}
