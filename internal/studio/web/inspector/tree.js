// The whole mind as a tree that folds, with the last turn laid over it.
import { html, useLayoutEffect, useMemo, useRef, useState } from '../ui.js';
import { deciding, Finding, mainOf, Mark, sensorOf, Sourced, Values } from './parts.js';

/** @import { Step, Subject, Turn } from './types.js' */

/** @typedef {{key: string, step: Step, depth: number, folds: boolean, open: boolean, file?: string}} Line */

/** A tree of no more nodes than this is shown whole. */
const small = 32;
/** For so many seconds a step keeps what it last found. */
const lingers = 20;

/** @param {Step} step */
const isLit = (step) => ['passed', 'ran', 'waiting'].includes(step.outcome);

/**
 * @param {Step[] | null | undefined} steps
 * @returns {Step[]}
 */
export const everyStep = (steps) => (steps ?? []).flatMap((step) => [step, ...everyStep(step.steps)]);

/**
 * Returns the whole of a mind with the outcomes of a turn, which has only what was tested.
 * @param {Turn} whole
 * @param {Turn | undefined} turn
 */
function overlay(whole, turn) {
  const taken = new Map(everyStep(turn?.steps).map((step) => [step.id, step]));
  /** @type {(step: Step) => Step} */
  const lay = (step) => {
    const now = taken.get(step.id);
    const others = step.values?.filter((v) => !now?.values?.some((cited) => cited.name === v.name)) ?? [];
    return { ...step, outcome: now?.outcome ?? 'untested', says: now?.says, values: [...(now?.values ?? []), ...others], steps: step.steps?.map(lay) };
  };
  return (whole.steps ?? []).map(lay);
}

/**
 * Returns what a step found. One that is folded speaks for those inside it that decided it.
 * @param {Step} step
 * @param {boolean} folded
 * @returns {string[]}
 */
function findings(step, folded) {
  const sensor = sensorOf(step);
  if (sensor && !step.says) return step.outcome === 'elsewhere' ? [] : findings(sensor, true);
  if (step.kind === 'sensor' && step.name.startsWith('State ')) return [];
  const inside = folded ? deciding(step).filter((inner) => step.kind !== 'node' || inner.outcome === step.outcome) : [];
  const plain = !step.says && !['node', 'instruction'].includes(step.kind) && step.outcome !== 'untested' && !/^(Parent)?State /.test(step.name);
  const own = step.says ?? (plain ? step.values?.map((v) => `${v.name} is ${v.value}`).join(', ') : '');
  const within = inside.flatMap((inner) => findings(inner, true));
  return [...(own ? [own] : []), ...(step.name === 'Not' ? within.map((words) => `${words} (${inside[0].outcome}, under Not)`) : within)];
}

/**
 * Returns the state, ability or block that a step stands for, if any.
 * @param {Step} step
 * @param {string[]} goals
 */
function goalOf({ kind, name }, goals) {
  const word = kind === 'block' ? name : name === 'BasicAttack' ? 'basic' : /^(?:in|State|ParentState|UseAbility)[ (]([^ ,)]+)/.exec(name)?.[1];
  return goals.find((goal) => goal === word);
}

/** @param {{line: Line, goals: string[], ask: (goal: string) => void, fold: (key: string, open: boolean) => void, now: number}} props now is in seconds */
function Row({ line: { key, step, depth, folds, open, file }, goals, ask, fold, now }) {
  const [details, setDetails] = useState(false);
  const sensor = sensorOf(step);
  const says = [...new Set(findings(step, !open))];
  // What is tested only now and then would flicker past, so its last words stay a while, with their age.
  const last = useRef({ says, at: now, ran: false });
  if (step.outcome !== 'untested' || now < last.current.at) last.current = { says, at: now, ran: step.kind === 'node' && step.outcome === 'ran' };
  const age = now - last.current.at;
  const ago = `${Math.max(1, Math.round(age))} s ago`;
  // A node that ran said that it goes on, which is no longer so.
  const earlier = says.length === 0 && last.current.says.length > 0 && age < lingers && (last.current.ran ? `it last ran ${ago}` : `${ago}: ${last.current.says.join('; ')}`);
  const goal = !isLit(step) && goalOf(step, goals);
  const more = sensor ? sensor.name !== 'Any' : step.values?.length;
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (!folds || !['ArrowLeft', 'ArrowRight'].includes(event.key)) return;
    event.preventDefault();
    fold(key, event.key === 'ArrowRight');
  };
  const onClick = () => (more ? setDetails(!details) : folds && fold(key, !open));
  return html`<div class="insp-row ${step.outcome} ${isLit(step) ? 'lit' : ''}" style=${{ '--depth': depth }}>
    <div class="insp-held">
      <${Sourced} source=${step.source} brief=${step.source?.file === file}>
        <button class="insp-fold" tabindex="-1" disabled=${!folds} aria-label=${open ? 'Fold' : 'Unfold'} aria-expanded=${open} onClick=${() => fold(key, !open)} />
        <${Mark} outcome=${step.outcome} />
        <button class="insp-name" title=${step.name} aria-expanded=${more ? details : open} onClick=${onClick} onKeyDown=${onKeyDown}>${step.name}</button>
        ${goal && html`<button class="link insp-ask" onClick=${() => ask(goal)}>why not?</button>`}
      <//>
      ${says.map((words) => html`<div class="insp-says">${words}</div>`)}
      ${earlier && html`<div class="insp-says earlier" title=${earlier}>${earlier}</div>`}
    </div>
    ${details && html`<div class="insp-details">${sensor && html`<${Finding} step=${sensor} all />`}<${Values} values=${step.values} /></div>`}
  </div>`;
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveFocus(event) {
  const names = [...event.currentTarget.querySelectorAll('button.insp-name')];
  const at = names.findIndex((name) => name === event.target);
  const next = names[at + (event.key === 'ArrowDown' ? 1 : -1)];
  if (at < 0 || !['ArrowUp', 'ArrowDown'].includes(event.key)) return;
  event.preventDefault();
  if (next instanceof HTMLElement) next.focus();
}

/**
 * So that it stays still while it plays, nothing folds or shrinks by itself until the period, which is a main state or a block, is over.
 * @param {{title: string, steps: Step[], notes?: string[], period: string, follows?: boolean, now: number, goals: string[], ask: (goal: string) => void}} props
 */
function Tree({ title, steps, notes = [], period, follows, now, goals, ask }) {
  const [chosen, setChosen] = useState(/** @type {Record<string, boolean>} */ ({}));
  const [all, setAll] = useState(false);
  const [tidied, setTidied] = useState(0);
  const opened = useMemo(() => new Set(), [period, tidied]);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const whole = all || (steps[0]?.kind === 'node' && everyStep(steps).length <= small);
  /** @type {(list: Step[], depth: number, above: string, file?: string) => Line[]} */
  const lay = (list, depth, above, file) => list.flatMap((step, i) => {
    const key = step.id ? String(step.id) : `${above}/${i} ${step.name}`;
    const inside = (step.steps ?? []).filter((inner) => inner !== sensorOf(step));
    if (isLit(step)) opened.add(key);
    const open = inside.length > 0 && (chosen[key] ?? (whole || opened.has(key)));
    const line = { key, step, depth, folds: inside.length > 0, open, file: list[i - 1]?.source?.file ?? file };
    return [line, ...(open ? lay(inside, depth + 1, key, step.source?.file) : [])];
  });
  const held = () => /** @type {HTMLElement[]} */ ([...(box.current?.querySelectorAll('.insp-held') ?? [])]);
  useLayoutEffect(() => held().forEach((row) => (row.style.minHeight = '')), [opened, chosen]);
  useLayoutEffect(() => {
    const rows = held().filter((row) => !row.querySelector('.insp-lines'));
    rows.map((row) => row.offsetHeight).forEach((height, i) => (rows[i].style.minHeight = `${height}px`));
  });
  const taken = steps.some(isLit);
  useLayoutEffect(() => {
    const lit = [...(box.current?.querySelectorAll('.lit') ?? [])];
    const inState = lit.find((row) => row.querySelector('.insp-name')?.textContent?.startsWith(`in ${period}`));
    const runs = lit.filter((row) => row.matches('.ran')).at(-1) ?? lit.at(-1);
    if (follows) for (const row of [runs, inState]) row?.scrollIntoView({ block: 'nearest' });
  }, [opened, taken]);
  /** @param {boolean} everything */
  const show = (everything) => {
    setChosen({});
    setAll(everything);
    setTidied(tidied + 1);
  };
  const fold = (/** @type {string} */ key, /** @type {boolean} */ open) => setChosen({ ...chosen, [key]: open });
  return html`<section class="insp-tree" ref=${box} aria-label=${title} onKeyDown=${moveFocus}>
    <header>
      <h3>${title}</h3>
      ${steps[0]?.id && html`<button class="link" onClick=${() => show(false)}>Fold to the path</button><button class="link" onClick=${() => show(true)}>Unfold all</button>`}
    </header>
    <div class="insp-held">${notes.map((note) => html`<p class="insp-note">${note}</p>`)}</div>
    ${lay(steps, 0, '').map((line) => html`<${Row} key=${line.key} line=${line} goals=${goals} ask=${ask} fold=${fold} now=${now} />`)}
  </section>`;
}

/** @param {Subject} props */
export function Mind({ card, design, answer, ask }) {
  const day = answer?.minds.find((turn) => turn.mind === 'schedule');
  const turn = answer?.minds.find((other) => other.mind !== 'schedule');
  const ofDay = (/** @type {string} */ kind) => day?.steps?.filter((step) => step.kind === kind) ?? [];
  const busy = mainOf(card.state ?? '') !== mainOf(design.start);
  const shared = { goals: design.goals, ask, now: answer?.seconds ?? 0 };
  return html`
    ${day && html`<${Tree} title="Its day" steps=${ofDay('block')} notes=${day.notes} period=${card.block ?? ''} follows=${!busy} ...${shared} />`}
    ${design.mind && html`<${Tree} key=${design.mind.of} title=${design.mind.mind === 'role' ? 'Its instructions' : 'Its tree'} steps=${overlay(design.mind, turn)}
      notes=${turn?.notes} period=${mainOf(card.state ?? '')} follows=${!card.schedule || busy} ...${shared} />`}
    ${ofDay('rule').length > 0 && html`<${Tree} title="The rules of its day" steps=${ofDay('rule')} period=${card.block ?? ''} ...${shared} />`}
    ${!day && !design.mind && html`<p class="empty">${card.alive ? 'Its day shows once it has taken a tick.' : 'The dead have no day.'}</p>`}`;
}
