// Which day is shown.
import { backend } from '../backend.js';
import { html, IconButton, useLayoutEffect, useRef } from '../ui.js';
import { desk, inTurn, set } from './desk.js';

/** @import { Day, Typed } from './model.js' */

/**
 * Shows another day or time. If the world was followed, the rest stays as it was there.
 * @param {Day | undefined} day
 * @param {Partial<typeof desk.on>} change
 */
export function preview(day, change) {
  const world = desk.follow && day && {
    date: day.sheet.planDate, minute: day.sheet.time.minute, weather: day.sheet.weather, seed: day.seed, luck: {},
    facts: Object.fromEntries((day.sheet.facts ?? []).map((fact) => [fact, true])), friendships: day.friendships,
  };
  set({ follow: false, on: { ...desk.on, ...world, ...change } });
}

/**
 * A field whose text is handed on once it is whole. What is being typed stays while the page is drawn again; what was refused does not.
 * @param {{value: string, onDone: (text: string) => unknown} & Record<string, unknown>} props
 */
export function Field({ value, onDone, ...rest }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const typing = useRef(false);
  const reset = () => {
    if (field.current && !typing.current) field.current.value = value;
  };
  useLayoutEffect(reset, [value, desk.turn]);
  /** @param {Typed} event */
  const done = ({ currentTarget }) => {
    if (!typing.current) return;
    typing.current = false;
    if (currentTarget.value.trim()) onDone(currentTarget.value.trim());
    else reset();
  };
  /** @param {KeyboardEvent & Typed} event */
  const press = (event) => {
    if (event.key === 'Enter') done(event);
    if (event.key !== 'Escape') return;
    typing.current = false;
    reset();
  };
  return html`<input ref=${field} data-value=${value} autocomplete="off" spellcheck=${false} onInput=${() => (typing.current = true)} onChange=${done} onBlur=${done} onKeyDown=${press} ...${rest} />`;
}

/** @param {{day?: Day, dates: string[]}} props */
export function Occasion({ day, dates }) {
  const sheet = day?.sheet;
  /** @type {(text: string, by: number) => unknown} */
  const go = (text, by) => inTurn(async () => {
    const date = (await backend.call('schedule-date', { on: { date: text || (desk.follow ? sheet?.planDate : desk.on.date) } }))[by + 1];
    if (date) preview(day, { date });
    set({ turn: desk.turn + 1 });
  });
  const weather = sheet?.weather ?? desk.on.weather;
  return html`<div class="bar sch-occasion">
    <div class="row">
      <${IconButton} icon="back" label="The day before" onClick=${() => go('', -1)} />
      <${Field} id="sch-date" aria-label="Date" list="sch-dates" value=${sheet?.planDate ?? desk.on.date} onDone=${(/** @type {string} */ text) => go(text, 0)} />
      <datalist id="sch-dates">${dates.map((date) => html`<option value=${date} />`)}</datalist>
      <${IconButton} icon="step" label="The day after" onClick=${() => go('', 1)} />
      <select aria-label="Weather" onChange=${(/** @type {Typed} */ e) => preview(day, { weather: e.currentTarget.value })}>
        ${(day?.weathers ?? [weather]).map((name) => html`<option selected=${name.toLowerCase() === weather.toLowerCase()}>${name}</option>`)}
      </select>
      <label class="row faint">Seed <${Field} class="sch-short" inputmode="numeric" value=${day?.seed ?? desk.on.seed}
        onDone=${(/** @type {string} */ seed) => inTurn(() => {
          if (!/^\d{1,20}$/.test(seed) || BigInt(seed) >= 2n ** 64n) throw new Error('A seed is a whole number, from 0.');
          preview(day, { seed: String(BigInt(seed)) });
        })} /></label>
      <button aria-pressed=${desk.follow} onClick=${() => (desk.follow ? preview(day, {}) : set({ follow: true }))}>Follow the world</button>
      ${sheet?.occasions?.map((name) => html`<span class="badge good">${name}</span>`)}
    </div>
    <div class="row">
      <label class="row faint"><input type="checkbox" checked=${!desk.alone} onChange=${() => set({ alone: !desk.alone })} />Neighbours give way</label>
      <select aria-label="Snap" value=${desk.snap} onChange=${(/** @type {Typed} */ e) => set({ snap: Number(e.currentTarget.value) })}>
        ${[1, 5, 10, 15, 30, 60].map((minutes) => html`<option value=${minutes}>Snap to ${minutes} min</option>`)}
      </select>
    </div>
  </div>`;
}
