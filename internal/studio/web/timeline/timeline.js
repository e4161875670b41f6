// The bottom pane: what everyone was doing, what happened, and a playhead to go back with.
import { store, useStore } from '../store.js';
import { html, IconButton, useKept, useRef, useState } from '../ui.js';
import { Events } from './events.js';
import { Files } from './files.js';
import { Lanes, zoomed } from './lanes.js';

/** @param {{files: boolean, folded: boolean, fold: () => void}} props */
function Past({ files, folded, fold }) {
  const [span, setSpan] = useKept('timeline span', /** @type {import('./lanes.js').Span | null} */ (null), store.status.session);
  const [doubts, setDoubts] = useState(/** @type {string[]} */ ([]));
  const read = useStore(({ status: s }) => (s.known < s.last && !s.error ? Math.floor((100 * (s.known - s.first)) / (s.last - s.first)) : -1));
  return html`<div class="tl-main">
      <div class="row tl-bar">
        <${IconButton} icon=${folded ? 'unfold' : 'fold'} label=${folded ? 'Unfold the timeline' : 'Fold the timeline'} onClick=${fold} />
        <h3>Timeline</h3>
        ${!folded && html`<button class="small" aria-label="Zoom the timeline out" title="Zoom out (Ctrl and the wheel)" disabled=${!span} onClick=${() => setSpan(zoomed(span, 0.5))}>−</button>
          <button class="small" aria-label="Zoom the timeline in" title="Zoom in (Ctrl and the wheel). Shift and a drag pans" onClick=${() => setSpan(zoomed(span, 2))}>+</button>
          <button class="small" title="Show the whole run" disabled=${!span} onClick=${() => setSpan(null)}>All</button>`}
        <span class="tl-gap faint numbers">${read >= 0 && `Reading ${read}%`}</span>
        ${files && html`<${Files} />`}
      </div>
      ${doubts.length > 0 && html`<p class="tl-doubts" role="alert">${doubts.join(' ')}</p>`}
      ${!folded && html`<${Lanes} span=${span} setSpan=${setSpan} onDoubts=${setDoubts} />`}
    </div>
    ${!folded && html`<${Events} />`}`;
}

/** @param {{files?: boolean}} props whether recordings can be opened and saved */
export function Timeline({ files = true }) {
  const session = useStore((s) => s.status.session);
  const [height, setHeight] = useKept('timeline height', 194);
  const [folded, setFolded] = useKept('timeline folded', false);
  const grip = useRef(/** @type {number | null} */ (null));
  /** @param {number} pixels */
  const resize = (pixels) => setHeight(Math.max(100, Math.min(innerHeight * 0.7, pixels)));
  /** @param {PointerEvent & {currentTarget: Element}} event */
  const down = (event) => {
    grip.current = height + event.clientY;
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    resize(height + (event.key === 'ArrowUp' ? 40 : -40));
  };
  return html`<div class="tl" style=${{ height: folded ? 'auto' : `${height}px` }}>
    ${!folded && html`<div class="tl-grip" role="separator" tabindex="0" aria-label="Height of the timeline" aria-valuenow=${Math.round(height)} onKeyDown=${key} onPointerDown=${down}
      onPointerMove=${(/** @type {PointerEvent} */ event) => grip.current !== null && resize(grip.current - event.clientY)} onLostPointerCapture=${() => (grip.current = null)} />`}
    <${Past} key=${session} files=${files} folded=${folded} fold=${() => setFolded(!folded)} />
  </div>`;
}
