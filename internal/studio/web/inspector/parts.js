// The small things that the inspector's tabs share.
import { steer, store, update, useCall } from '../store.js';
import { html, runText, useLayoutEffect, useRef, useState } from '../ui.js';

/** @import { Body, Entry, Source, Step, Time, Value } from './types.js' */

/** @param {string} state */
export const mainOf = (state) => state.split('.')[0];

/** @param {string} state without the sub-state that every main state has */
export const stateText = (state) => state.replace(/\.Default$/, '');

/** @param {string} clause that begins with a word of the studio's own */
export const sentence = (clause) => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

/** @param {Source} source */
export const fileOf = (source) => source.file.split(/[\\/]/).pop() ?? '';

/**
 * Returns the change by which it came to its main state, if that was seen.
 * @param {Entry[]} entries
 * @param {string} state
 */
export const arrival = (entries, state) => entries.find((e) => e.from && mainOf(e.from) !== mainOf(e.to) && mainOf(e.to) === mainOf(state));

/** @param {{who: Body}} props */
export function Who({ who }) {
  const select = () => update({ selected: { id: `${who.id.Slot}.${who.id.Generation}`, name: who.name } });
  return html`<button class="link" title="Select ${who.name}" onClick=${select}>${who.name}</button>`;
}

/**
 * A time, which shows the world as that tick left it.
 * @param {{at: Time, before?: boolean}} props before shows it as that tick found it
 */
export function Moment({ at, before }) {
  const go = async () => {
    await steer('pace', { playing: false, speed: store.status.speed });
    await steer('seek', { tick: before ? at.tick : at.tick + 1 });
  };
  if (before) return html`<button class="link" title="Go to the tick before, to see how it came there" onClick=${go}>and before?</button>`;
  return html`<button class="link numbers insp-moment" title="Go to this moment" onClick=${go}>${runText(at.seconds)}</button>`;
}

/** @param {{source: Source}} props */
function Lines({ source }) {
  const { result, error } = useCall('inspect-source', { id: store.selected?.id, file: source.file, line: source.line }, [store.status.revision]);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const line = box.current?.querySelector('.here');
    if (!box.current || !(line instanceof HTMLElement)) return;
    box.current.scrollTop = line.offsetTop - 3 * line.offsetHeight;
    box.current.scrollIntoView({ block: 'nearest' });
  }, [result]);
  const lines = /** @type {string[]} */ (result?.lines ?? []);
  // The game's files are indented so deeply that the pane would show only blanks.
  const near = lines.slice(Math.max(0, source.line - result?.first - 3), source.line - result?.first + 8).filter((line) => line.trim());
  const indent = new RegExp(`^\\s{0,${Math.min(200, ...near.map((line) => line.search(/\S/)))}}`);
  return html`<div class="insp-lines">
    <div class="insp-path" title=${source.file}><bdi>${source.file}</bdi></div>
    ${error && html`<p class="insp-note">${sentence(error)}</p>`}
    <pre ref=${box} tabindex="0" aria-label="Lines of ${fileOf(source)}">${lines.map((line, i) =>
      html`<div class=${result.first + i === source.line ? 'here' : ''}><span>${result.first + i}</span>${line.replace(indent, '')}</div>`)}</pre>
  </div>`;
}

/**
 * A line that ends in its source. A click on that shows those lines of the file below it.
 * @param {{source?: Source, brief?: boolean, children?: unknown}} props brief leaves out the file's name
 */
export function Sourced({ source, brief, children }) {
  const [open, setOpen] = useState(false);
  const place = source && `${fileOf(source)}:${source.line}`;
  return html`<div class="insp-line">
      ${children}
      ${source && html`<button class="link insp-source" aria-expanded=${open} title="Show ${place}" aria-label="Show ${place}" onClick=${() => setOpen(!open)}>
        ${!brief && html`<span>${fileOf(source).replace(/\.json$/i, '').replace(/^(Component_[A-Za-z]+|Template)_/, '…')}</span>`}:${source.line}
      </button>`}
    </div>
    ${open && source && html`<${Lines} source=${source} />`}`;
}

/** @param {Value} value */
export function howSet({ set, parameter, formula, drawn }) {
  const ways = /** @type {Record<string, string>} */ ({
    modify: parameter ? `by Modify of ${parameter}` : 'by Modify',
    parameter: `the default of ${parameter ?? 'its parameter'}`,
    compute: `by Compute ${formula}`,
    default: "the builder's default",
  });
  return [ways[set], drawn && 'drawn for each NPC'].filter(Boolean).join(', ');
}

/**
 * @param {{values?: Value[]}} props
 * @returns {unknown}
 */
export function Values({ values = [] }) {
  return values.map((value) => html`<div class="insp-value">
    <${Sourced} source=${value.source}><span class="insp-grow">${value.name} = <b>${value.value}</b> <span class="faint">${howSet(value)}</span></span><//>
    <${Values} values=${value.from} />
  </div>`);
}

const outcomes = /** @type {Record<string, [string, string]>} */ ({
  passed: ['passed', 'M2 6.5l3 3 5-7'],
  failed: ['failed', 'M3 3l6 6M9 3l-6 6'],
  ran: ['runs', 'M3.5 2.5l6 3.5-6 3.5z'],
  waiting: ['waits', 'M4 3v6M8 3v6'],
  elsewhere: ['for another state', 'M4 6h4'],
  untested: ['not reached', 'M6 6h.1'],
});

/** @param {{outcome: string}} props */
export function Mark({ outcome }) {
  const [words, path] = outcomes[outcome];
  return html`<svg class="insp-mark ${outcome}" viewBox="0 0 12 12" role="img" aria-label=${words}><title>${words}</title><path d=${path} /></svg>`;
}

/** @param {Step} step an instruction, which is named after its sensor and so shares a line with it */
export const sensorOf = (step) => (step.kind === 'instruction' && step.steps?.[0]?.kind === 'sensor' ? step.steps[0] : undefined);

/**
 * Returns the steps inside one. Of a sensor's or a filter's, it keeps those that gave it its outcome.
 * @param {Step} step
 */
export function deciding(step) {
  const tested = (step.steps ?? []).filter((inner) => inner.outcome !== 'untested');
  return ['sensor', 'filter'].includes(step.kind) && step.name !== 'Not' ? tested.filter((inner) => inner.outcome === step.outcome) : tested;
}

/**
 * A step with its numbers, their sources, and the steps inside it that decided it or, with all, every one.
 * @param {{step: Step, all?: boolean}} props
 * @returns {unknown}
 */
export function Finding({ step, all }) {
  const sensor = sensorOf(step);
  const { says, values = [], source } = sensor ?? step;
  const inside = all ? step.steps ?? [] : [...(sensor ? deciding(sensor) : []), ...deciding(step).filter((inner) => inner !== sensor)];
  const said = (/** @type {Value} */ v) => says?.includes(`${v.name} is `) && (v.set === 'default' || (v.set === 'written' && v.source?.file === source?.file));
  return html`<div class="insp-finding">
    <${Sourced} source=${source}>
      <${Mark} outcome=${step.outcome} />
      <span class="insp-grow">${step.name}</span>
    <//>
    <div class="insp-inside">
      ${says && !sensor?.name.startsWith('State ') && html`<div class="insp-says">${says}</div>`}
      <${Values} values=${all ? values : values.filter((v) => !said(v))} />
      ${inside.map((inner) => html`<${Finding} step=${inner} all=${all} />`)}
    </div>
  </div>`;
}
