// The day as a timeline, on which blocks are dragged.
import { backend } from '../backend.js';
import { useCall } from '../store.js';
import { html, useLayoutEffect, useRef, useState } from '../ui.js';
import { asking, attempt, desk, say, set, trying } from './desk.js';
import { bare, clockAt, dayMinutes, percent, rangeOf, targetsOf, valueWords, where, wrap } from './model.js';
import { preview } from './occasion.js';

/** @import { Block, Day, Edit, Fault, Outcome } from './model.js' */
/** @typedef {'start' | 'end' | 'whole'} Grip */
/** @typedef {{start: number, length: number}} Stretch */

/** @type {(s: Stretch) => Stretch[]} one that runs through the day's start shows at both ends */
const pieces = ({ start, length }) => [{ start, length: Math.min(length, dayMinutes - start) }, { start: 0, length: start + length - dayMinutes }].filter((p) => p.length > 0);

/** @param {Stretch} s */
const placed = ({ start, length }) => ({ left: percent(start), width: percent(length) });

/** @type {(b: Stretch, grip: Grip, by: number) => Stretch} It stops at no length, so that a block never turns inside out. */
function shifted(b, grip, by) {
  if (grip === 'whole') return { start: wrap(b.start + by), length: b.length };
  const length = Math.min(Math.max(b.length + (grip === 'end' ? by : -by), 0), dayMinutes - 1);
  return { start: grip === 'end' ? b.start : wrap(b.start + b.length - length), length };
}

/** @type {(day: Day, block: string, to: Stretch) => Edit} */
const editOf = (day, block, to) => ({ block, ...rangeOf(day, to.start, to.length), ...(!to.length && { end: clockAt(day, to.start) }) });

/** @param {Block} block */
const select = (block) => desk.block === block.id || set({ block: block.id, rule: '' });

/** @type {(block: Block, grip: Grip) => string | undefined} */
function lockOf(block, grip) {
  const { StartTime, EndTime } = targetsOf(block, block.id === desk.block ? desk.rule : '');
  return (grip !== 'end' && StartTime.locked) || (grip !== 'start' && EndTime.locked) || undefined;
}

/** @type {(day: Day) => Block[][]} Blocks that overlap lie in rows of their own, and those that rules add come last. */
function lanesOf(day) {
  /** @type {Block[][]} */
  const lanes = [[]];
  /** @type {(a: Block, b: Block) => boolean} */
  const meet = (a, b) => wrap(a.start - b.start) < b.length || wrap(b.start - a.start) < a.length;
  for (const block of day.blocks.filter((b) => b.length).sort((a, b) => Number(a.added) - Number(b.added))) {
    const lane = lanes.find((others) => !others.some((other) => meet(block, other)));
    if (lane) lane.push(block);
    else lanes.push([block]);
  }
  return lanes;
}

/** Counts the keys that wait their turn. */
let nudging = 0;

/** @type {(event: KeyboardEvent, block: Block) => void} */
function nudge(event, block) {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!way || event.altKey && event.shiftKey) return;
  event.preventDefault();
  const grip = event.shiftKey ? 'end' : event.ctrlKey || event.metaKey || event.altKey ? 'start' : 'whole';
  if (event.repeat && nudging > 1) return;
  nudging++;
  // Keys come faster than days are drawn, so it asks where the block is by now.
  void attempt(async () => {
    /** @type {Day} */
    const day = await backend.call('schedule-day', asking());
    const now = day.blocks?.find((b) => b.id === block.id);
    return now ? editOf(day, now.id, shifted(now, grip, way * desk.snap)) : null;
  }).then(() => nudging--);
}

/** @param {{tone: string, text: string, faults: Fault[]}} said */
const Said = ({ tone, text, faults }) => html`<div class="sch-said ${tone}" role="status">
  ${text || html`<span class="faint" id="sch-keys">Drag a block to move it, or its edge to resize it. On a block, Left and Right move it; with Shift its end, and with Ctrl its start.</span>`}
  ${faults.length > 2 && html` <span class="faint">(${faults.length} faults: scroll for the rest)</span>`}
  ${faults.map((f) => html`<p>${!f.error && tone !== 'bad' && 'Warning: '}${f.message}${f.code && html` <span class="faint">${where(f.source)} [${f.code}]</span>`}</p>`)}
</div>`;

/** @param {{day: Day, chosen: Block}} props */
export function Track({ day, chosen }) {
  const { sheet } = day;
  const track = useRef(/** @type {HTMLElement | null} */ (null));
  const [drag, setDrag] = useState(/** @type {{block: Block, to: Stretch, edit: Edit} | null} */ (null));
  /** @type {Outcome | undefined} */
  const judged = useCall('schedule-try', drag && trying(drag.edit)).result;
  const outcome = drag ? judged : undefined;
  // A block that changes its row, or its place in one, would lose the focus.
  const focused = document.activeElement?.getAttribute('data-block');
  useLayoutEffect(() => {
    if (focused) /** @type {HTMLElement | null} */ (document.querySelector(`[role=button][data-block="${CSS.escape(focused)}"]`))?.focus();
  });

  /** @type {(down: PointerEvent, block: Block, grip: Grip) => void} */
  const grab = (down, block, grip) => {
    if (down.button || !track.current) return;
    down.stopPropagation();
    select(block);
    const { width } = track.current.getBoundingClientRect();
    const over = new AbortController();
    const edge = block.start + (grip === 'end' ? block.length : 0);
    /** @type {typeof drag} */
    let last = null;
    const stop = () => {
      over.abort();
      setDrag(null);
    };
    addEventListener('pointermove', (event) => {
      if (!last && Math.abs(event.clientX - down.clientX) < 4) return;
      const lock = lockOf(block, grip);
      if (lock) {
        stop();
        return say('bad', `${block.id} cannot be edited: ${lock}.`);
      }
      const free = edge + ((event.clientX - down.clientX) / width) * dayMinutes;
      // It snaps to the clock's grid, and to where it was, which may lie off that.
      const grid = Math.round((free + day.dayStart) / desk.snap) * desk.snap - day.dayStart;
      const to = shifted(block, grip, Math.abs(free - edge) < Math.abs(free - grid) ? 0 : grid - edge);
      setDrag((last = { block, to, edit: { ...editOf(day, block.id, to), alone: desk.alone !== event.shiftKey } }));
    }, over);
    addEventListener('pointerup', () => {
      over.abort();
      if (last) void attempt(last.edit).then(() => setDrag((now) => (now === last ? null : now)));
    }, over);
    addEventListener('pointercancel', stop, over);
    addEventListener('keydown', (event) => event.key === 'Escape' && stop(), over);
  };

  /** @type {(block: Block) => Stretch} where a block is, or is about to be */
  const stretchOf = (block) => {
    if (block.id === drag?.block.id) return drag.to;
    /** @type {(key: string, otherwise: number) => number} */
    const minute = (key, otherwise) => {
      const [hours, minutes] = outcome?.values.find((v) => v.block === block.id && v.key === key)?.to.split(':').map(Number) ?? [];
      return hours === undefined ? otherwise : wrap(hours * 60 + minutes - day.dayStart);
    };
    const start = minute('StartTime', block.start);
    return { start, length: wrap(minute('EndTime', block.start + block.length) - start) || block.length };
  };

  /** @param {Block} block */
  const draw = (block) => {
    const stretch = stretchOf(block);
    const all = pieces({ ...stretch, length: Math.max(stretch.length, 1) });
    const { start, end } = rangeOf(day, stretch.start, stretch.length);
    const ruled = sheet.segments.some((s) => s.block === block.id && (s.why.rule || s.why.changes));
    const label = `${block.id}, ${start} to ${end}, ${block.activity} at ${block.location}${ruled ? ', by a rule' : ''}`;
    const state = block.id === drag?.block.id ? (outcome?.refused ? 'refused' : 'dragged') : lockOf(block, 'whole') ? 'locked' : '';
    return all.map((piece, i) => html`<div key="${block.id} ${i}" class="sch-block ${state} ${block === chosen ? 'chosen' : ''} ${ruled ? 'ruled' : ''}" data-type=${block.type} data-block=${block.id}
        style=${placed(piece)} title=${label} onPointerDown=${(/** @type {PointerEvent} */ e) => grab(e, block, 'whole')}
        ...${i ? { 'aria-hidden': true } : { role: 'button', tabindex: 0, 'aria-label': label, 'aria-roledescription': 'block, moved by the arrow keys', onFocus: () => select(block), onKeyDown: (/** @type {KeyboardEvent} */ e) => nudge(e, block) }}>
      <b>${bare(block.id)}</b><span class="numbers">${start}–${end}</span><span>${bare(block.location)}</span>
      ${i === 0 && html`<i class="sch-grip start" onPointerDown=${(/** @type {PointerEvent} */ e) => grab(e, block, 'start')} />`}
      ${i === all.length - 1 && html`<i class="sch-grip end" onPointerDown=${(/** @type {PointerEvent} */ e) => grab(e, block, 'end')} />`}
    </div>`);
  };

  const hours = Array.from({ length: 24 }, (_, hour) => ({ hour, minute: wrap(hour * 60 - day.dayStart) }));
  const now = desk.follow ? sheet.time.minute : desk.on.minute;
  const next = sheet.next && sheet.next.time.minute <= dayMinutes ? sheet.next.time : null;
  /** @param {number} minute */
  const setTime = (minute) => preview(day, { minute: Math.min(Math.max(Math.round(minute), 0), dayMinutes - 1) });
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  const scrub = (event) => {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    const { left, width } = event.currentTarget.getBoundingClientRect();
    if (event.currentTarget.hasPointerCapture(event.pointerId)) setTime(((event.clientX - left) / width) * dayMinutes);
  };
  /** @param {KeyboardEvent} event */
  const stepTime = (event) => {
    const by = { ArrowLeft: -desk.snap, ArrowRight: desk.snap, PageDown: -60, PageUp: 60, Home: -dayMinutes, End: dayMinutes }[event.key];
    if (!by) return;
    event.preventDefault();
    setTime((desk.follow ? now : desk.on.minute) + (event.shiftKey ? Math.sign(by) : by));
  };
  const said = outcome
    ? { tone: outcome.refused ? 'bad' : outcome.warnings ? 'warn' : '', faults: outcome.refused ?? outcome.warnings ?? [], text: outcome.refused ? 'This will be refused:' : outcome.values.map(valueWords).join('; ') }
    : desk.said;
  return html`<div class="sch-timeline">
    <div class="sch-track" ref=${track}>
      <div class="sch-ruler" role="slider" tabindex="0" aria-label="Time of day" aria-valuemin="0" aria-valuemax=${dayMinutes - 1} aria-valuenow=${now} aria-valuetext=${clockAt(day, now)}
          onPointerDown=${scrub} onPointerMove=${scrub} onKeyDown=${stepTime}>
        ${hours.map(({ hour, minute }) => html`<span class=${hour ? '' : 'midnight'} style=${{ left: percent(minute) }}>${hour % 2 ? '' : clockAt(day, minute)}</span>`)}
      </div>
      <div class="sch-result" role="group" aria-label="What wins">
        ${sheet.segments.map((s, i) => {
          const block = day.blocks.find((b) => b.id === s.block);
          const label = `${s.start.clock} to ${s.end.clock}: ${s.block}`;
          return html`<button data-type=${s.activityType} class=${s.why.stage} aria-current=${i === sheet.current.segment} aria-label=${label} title=${label} tabindex=${block?.length ? -1 : 0}
            style=${placed({ start: s.start.minute, length: s.end.minute - s.start.minute })} onClick=${() => block && select(block)} />`;
        })}
      </div>
      ${lanesOf(day).map((lane) => html`<div class="sch-lane" role="group" aria-label="Blocks">${lane.flatMap(draw)}</div>`)}
      <div class="sch-walks" role="list" aria-label="Walks">
        ${sheet.walks.map((w, i) => {
          const start = Math.max(w.leave.minute, 0);
          return html`<i role="listitem" class=${w.late || w.missed || !w.found ? 'late' : ''} title=${day.words.walks[i]} aria-label=${day.words.walks[i]}
            style=${placed({ start, length: Math.max(Math.min(w.arrive.minute, dayMinutes) - start, 0) })} />`;
        })}
      </div>
      ${next && html`<div class="sch-flag next" style=${{ left: percent(next.minute) }}><span>next ${next.clock}</span></div>`}
      <div class="sch-flag now" style=${{ left: percent(now) }}><span>${clockAt(day, now)}</span></div>
    </div>
    <${Said} ...${said} />
  </div>`;
}
