// The chosen block's values, and the lists beside the map.
import { html } from '../ui.js';
import { attempt, desk, discard, set, unsaved } from './desk.js';
import { bare, fileName, rangeOf, targetsOf, valueWords, where } from './model.js';
import { Field, preview } from './occasion.js';

/** @import { Block, Day, Fault, Target, Typed } from './model.js' */

/** @type {(key: string, target: Target) => unknown} Says which entry of which file an edit changes. */
const goes = (key, { rule, source, adds, locked }) => html`<p class="sch-target" id="sch-goes-${key}">
  ${locked ? 'cannot be edited' : html`${adds ? 'adds to' : 'changes'} <b class=${rule ? 'ruled' : ''}>${rule ?? 'the ordinary day'}</b>, ${where(source)}`}
</p>`;

/** @param {{day: Day, block: Block}} props */
export function BlockForm({ day, block }) {
  const rule = block.id === desk.block && block.rules.includes(desk.rule) ? desk.rule : '';
  const targets = targetsOf(block, rule);
  const range = rangeOf(day, block.start, block.length);
  /** @param {object} change */
  const edit = (change) => {
    set({ block: block.id, rule });
    void attempt({ block: block.id, ...change });
  };
  /** @type {(label: string, key: string, name: 'start' | 'end') => unknown} */
  const time = (label, key, name) => html`<label for="sch-${name}">${label}</label>
    <${Field} key="${block.id} ${name}" id="sch-${name}" aria-describedby="sch-goes-${key}" value=${range[name]} disabled=${Boolean(targets[key].locked)} onDone=${(/** @type {string} */ text) => edit({ [name]: text })} />
    ${goes(key, targets[key])}`;
  /** @param {boolean} fit */
  const options = (fit) => day.locations.filter((l) => block.unfit.includes(l.id) !== fit).map((l) => html`<option value=${l.id}>${bare(l.id)}${l.capacity ? ` (${l.capacity})` : ''}</option>`);
  const won = day.sheet.segments.map((segment, i) => ({ segment, reasons: day.words.reasons[i] })).filter(({ segment }) => segment.block === block.id);
  const locks = new Set(Object.values(targets).flatMap((t) => t.locked ?? []));
  return html`<div class="row"><i class="sch-swatch" data-type=${block.type} /><h2 class="sch-cut">${block.id}</h2><span class="badge">${block.activity}</span></div>
    ${[...locks].map((why) => html`<p class="sch-lock">Not editable: ${why}.</p>`)}
    <div class="sch-form">
      ${block.length > 0 && [time('Start', 'StartTime', 'start'), time('End', 'EndTime', 'end')]}
      <label for="sch-location">Location</label>
      <select id="sch-location" class="wide" aria-describedby="sch-goes-LocationId" value=${block.location} disabled=${Boolean(targets.LocationId.locked)}
          onChange=${(/** @type {Typed} */ e) => edit({ location: e.currentTarget.value })}>
        ${!block.location && html`<option value="" disabled>where it was</option>`}
        ${options(true)}
        ${block.unfit.length > 0 && html`<optgroup label="No ${block.activity} here">${options(false)}</optgroup>`}
      </select>
      <span />${goes('LocationId', targets.LocationId)}
      ${block.rules.length > 0 && html`<label for="sch-rule">Edit</label>
        <select id="sch-rule" class="wide" value=${rule} onChange=${(/** @type {Typed} */ e) => set({ block: block.id, rule: e.currentTarget.value })}>
          <option value="">each value where it is written</option>
          ${block.rules.map((id) => html`<option value=${id}>only on the days of ${id}</option>`)}
        </select>`}
    </div>
    <h3>Why it wins</h3>
    ${won.map(({ segment, reasons }) => html`<div class="sch-item"><b class="numbers">${segment.start.clock}–${segment.end.clock}</b>${reasons.map((line) => html`<p>${line}</p>`)}</div>`)}
    ${!won.length && html`<p class="faint">It wins no minute of this day: other blocks lie over it.</p>`}`;
}

export function Unsaved() {
  return [...new Set(unsaved().map((v) => v.file))].map((file) => html`<div class="row"><h3 class="sch-cut">Unsaved in ${fileName(file)}</h3>
      <button class="link" aria-label="Drop the edits to ${fileName(file)}" onClick=${() => discard([file])}>Drop</button></div>
    <div class="sch-item warn sch-unsaved">${unsaved().filter((v) => v.file === file).map((v) => html`<p>${valueWords(v)}</p>`)}</div>`);
}

/** @param {{faults: Fault[]}} props */
export const Faults = ({ faults }) => faults.length > 0 && html`<h3>Problems</h3>
  ${faults.slice(0, 50).map((f) => html`<p class="sch-item sch-fault ${f.error ? 'bad' : 'warn'}">${f.message} <span class="faint">${where(f.source)} [${f.code}]</span></p>`)}
  ${faults.length > 50 && html`<p class="faint">And ${faults.length - 50} more.</p>`}`;

/** @param {{day: Day}} props */
export function Rules({ day }) {
  /** @param {string} rule */
  const luck = (rule) => html`<select aria-label="The chance of ${rule}" value=${String(desk.follow ? '' : desk.on.luck[rule] ?? '')}
      onChange=${(/** @type {Typed} */ { currentTarget: { value } }) => preview(day, { luck: { ...desk.on.luck, [rule]: value ? value === 'true' : undefined } })}>
    <option value="">as drawn</option><option value="true">comes up</option><option value="false">does not</option>
  </select>`;
  const rules = day.sheet.rules.map((rule, i) => ({ ...rule, says: day.words.rules[i] })).sort((a, b) => Number(b.applied) - Number(a.applied));
  return html`<h3>Rules on this day</h3>
    ${day.facts.map((fact) => {
      const holds = day.sheet.facts?.includes(fact) ?? false;
      return html`<label class="row"><input type="checkbox" checked=${holds} onChange=${() => preview(day, { facts: { ...desk.on.facts, [fact]: !holds } })} />The fact ${fact}</label>`;
    })}
    ${Object.entries(day.friendships).map(([pair, level]) => html`<label class="row" key=${pair}><span class="sch-cut">Friendship of ${pair.split(' ').map(bare).join(' and ')}</span>
      <${Field} class="sch-short" type="number" value=${String(level)} onDone=${(/** @type {string} */ text) => preview(day, { friendships: { ...day.friendships, [pair]: Number(text) } })} /></label>`)}
    ${rules.map((rule) => html`<div class="sch-item ${rule.applied ? 'good' : ''}" key="${rule.rule} ${rule.source.file}">
      <div class="row"><b class="sch-cut" title=${where(rule.source)}>${rule.rule}</b>${rule.applied && html`<span class="badge good">applies</span>`}${(rule.rule ?? '') in day.chances && luck(rule.rule ?? '')}</div>
      <p class="faint">${rule.says}</p>
    </div>`)}
    ${!rules.length && html`<p class="faint">It has none, so every day is alike.</p>`}`;
}
