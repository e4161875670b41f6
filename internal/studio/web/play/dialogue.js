// The dialogue window.
import { backend } from '../backend.js';
import { store, useStore } from '../store.js';
import { html, useEffect, useLayoutEffect, useRef, useState } from '../ui.js';
import { doAs } from './actions.js';

/** @typedef {{npc: string, by: string, topic: string, text: string, shown: number, times: number[], choices: string[]}} Talk see avatar.Talk */

/** The real seconds by which the text may run on from what the world last said. */
const mostAhead = 0.2;

/**
 * A line as far as the world has shown it, and between two reports as far as it will have.
 * @param {{talk: Talk}} props
 */
function Line({ talk }) {
  const speed = useStore((s) => (s.status.playing ? s.status.speed : 0));
  const [ahead, setAhead] = useState(0);
  const reported = useRef(0);
  useLayoutEffect(() => {
    if (!speed || talk.shown < reported.current) setAhead(0);
    reported.current = talk.shown;
    const since = performance.now();
    let frame = 0;
    const run = () => {
      const waited = (performance.now() - since) / 1000;
      const second = (talk.times[talk.shown - 1] ?? 0) + Math.min(waited, mostAhead) * speed;
      setAhead((count) => Math.max(count, talk.times.filter((time) => time <= second).length));
      if (waited < mostAhead) frame = requestAnimationFrame(run);
    };
    if (speed && talk.shown < talk.times.length) run();
    return () => cancelAnimationFrame(frame);
  }, [talk, speed]);
  const letters = [...talk.text];
  const count = Math.max(ahead, talk.shown);
  // What is to come keeps its room, so that no word jumps to the next line.
  return html`<p class="play-line" aria-label=${talk.text}>
    <span class="play-said">${letters.slice(0, count).join('')}</span><span class=${speed ? 'play-unsaid' : 'play-unsaid paused'}>${letters.slice(count).join('')}</span>
  </p>`;
}

/** @param {{talk: Talk, live: boolean}} props */
export function Dialogue({ talk, live }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => { // so that Enter does not go to the last button that was clicked
    if (live && !document.activeElement?.matches('input')) box.current?.focus({ preventScroll: true });
  }, [talk.text, talk.choices.length]);
  const whole = talk.shown >= talk.times.length;
  const goOn = () => live && talk.choices.length === 0 && doAs('SkipLine');
  return html`<section class="play-dialogue" role="dialog" aria-label="Conversation" tabindex="-1" ref=${box}>
    ${talk.npc
      ? html`<img class="play-portrait" alt="" src=${backend.picture(`portrait?id=${encodeURIComponent(talk.npc)}&r=${store.status.revision}`)} />`
      : html`<span class="play-portrait" aria-hidden="true">${[...talk.by][0]}</span>`}
    <div class="play-words">
      <h2><span class="play-speaker">${talk.by}</span> <span class="faint">${talk.topic}</span></h2>
      ${talk.text && html`<div onClick=${goOn}><${Line} key=${talk.text} talk=${talk} /></div>`}
      ${talk.choices.length > 0 && html`<div class="play-choices">
        ${talk.choices.map((text, i) => html`<button disabled=${!live} onClick=${() => doAs('Choose', { To: i + 1 })}><kbd>${i + 1}</kbd><span>${text}</span></button>`)}
      </div>`}
      <div class="row play-foot">
        ${live ? html`
          ${talk.choices.length === 0 && html`<button class="small" id="play-skip" onClick=${goOn}>${whole ? 'Go on' : 'Skip'} <kbd>Enter</kbd></button>`}
          <button class="small" onClick=${() => doAs('EndTalk')}>Leave <kbd>Esc</kbd></button>`
        : html`<span class="faint">This has happened, and can only be read.</span>`}
      </div>
    </div>
  </section>`;
}
