// The schedule editor: who there is, one NPC's day, and what is not saved yet.
import { store, useCall, useStore } from '../store.js';
import { html, useEffect, useKept, useKeys } from '../ui.js';
import { BlockForm, Faults, Rules, Unsaved } from './details.js';
import { asking, carry, desk, discard, redo, save, set, undo, unsaved, useDesk } from './desk.js';
import { bare, fileName, percent, where } from './model.js';
import { Occasion } from './occasion.js';
import { Places } from './places.js';
import { Track } from './track.js';

/** @import { Day, Typed } from './model.js' */
/** @typedef {{schedule: string, npc: string, file: string, base: boolean, parts: {minutes: number, type: string}[] | null}} Row */

const mostRows = 300;

/** @param {string} schedule */
const choose = (schedule) => set({ on: { ...desk.on, schedule }, block: '', rule: '', said: { tone: '', text: '', faults: [] } });

/** @param {{rows: Row[]}} props */
function Folk({ rows }) {
  const [filter, setFilter] = useKept('townsfolk search', '');
  const found = rows.filter((row) => `${row.npc} ${row.schedule}`.toLowerCase().includes(filter.trim().toLowerCase()));
  const first = Math.max(0, found.findIndex((row) => row.schedule === desk.on.schedule) - mostRows + 20);
  const shown = found.slice(first, first + mostRows);
  const stop = shown.find((row) => row.schedule === desk.on.schedule) ?? shown[0];
  useEffect(() => document.querySelector('.sch-folk [aria-current=true]')?.scrollIntoView({ block: 'nearest' }), [desk.on.schedule]);
  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  const step = (event) => {
    const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
    if (!(next instanceof HTMLButtonElement)) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
  return html`<nav class="sch-folk" aria-label="Townsfolk">
    <input type="search" aria-label="Find townsfolk" placeholder="Find among ${rows.length}" value=${filter} onInput=${(/** @type {Typed} */ e) => setFilter(e.currentTarget.value)} />
    <div onKeyDown=${step}>
      ${shown.map((row) => html`<button key=${row.schedule} title=${row.schedule} data-schedule=${row.schedule} tabindex=${row === stop ? 0 : -1}
          aria-current=${row.schedule === desk.on.schedule} onClick=${() => choose(row.schedule)}>
        <span class="row"><span class="sch-cut">${bare(row.npc) || row.schedule}</span>
          ${row.base && html`<span class="badge">base</span>`}
          ${!row.parts && html`<span class="badge bad">errors</span>`}
          ${unsaved().some((v) => v.file === row.file) && html`<span class="badge warn">unsaved</span>`}</span>
        <span class="sch-small" aria-hidden="true">${row.parts?.map((part) => html`<i data-type=${part.type} style=${{ width: percent(part.minutes) }} />`)}</span>
      </button>`)}
      ${found.length > shown.length && html`<p class="empty">${found.length - shown.length} more: type a name to find them.</p>`}
    </div>
  </nav>`;
}

/** @param {{stale: string[]}} props */
const Stale = ({ stale }) => html`<div class="sch-stale" role="alert">
  <p><b>${stale.map(fileName).join(', ')} changed on disk</b> after you began to edit. It will not be overwritten, and you still see the old one with your edits.</p>
  <button onClick=${carry}>Put my edits on the new file</button>
  <button onClick=${() => discard(stale)}>Take the new file, without my edits</button>
</div>`;

/** @param {{day: Day}} props */
function Sheet({ day }) {
  const { sheet, words } = day;
  const block = day.blocks.find((b) => b.id === desk.block) ?? day.blocks.find((b) => b.id === sheet.current.block) ?? day.blocks[0];
  return html`<${Track} day=${day} chosen=${block} />
    <dl class="sch-now">
      <div><dt>Now, ${sheet.time.clock}</dt><dd id="sch-current">${words.current}</dd></div>
      <div><dt>Next${sheet.next && `, ${sheet.next.time.clock}`}</dt><dd id="sch-next">${words.next}</dd></div>
      <div><dt>Planned path</dt><dd id="sch-path">${words.path}</dd></div>
    </dl>
    <div class="sch-below">
      <div class="sch-column"><${BlockForm} day=${day} block=${block} /></div>
      <${Places} key=${sheet.ground.map} day=${day} block=${block} />
      <div class="sch-column"><${Unsaved} /><${Faults} faults=${day.faults} /><${Rules} day=${day} /></div>
    </div>`;
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const key = event.key.toLowerCase();
  const field = event.target instanceof HTMLInputElement ? event.target : null;
  const work = { s: save, z: event.shiftKey ? redo : undo, y: redo }[key];
  // A field that is being typed in has its own undo.
  const typing = field && (field.type === 'search' || field.dataset.value !== undefined && field.dataset.value !== field.value);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !work || typing && key !== 's') return;
  event.preventDefault();
  if (typing) field.blur();
  work();
}

export function Schedules() {
  useDesk();
  const subject = useStore((s) => s.subject);
  const revision = useStore((s) => s.status.revision);
  const world = useStore(({ status: s }) => (desk.follow ? `${s.session} ${s.date} ${s.weather}` : ''));
  const minute = useStore((s) => (desk.follow ? Math.floor(s.status.hour * 60 + 1e-6) : 0));
  const town = useCall('schedule-town', { ...asking(), on: { ...desk.on, minute: 0, schedule: desk.follow ? desk.on.schedule : '' } }, [revision, world, Math.floor(minute / 30), desk.turn]);
  /** @type {Row[]} */
  const rows = town.result?.rows ?? [];
  const row = rows.find((r) => r.schedule === desk.on.schedule);
  const call = useCall('schedule-day', row ? asking() : null, [revision, world, minute]);
  useEffect(() => {
    const asked = rows.find((r) => [r.schedule, r.npc].some((id) => id.toLowerCase() === store.subject.toLowerCase()));
    if (asked) store.subject = '';
    if (asked || !row && rows.length) choose((asked ?? rows.find((r) => !r.base) ?? rows[0]).schedule);
  }, [subject, rows.length, !row]);
  useKeys(shortcut);
  /** @type {Day | undefined} */
  const day = call.result;
  const count = unsaved().length;
  const error = town.error ?? call.error;
  return html`<div class="sch">
    <${Folk} rows=${rows} />
    <section class="sch-day" aria-label="The day">
      <div class="bar">
        <div class="row"><h2>${row ? bare(row.npc) : 'Schedules'}</h2><span class="faint">${row?.schedule}${day?.sheet && `, ${where(day.sheet.source)}`}</span></div>
        <div class="row">
          <button onClick=${undo} disabled=${!desk.past.length} title="Ctrl+Z">Undo</button>
          <button onClick=${redo} disabled=${!desk.future.length} title="Ctrl+Shift+Z">Redo</button>
          <button id="sch-save" class=${count ? 'primary' : ''} onClick=${save} disabled=${!count} title="Ctrl+S">Save${count ? ` ${count} value${count > 1 ? 's' : ''}` : ''}</button>
        </div>
      </div>
      ${town.result?.stale.length > 0 && html`<${Stale} stale=${town.result.stale} />`}
      ${(day?.sheet || error) && html`<${Occasion} day=${day?.sheet && day} dates=${town.result?.dates ?? []} />`}
      ${error && html`<p class="empty" role="alert">${error}</p>`}
      ${town.result && !rows.length && html`<p class="empty">The packs have no schedule. Those lie in the Schedules folder, and one that is saved there shows here.</p>`}
      ${day && (day.sheet ? html`<${Sheet} day=${day} />` : html`<div class="sch-column">
        <p>This schedule has errors, and so no day to show. Mend its file, and it is read again.</p><${Faults} faults=${day.faults} />
      </div>`)}
      ${!day?.sheet && html`<div class="sch-column"><p role="status">${desk.said.text}</p><${Unsaved} /></div>`}
    </section>
  </div>`;
}
