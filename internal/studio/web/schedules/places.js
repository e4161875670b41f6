// The day's paths on the map, on which a block's location is picked.
import { Camera } from '../map/camera.js';
import { Land } from '../map/land.js';
import { useStore } from '../store.js';
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from '../ui.js';
import { attempt, desk, set } from './desk.js';
import { bare } from './model.js';

/** @import { Block, Day, Location } from './model.js' */

/** @param {{day: Day, block: Block}} props */
export function Places({ day, block }) {
  const { sheet } = day;
  const [, count] = useState(0);
  const redraw = () => count((n) => n + 1);
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const camera = useMemo(() => new Camera(), []);
  const land = useMemo(() => new Land(sheet.ground.map, redraw), []);
  const fitted = useRef('');
  const revision = useStore((s) => s.status.revision);
  const first = useRef(revision);
  useEffect(() => void (revision !== first.current && land.renew()), [revision]);
  useEffect(() => {
    const watcher = new ResizeObserver(redraw);
    if (canvas.current) watcher.observe(canvas.current);
    return () => watcher.disconnect();
  }, []);
  /** @param {number[][]} points */
  const fit = (points) => {
    /** @type {(pick: (a: number, b: number) => number, axis: number) => number} */
    const most = (pick, axis) => points.reduce((a, p) => pick(a, p[axis]), points[0][axis]);
    camera.fit([most(Math.min, 0), most(Math.min, 2), most(Math.max, 0), most(Math.max, 2)], 48, 14);
    redraw();
  };
  const fitDay = () => fit([...sheet.locations.flatMap((l) => [l.at, ...(l.stroll ?? []).map((s) => s.at)]), ...sheet.walks.flatMap((w) => w.corners)]);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen?.canvas.clientWidth) return;
    const { clientWidth: width, clientHeight: height } = pen.canvas;
    if (fitted.current !== sheet.schedule || width !== camera.width || height !== camera.height) {
      Object.assign(camera, { width, height });
      Object.assign(pen.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
      if (fitted.current !== sheet.schedule) fitDay();
      fitted.current = sheet.schedule;
      redraw();
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    land.draw(pen, camera);
  });

  /** @param {PointerEvent} event */
  const pan = (event) => {
    if (event.type === 'pointerdown') canvas.current?.setPointerCapture(event.pointerId);
    if (!canvas.current?.hasPointerCapture(event.pointerId)) return;
    camera.pan(event.movementX, event.movementY);
    redraw();
  };
  /** @type {(factor: number, x?: number, y?: number) => void} */
  const zoom = (factor, x, y) => {
    camera.zoom(factor, x, y);
    redraw();
  };
  /** @param {WheelEvent & {currentTarget: HTMLElement}} event */
  const wheel = (event) => {
    event.preventDefault();
    const { left, top } = event.currentTarget.getBoundingClientRect();
    zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, event.clientX - left, event.clientY - top);
  };
  /** @param {number[]} at */
  const spot = (at) => camera.toScreen(at[0], at[2]);
  /** @param {number[]} at */
  const over = (at) => ({ left: `${spot(at)[0]}px`, top: `${spot(at)[1]}px` });
  /** @param {number[][]} corners */
  const line = (corners) => corners.map(spot).join(' ');
  const visited = new Set(sheet.segments.map((s) => s.location));
  /** @type {[number, number][]} */
  const labelled = [];
  /** @param {Location} l */
  const pin = (l) => {
    const [x, y] = spot(l.at);
    if (x < -20 || y < -20 || x > camera.width + 20 || y > camera.height + 20) return null;
    const named = visited.has(l.id) && !labelled.some(([a, b]) => Math.abs(a - x) < 110 && Math.abs(b - y) < 17);
    if (named) labelled.push([x, y]);
    const unfit = block.unfit.includes(l.id);
    const pick = () => {
      set({ block: block.id, rule: block.id === desk.block ? desk.rule : '' });
      void attempt({ block: block.id, location: l.id });
    };
    // The list of locations is the keyboard's way to these.
    return html`<button key=${l.id} tabindex="-1" data-location=${l.id} style=${over(l.at)} onClick=${pick} aria-label="Hold ${block.id} at ${l.id}"
      class="sch-pin ${l.id === block.location ? 'chosen' : visited.has(l.id) ? 'visited' : ''} ${unfit ? 'unfit' : ''} ${named ? 'named' : ''}">
      <span>${bare(l.id)}${unfit && !named && `: no ${block.activity} here`}</span></button>`;
  };
  return html`<div class="sch-map" role="group" aria-label="Map" onWheel=${wheel}>
    <canvas ref=${canvas} onPointerDown=${pan} onPointerMove=${pan} />
    <svg aria-hidden="true">
      ${sheet.walks.map((w) => html`<polyline points=${line(w.corners)} />`)}
      ${sheet.locations.map((l) => l.stroll && html`<polygon points=${line(l.stroll.map((s) => s.at))} />`)}
      ${sheet.path && html`<polyline class="edge" points=${line(sheet.path.corners)} /><polyline class=${sheet.path.found ? 'planned' : 'planned lost'} points=${line(sheet.path.corners)} />`}
    </svg>
    ${[...day.locations].sort((a, b) => Number(b.id === block.location) - Number(a.id === block.location)).map(pin)}
    <i class="sch-body" style=${over(sheet.current.at)} />
    <div class="row sch-zoom">
      <button class="small" aria-label="Zoom in" onClick=${() => zoom(1.5)}>+</button>
      <button class="small" aria-label="Zoom out" onClick=${() => zoom(1 / 1.5)}>−</button>
      <button class="small" onClick=${fitDay}>This day</button>
      <button class="small" onClick=${() => fit(day.locations.map((l) => l.at))}>All locations</button>
    </div>
    <p class="sch-hint sch-cut">Click a location to hold ${bare(block.id)} there</p>
  </div>`;
}
