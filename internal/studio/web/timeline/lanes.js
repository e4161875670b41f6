// The lanes and their playhead: scrubbing, zooming, panning and scrolling.
import { store, update, useCall, useStore } from '../store.js';
import { html, runText, useEffect, useLayoutEffect, useRef, useState } from '../ui.js';
import { describe, paint, ROW, RULER, tickAt, xOf } from './paint.js';
import { freshness, playhead, scrub } from './scrub.js';

/** @typedef {[number, number]} Span from a tick to another */

const NAMES = 104; // pixels
/** @type {import('./paint.js').View} */
const blank = { lanes: [], total: 0, reloads: [], lostMarks: 0, lostEvents: 0, lostLanes: 0, doubts: [] };

/** Returns all of the run. For a live one that grows in steps, so that the lanes hold still. @returns {Span} */
function whole() {
  const { first, last, rate, recording } = store.status;
  let length = recording ? Math.max(rate, last - first) : 30 * rate;
  while (first + length < last) length *= 1.5;
  return [first - length * 0.01, first + length * 1.01];
}

/** @param {number} from @param {number} length @returns {Span | null} null for the whole */
function within(from, length) {
  const [least, most] = whole();
  const start = Math.max(least, Math.min(most - length, from));
  return length < most - least ? [start, start + length] : null;
}

/**
 * @param {Span | null} span @param {number} factor above 1 to go closer @param {number} [around] the tick that stays where it is
 */
export function zoomed(span, factor, around = playhead()) {
  const [from, to] = span ?? whole();
  const length = Math.max(store.status.rate, (to - from) / factor);
  return within(around - ((around - from) / (to - from)) * length, length);
}

/** @param {{span: Span | null, setSpan: (span: Span | null) => void, onDoubts: (doubts: string[]) => void}} props */
export function Lanes({ span, setSpan, onDoubts }) {
  const { rate, known, first, last } = useStore((s) => s.status);
  const selected = useStore((s) => s.selected);
  const tick = useStore(playhead);
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const press = useRef(/** @type {{x: number, from: number, pans: boolean} | null} */ (null));
  const [[width, height], setSize] = useState([1, 1]);
  const [skip, setSkip] = useState(0);
  const [hover, setHover] = useState(/** @type {[number, number] | null} */ (null));
  const [from, to] = span ?? whole();
  const frame = { from, to, width, height, rate, known };
  const asked = { from: Math.floor(from), to: Math.ceil(to), grain: Math.ceil((2 * (to - from)) / width), skip, count: Math.ceil(height / ROW), selected: selected?.id };
  /** @type {import('./paint.js').View} */
  const view = useCall('lanes', width > 1 ? asked : null, [useStore(freshness)]).result ?? blank;

  useEffect(() => {
    const element = /** @type {HTMLElement} */ (scroller.current);
    const observer = new ResizeObserver(() => setSize([Math.max(1, element.clientWidth - NAMES), element.clientHeight]));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => void (canvas.current && paint(canvas.current, frame, view)), [view, from, to, width, height, known]);
  useEffect(() => onDoubts([...view.doubts, ...(view.lostLanes ? [`The lanes of ${view.lostLanes} who left long ago are no longer kept.`] : [])]), [view.doubts.join(), view.lostLanes]);
  useEffect(() => {
    if (span && !press.current && (tick < from || tick > to)) setSpan(within(tick - (to - from) * 0.2, to - from));
  }, [tick]);

  /** @param {MouseEvent} event @returns {[number, number]} */
  const place = (event) => {
    const box = /** @type {Element} */ (canvas.current).getBoundingClientRect();
    return [event.clientX - box.x, event.clientY - box.y];
  };
  /** @param {PointerEvent} event */
  const down = (event) => {
    const [x, y] = place(event);
    press.current = { x, from, pans: event.button !== 0 || event.shiftKey };
    canvas.current?.setPointerCapture(event.pointerId);
    setHover(null);
    if (!press.current.pans) void scrub(describe(frame, view, x, y).mark ?? tickAt(frame, x));
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    const [x, y] = place(event);
    if (!press.current) setHover([x, y]);
    else if (press.current.pans) setSpan(within(press.current.from - ((x - press.current.x) / width) * (to - from), to - from));
    else void scrub(tickAt(frame, Math.max(0, Math.min(width, x))));
  };
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    const [x, y] = place(event);
    const unit = event.deltaMode ? ROW : 1;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) setSpan(within(from + (((event.deltaX || event.deltaY) * unit) / width) * (to - from), to - from));
    else if (event.ctrlKey || event.metaKey || y < RULER) setSpan(zoomed(span, Math.exp((-event.deltaY * unit) / 300), tickAt(frame, x)));
    else return;
    event.preventDefault();
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const stride = rate * (event.shiftKey ? 10 : 1);
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowLeft: () => scrub(playhead() - stride), ArrowRight: () => scrub(playhead() + stride), Home: () => scrub(first), End: () => scrub(last),
      '+': () => setSpan(zoomed(span, 2)), '=': () => setSpan(zoomed(span, 2)), '-': () => setSpan(zoomed(span, 0.5)), 0: () => setSpan(null),
    };
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };

  const head = xOf(frame, tick);
  const box = hover && canvas.current?.getBoundingClientRect();
  const pinned = selected && view.lanes[0]?.id === selected.id ? 1 : 0;
  return html`<div class="tl-lanes" ref=${scroller} onScroll=${() => setSkip(Math.ceil((scroller.current?.scrollTop ?? 0) / ROW))}>
      <div style=${{ height: `${Math.max(height, RULER + (view.total + pinned) * ROW)}px` }}>
        <div class="tl-port" style=${{ height: `${height}px` }}>
          <div class="tl-names" style=${{ width: `${NAMES}px` }}>
            <span class="faint numbers">${view.total + pinned} ${view.total + pinned === 1 ? 'lane' : 'lanes'}</span>
            ${view.lanes.map(({ id, name }) => html`<button key=${id} title=${name} aria-current=${id === selected?.id} onClick=${() => update({ selected: { id, name } })}>${name}</button>`)}
          </div>
          <canvas ref=${canvas} class="tl-canvas" style=${{ width: `${width}px`, height: `${height}px` }} tabindex="0" role="slider" aria-label="Playhead"
            aria-valuemin=${first} aria-valuemax=${last} aria-valuenow=${tick} aria-valuetext=${runText(tick / rate)}
            onPointerDown=${down} onPointerMove=${move} onLostPointerCapture=${() => (press.current = null)} onPointerLeave=${() => setHover(null)}
            onWheel=${wheel} onKeyDown=${key} onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()} />
          ${head >= 0 && head <= width && html`<div class="tl-head" style=${{ left: `${NAMES + head}px` }} />`}
        </div>
      </div>
    </div>
    ${hover && box && html`<div class="tl-tip" role="tooltip" style=${{ left: `${box.x + hover[0] + 12}px`, bottom: `${innerHeight - box.y - hover[1] + 12}px` }}>
      ${describe(frame, view, ...hover).lines.map((line) => html`<p>${line}</p>`)}
    </div>`}`;
}
