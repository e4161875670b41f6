// The inspector: whoever is selected, at the tick that is shown.
import { backend } from '../backend.js';
import { store, update, useCall, useStore } from '../store.js';
import { html, IconButton, runText, useEffect, useKept, useRef, useState } from '../ui.js';
import { States } from './graph.js';
import { AllValues, Memory } from './lists.js';
import { arrival, mainOf, Moment, sentence, stateText, Who } from './parts.js';
import { Mind } from './tree.js';
import { Why } from './why.js';

/** @import { Someone } from '../store.js' */
/** @import { Answer, Body, Card, View } from './types.js' */

const absences = /** @type {Record<string, string>} */ ({
  asleep: 'Asleep', distant: 'Distant', detail: 'Fewer turns', spawnLock: 'Spawn lock', dead: 'Dead', faulted: 'Faulted', gone: 'Not here',
});

/**
 * Keeps the last view of someone, with the last design that was sent.
 * @param {string} id
 * @param {string} not
 */
function useView(id, not) {
  const [view, setView] = useState(/** @type {View | null} */ (null));
  const stream = useRef(/** @type {import('../backend.js').Stream | null} */ (null));
  useEffect(() => {
    stream.current = backend.stream('inspect', (next) => setView((last) => ({ design: last?.design, ...next })));
    return () => stream.current?.close();
  }, []);
  useEffect(() => stream.current?.send({ id, session: store.status.session, not }), [not]);
  return view;
}

/** @param {{card: Card, answer: Answer | null}} props */
function Standing({ card, answer }) {
  const entry = card.state && arrival(answer?.entries ?? [], card.state);
  const opens = (/** @type {string} */ tab, /** @type {string} */ subject, /** @type {string} */ title) =>
    html`<button class="link" title=${title} onClick=${() => update({ tab, subject })}>${subject}</button>`;
  const health = Math.max(0, card.health);
  return html`<div class="insp-line insp-what">
      <span class="insp-grow faint">
        ${!card.schedule && card.kind} ${card.schedule && opens('schedules', card.schedule, 'Open its schedule')}${card.monster && opens('bestiary', card.monster, 'Open its card')}
        ${card.role && html`${card.schedule && ', role '}<b>${card.role}</b>`}
      </span>
      <meter aria-label="Health" max=${card.maxHealth} low=${card.maxHealth * 0.25} high=${card.maxHealth * 0.55} optimum=${card.maxHealth} value=${health} />
      <span class="numbers">${Math.ceil(health)}<span class="faint"> / ${Math.ceil(card.maxHealth)}</span></span>
    </div>
    ${(card.state || card.block) && html`<div class="insp-line insp-now">
      ${card.state && html`<span class="insp-chip" id="insp-state">${stateText(card.state)}</span>`}
      ${entry && html`<span class="faint insp-grow">${stateText(card.state ?? '').includes('.') && `${mainOf(entry.to)} `}since <${Moment} at=${entry} />, from ${mainOf(entry.from ?? '')}</span>`}
      ${card.block && html`<span class="insp-chip block">${card.block}</span>`}
    </div>`}
    ${(card.role || card.monster || card.flock) && html`<div class="insp-line insp-ties faint">
      <span>Target: ${card.target ? html`<${Who} who=${card.target} />` : 'none'}</span>
      ${card.flock && html`<span>${card.leader?.name === card.name ? `Leads a flock of ${card.flock}` : html`Flock of ${card.flock}${card.leader && html`, led by <${Who} who=${card.leader} />`}`}</span>`}
    </div>`}`;
}

/**
 * Says why there is no ordinary turn to show.
 * @param {{view: View}} props
 */
function Absence({ view: { card, answer, error, tick, replaying } }) {
  const say = (/** @type {string} */ word, /** @type {unknown} */ text, tint = 'warn') => html`<p class="insp-absence" role="status"><span class="badge ${tint}">${word}</span> ${text}</p>`;
  if (error) return say('No answer', sentence(error), 'bad');
  if (replaying) return say('Replaying', 'The world is large, so its turn takes some seconds to find.', '');
  if (answer?.absence) {
    const { reason, says } = answer.absence;
    const older = reason === 'detail' && answer.minds.some((turn) => turn.mind !== 'schedule') && ` Its last turn, at ${runText(answer.turn.seconds)}, is shown.`;
    return say(absences[reason] ?? reason, [card && reason === 'gone' ? 'It has only just come, and has had no turn.' : sentence(says), older], ['dead', 'faulted'].includes(reason) ? 'bad' : 'warn');
  }
  if (!card) return say(absences.gone, 'It is not in the world at this moment.');
  if (answer?.parted) return say('Parted', 'The replay has gone another way than the recording, and this is about the replay.');
  if (answer || ['player', 'item'].includes(card.kind)) return null;
  return say('No turn yet', `${tick > store.status.first ? 'The files have just been reloaded' : 'The world has only just begun'}. Play, or step one tick.`, '');
}

/**
 * Shows that the view is of another tick than a paused world, as while a large one is replayed.
 * @param {{tick?: number}} props
 */
function Lag({ tick }) {
  return useStore((s) => !s.status.playing && s.status.tick !== tick) && html`<span class="insp-lag faint">catching up…</span>`;
}

/** @param {{who: Someone, tab: string, setTab: (tab: string) => void, wide: boolean, setWide: (wide: boolean) => void}} props */
function Inspected({ who, tab, setTab, wide, setWide }) {
  const [not, setNot] = useKept('why not', '', `${store.status.session} ${who.id}`);
  const view = useView(who.id, not);
  const followed = useStore((s) => s.followed?.id === who.id);
  const { card, design } = view ?? {};
  const minded = card && !['player', 'item'].includes(card.kind);
  const split = wide && minded;
  const tabs = /** @type {[string, (props: any) => unknown][]} */ ([
    minded && !split && [card.monster ? 'Tree' : card.schedule ? 'Day' : 'Instructions', Mind, 'mind'],
    design?.states.length && ['States', States],
    [minded ? 'Memory' : 'Now', Memory],
    minded && ['Values', AllValues],
    minded && ['Why', Why],
  ].filter(Boolean));
  const idOf = (/** @type {unknown[]} */ entry) => String(entry[2] ?? entry[0]).toLowerCase();
  const current = tabs.find((entry) => idOf(entry) === tab) ?? tabs[0];
  /** @param {string} goal */
  const ask = (goal) => {
    setNot(goal);
    setTab('why');
  };
  const subject = { card, design, answer: view?.answer, links: view?.links ?? [], born: view?.born, not: design?.goals.includes(not) ? not : '', ask, wide };
  return html`<div class="insp ${split ? 'wide' : ''}" data-tick=${view?.tick}>
    <div class="insp-head">
      <div class="row">
        <h2 class="insp-grow" title=${who.name}>${who.name}</h2>
        <${Lag} tick=${view?.tick} />
        <button class="small" aria-pressed=${followed} title="Keep it in the middle of the map" onClick=${() => update({ followed: followed ? null : who })}>Follow</button>
        ${minded && html`<button class="small" aria-pressed=${wide} title="Show its mind beside the other tabs" onClick=${() => setWide(!wide)}>Wide</button>`}
        <${IconButton} icon="close" label="Select nobody" onClick=${() => update({ selected: null })} />
      </div>
      ${card && html`<${Standing} card=${card} answer=${view?.answer} />`}
      ${view && html`<${Absence} view=${view} />`}
    </div>
    ${card && design && html`
      ${split && html`<div class="insp-body insp-beside"><${Mind} ...${subject} /></div>`}
      <nav class="tabs" aria-label="Inspector">
        ${tabs.map((entry) => html`<button id="insp-tab-${idOf(entry)}" aria-current=${entry === current} onClick=${() => setTab(idOf(entry))}>${entry[0]}</button>`)}
      </nav>
      <div class="insp-body" key=${idOf(current)}><${current[1]} ...${subject} /></div>`}
  </div>`;
}

function Nobody() {
  const moment = useStore((s) => `${s.status.session} ${s.status.revision} ${s.status.playing || s.status.tick}`);
  const { result } = useCall('inspect-census', {}, [moment]);
  const tallies = /** @type {{kind: string, of: string, count: number, first: Body}[]} */ (result ?? []);
  const empty = result !== undefined && tallies.length === 0 && !store.status.recording;
  const plurals = /** @type {Record<string, string>} */ ({ townsperson: 'Townsfolk', player: 'Players' });
  return html`<div class="insp"><div class="insp-body">
    <div class="insp-nobody">
      <h2>${empty ? 'The world is empty' : 'Nobody is selected'}</h2>
      <p class="faint">${empty ? html`<b>Spawn</b>, above, puts in any role, monster or townsperson, and <b>Play as</b> a player for them to meet.`
        : 'Click someone on the map or in the list to see what they decide in each tick, what they keep in mind, and why.'}</p>
    </div>
    ${tallies.length > 0 && html`<section class="insp-facts">
      <header><h3>Start with one of these</h3></header>
      ${tallies.map(({ kind, of, count, first }) => html`<div class="insp-fact">
        <span class="insp-grow">${of || plurals[kind]} <span class="faint">${of && kind}</span></span>
        <span class="insp-amount"><${Who} who=${first} />${count > 1 && ` and ${count - 1} more`}</span>
      </div>`)}
    </section>`}
  </div></div>`;
}

export function Inspector() {
  const who = useStore((s) => s.selected);
  const session = useStore((s) => s.status.session);
  const [tab, setTab] = useKept('inspector tab', 'mind');
  const [wide, setWide] = useKept('inspector wide', false);
  return who ? html`<${Inspected} key=${`${session} ${who.id}`} who=${who} tab=${tab} setTab=${setTab} wide=${wide} setWide=${setWide} />` : html`<${Nobody} />`;
}
