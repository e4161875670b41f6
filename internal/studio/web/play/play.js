// Playing in the world: the tools in the bar, and what lies over the map.
import { store, useCall, useStore } from '../store.js';
import { html, useEffect, useLayoutEffect, useRef, useState } from '../ui.js';
import { errand, steerPlayer } from './actions.js';
import { Card } from './card.js';
import { Dialogue } from './dialogue.js';
import { isSteering, listenToKeys } from './keys.js';
import { SpawnPalette } from './palette.js';
import { Players, Saving, Sky } from './panels.js';

export { spawnTool } from './actions.js';

/**
 * A button, and the panel that it opens.
 * @param {{id: string, title: string, panel: Function, disabled?: boolean}} props
 */
function Menu({ id, title, panel, disabled }) {
  const [open, setOpen] = useState(false);
  const whole = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!open) return undefined;
    const field = whole.current?.querySelector('form input');
    if (field instanceof HTMLInputElement) (field.focus(), field.select());
    /** @param {PointerEvent} event */
    const away = ({ target }) => target instanceof Node && !whole.current?.contains(target) && setOpen(false);
    /** @param {KeyboardEvent} event */
    const escape = (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      whole.current?.querySelector('button')?.focus();
      setOpen(false);
    };
    addEventListener('pointerdown', away, true);
    addEventListener('keydown', escape, true);
    return () => {
      removeEventListener('pointerdown', away, true);
      removeEventListener('keydown', escape, true);
    };
  }, [open]);
  return html`<div class="play-menu" ref=${whole}>
    <button id=${id} aria-haspopup="dialog" aria-expanded=${open} disabled=${disabled} onClick=${() => setOpen(!open)}>${title}</button>
    ${open && html`<div class="play-panel" role="dialog" aria-label=${title}><${panel} close=${() => setOpen(false)} /></div>`}
  </div>`;
}

export function PlayTools() {
  const recording = useStore((s) => s.status.recording);
  return html`<div class="row play-tools">
    <${Menu} id="play-spawn" title="Spawn" panel=${SpawnPalette} disabled=${recording} />
    <${Menu} id="play-sky" title="Time and weather" panel=${Sky} disabled=${recording} />
    <${Menu} id="play-as" title="Play as" panel=${Players} />
    <${Menu} id="play-save" title="Save as scenario" panel=${Saving} disabled=${recording} />
  </div>`;
}

export function PlayLayer() {
  const player = useStore((s) => s.player);
  const selected = useStore((s) => s.selected?.id);
  const moment = useStore((s) => s.player && `${s.status.session} ${s.status.revision} ${s.status.tick}`);
  const live = useStore((s) => s.status.live);
  const playing = useStore((s) => s.status.playing);
  const bound = useStore(() => errand.target);
  /** @type {import('./card.js').View | undefined} */
  const view = useCall('play-view', player && { player: player.id, target: selected }, [moment]).result;
  const latest = useRef(view);
  latest.current = view;
  useLayoutEffect(() => listenToKeys(() => latest.current), []);
  useEffect(() => { // one step goes only so far
    if (view?.alive && !view.walking && isSteering() && live && store.status.playing) void steerPlayer();
  }, [view]);
  if (!player || view === undefined) return null;
  return html`<div class="play-layer">
    <${Card} view=${view} live=${live} />
    <div class="play-stage">
      <div class="play-notes" role="log">
        ${view?.notes.map(({ tick, text, bad }, i) => html`<p key="${tick} ${text} ${view.notes.findIndex((other) => other.tick === tick) - i}" class=${bad ? 'bad' : ''}>${text}</p>`)}
        ${bound && live && html`<p>${playing ? `Walking up to ${bound.name}` : `Press Space to let the world run, and walk up to ${bound.name}`}</p>`}
      </div>
      ${view?.talk && html`<${Dialogue} talk=${view.talk} live=${live} />`}
    </div>
  </div>`;
}
