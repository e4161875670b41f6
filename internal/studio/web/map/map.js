// The live map, and its controls.
import { store, update, useStore } from '../store.js';
import { html, isTyping, useEffect, useLayoutEffect, useRef, useState } from '../ui.js';
import { rule } from './camera.js';
import { inks } from './coats.js';
import { poseOf } from './figures.js';
import { senseInks } from './marks.js';
import { Viewer } from './viewer.js';

/** The map that is on the page, for others to find things on. */
export const shown = {
  viewer: /** @type {Viewer | null} */ (null),

  /**
   * Returns where a place is in the window.
   * @param {number} x
   * @param {number} z
   */
  point(x, z) {
    return this.viewer?.stage ? inWindow(this.viewer, ...this.viewer.camera.toScreen(x, z)) : null;
  },

  /**
   * Returns where somebody is in the window, or null if they are not in view.
   * @param {string} name
   */
  place(name) {
    const { viewer } = this;
    const stage = viewer?.count ? viewer.stage : undefined;
    for (let i = 0; viewer && stage && i < stage.frame.count; i++) {
      if (stage.frame.name(i) !== name) continue;
      const { x, y } = poseOf({ stage, camera: viewer.camera }, i);
      if (x >= 0 && y >= 0 && x < viewer.camera.width && y < viewer.camera.height) return inWindow(viewer, x, y);
    }
    return null;
  },
};

/** @type {(viewer: Viewer, x: number, y: number) => [number, number]} */
function inWindow({ canvas }, x, y) {
  const { left, top } = canvas.getBoundingClientRect();
  return [left + x, top + y];
}

/**
 * @param {Viewer} viewer
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
function pixelOf({ canvas }, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * @param {Viewer} viewer
 * @param {MouseEvent} event
 */
async function click(viewer, event) {
  const pixel = pixelOf(viewer, event);
  const i = viewer.pick(...pixel);
  const frame = viewer.stage?.frame;
  const who = frame && i >= 0 ? frame.someone(i) : null;
  const { tool } = store;
  if (tool) {
    const [x, z] = viewer.camera.toWorld(...pixel).map((blocks) => Math.round(blocks * 100) / 100);
    const kind = frame && i >= 0 ? frame.look(i).kind : '';
    const y = await viewer.land.heightAt(x, z);
    if (tool.click([x, y, z], who && { ...who, kind }, event) !== false) return;
  }
  update({ selected: who });
}

/** @type {(viewer: Viewer, dx: number, dy: number) => void} */
function pan(viewer, dx, dy) {
  if (store.followed) update({ followed: null });
  viewer.camera.pan(dx, dy);
  viewer.release();
}

/** @type {(viewer: Viewer, factor: number, at?: [number, number]) => void} */
function zoom(viewer, factor, at) {
  viewer.camera.zoom(factor, ...(at && !store.followed ? at : []));
  viewer.release();
}

/** @type {{keys: string[], label: string, icon: string, run: (viewer: Viewer) => void, on?: (viewer: Viewer) => boolean, off?: () => boolean}[]} */
const controls = [
  { keys: ['+', '='], label: 'Zoom in (+)', icon: 'M10 4v12M4 10h12', run: (viewer) => zoom(viewer, 1.5) },
  { keys: ['-', '_'], label: 'Zoom out (−)', icon: 'M4 10h12', run: (viewer) => zoom(viewer, 1 / 1.5) },
  {
    keys: ['Home'], label: 'Show everyone (Home)', icon: 'M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4',
    run(viewer) {
      update({ followed: null });
      viewer.fit();
    },
  },
  {
    keys: ['g', 'G'], label: 'Follow the selected (G)', icon: 'M10 5a5 5 0 1 0 0 10 5 5 0 0 0 0-10M10 1v4M10 15v4M1 10h4M15 10h4',
    run: () => update({ followed: store.followed && (!store.selected || store.followed.id === store.selected.id) ? null : store.selected }),
    on: () => Boolean(store.followed), off: () => !store.selected && !store.followed,
  },
  {
    keys: ['l', 'L'], label: 'Names (L)', icon: 'M4 17l6-14 6 14M6.5 12h7', on: (viewer) => viewer.named,
    run(viewer) {
      viewer.named = !viewer.named;
      viewer.redraw();
    },
  },
];

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

/**
 * Has the mouse and the keys work the map, until a signal.
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 */
function listen(viewer, signal) {
  const { canvas } = viewer;
  /** @type {{at: [number, number], dragged: boolean} | null} */
  let held = null;
  /** @type {<K extends keyof HTMLElementEventMap>(name: K, handle: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (name, handle) => canvas.addEventListener(name, handle, { signal, passive: false });
  on('pointerdown', (event) => {
    if (event.button > 1) return;
    held = { at: pixelOf(viewer, event), dragged: false };
    canvas.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event) => {
    const at = pixelOf(viewer, event);
    if (held && (held.dragged ||= Math.hypot(at[0] - held.at[0], at[1] - held.at[1]) > 4)) {
      pan(viewer, at[0] - held.at[0], at[1] - held.at[1]);
      held.at = at;
    }
    viewer.pointer = held?.dragged ? null : at;
    viewer.redraw();
  });
  on('pointerup', (event) => {
    if (held && !held.dragged && event.button === 0) void click(viewer, event);
    held = null;
  });
  on('pointercancel', () => (held = null));
  on('pointerleave', () => {
    viewer.pointer = null;
    viewer.redraw();
  });
  on('dblclick', () => !store.tool && store.selected && update({ followed: store.selected }));
  on('wheel', (event) => {
    event.preventDefault();
    zoom(viewer, Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), pixelOf(viewer, event));
  });
  addEventListener('keydown', (event) => {
    const arrow = event.target === canvas && arrows[event.key];
    const control = controls.find(({ keys }) => keys.includes(event.key));
    if (isTyping(event) || (!arrow && !control)) return;
    event.preventDefault();
    if (arrow) pan(viewer, ...arrow);
    else control?.run(viewer);
  }, { signal });
}

/**
 * Returns all that is written over the map, so that the page changes only when that does.
 * @param {Viewer} viewer
 */
function captionsOf(viewer) {
  const { camera, hovered, pointer, stage } = viewer;
  const outlook = viewer.outlook(store.selected?.id);
  const blocks = rule(camera.scale);
  const key = (outlook?.senses ?? []).map(({ kind, range, angle, idle }) => ({
    ink: senseInks[kind], idle, text: `${kind} ${Number(range.toFixed(1))}${angle < 360 ? `, ${Math.round(angle)}°` : ''}`,
  }));
  if (outlook?.target) key.push({ ink: inks.hurt, idle: false, text: 'target' });
  if (outlook?.way.length) key.push({ ink: inks.way, idle: false, text: 'path' });
  let tip = null;
  if (stage && pointer && hovered >= 0) {
    const { frame } = stage;
    const { title, species, kind, elite, boss } = frame.look(hovered);
    const quest = frame.head.markers.find(({ who }) => who === frame.id(hovered));
    tip = {
      name: frame.name(hovered), what: kind === 'player' ? 'Player' : `${title ?? species}${boss ? ', boss' : elite ? ', elite' : ''}`, quest: quest && `${quest.symbol} ${quest.title}`,
      how: [frame.state(hovered), frame.alive(hovered) && `${Math.ceil(100 * frame.health(hovered))}% health`, frame.leads(hovered) && 'leads its flock'].filter(Boolean).join(' · '),
      style: {
        ...(pointer[0] < camera.width - 260 ? { left: `${pointer[0] + 14}px` } : { right: `${camera.width - pointer[0] + 14}px` }),
        ...(pointer[1] < camera.height - 110 ? { top: `${pointer[1] + 14}px` } : { bottom: `${camera.height - pointer[1] + 14}px` }),
      },
    };
  }
  return { blocks, bar: Math.round(blocks * camera.scale), key, tip, named: viewer.named, at: pointer && camera.toWorld(...pointer).map(Math.floor).join(', ') };
}

function SessionMap() {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [captions, setCaptions] = useState(/** @type {ReturnType<typeof captionsOf> | null} */ (null));
  const tool = useStore((s) => s.tool);
  const followed = useStore((s) => s.followed);
  const chosen = useStore((s) => `${s.selected?.id} ${s.player?.id}`);
  useLayoutEffect(() => {
    let written = '';
    const viewer = new Viewer(/** @type {HTMLCanvasElement} */ (canvas.current), () => {
      const next = captionsOf(viewer);
      if (written !== (written = JSON.stringify(next))) setCaptions(next);
    });
    const [listening, sizes] = [new AbortController(), new ResizeObserver(viewer.redraw)];
    shown.viewer = viewer;
    listen(viewer, listening.signal);
    sizes.observe(viewer.canvas);
    return () => {
      if (shown.viewer === viewer) shown.viewer = null;
      listening.abort();
      sizes.disconnect();
      viewer.close();
    };
  }, []);
  useEffect(() => shown.viewer?.redraw(), [chosen, followed]);
  const { viewer } = shown;
  const tip = captions?.tip;
  return html`<canvas ref=${canvas} class="map-canvas ${tool ? 'armed' : tip ? 'over' : ''}" tabindex="0" role="application"
      aria-label="The map. The arrows move it, and the list beside it has everyone on it." />
    ${tool && html`<p class="map-plate map-hint" role="status">${tool.hint}</p>`}
    ${viewer && captions && html`
      <div class="map-controls" role="toolbar" aria-label="Map">
        ${controls.map(({ label, icon, run, on, off }) => html`<button class="icon" title=${label} aria-label=${label} aria-pressed=${on?.(viewer)} disabled=${off?.()} onClick=${() => run(viewer)}>
          <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${icon} /></svg>
        </button>`)}
      </div>
      <div class="map-foot">
        <p class="map-plate map-scale numbers">
          <i style=${{ width: `${captions.bar}px` }} />${captions.blocks} ${captions.blocks === 1 ? 'block' : 'blocks'}${captions.at && html`<span class="faint">at ${captions.at}</span>`}
        </p>
        ${(captions.key.length > 0 || followed) && html`<p class="map-plate map-key">
          ${followed && html`<span class="faint">Following ${followed.name}</span>`}
          ${captions.key.map(({ ink, idle, text }) => html`<span class=${idle ? 'idle' : ''} title=${idle ? 'Only other states use this' : undefined}><i style=${{ background: ink }} />${text}</span>`)}
        </p>`}
      </div>`}
    ${tip && html`<div class="map-plate map-tip" style=${tip.style}>
      <b>${tip.name}</b> <span class="faint">${tip.what}</span><p>${tip.how}</p>${tip.quest && html`<p class="map-quest">${tip.quest}</p>`}
    </div>`}`;
}

export function WorldMap() {
  return html`<${SessionMap} key=${useStore((s) => s.status.session)} />`;
}
