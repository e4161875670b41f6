// The draft and its history. They lie outside the components, so that they outlast a change of tab.
import { backend } from '../backend.js';
import { update, useStore } from '../store.js';
import { fileName, valueWords } from './model.js';

/** @import { Draft, Edit, Fault, Outcome } from './model.js' */

/** @type {Draft} */
const none = { held: null, values: null };

export const desk = {
  draft: none,
  past: /** @type {Draft[]} */ ([]),
  future: /** @type {Draft[]} */ ([]),
  /** Which day is shown. See Occasion in package amend. */
  on: {
    schedule: '', date: '', minute: 480, weather: 'Clear', seed: '1',
    luck: /** @type {Record<string, boolean | undefined>} */ ({}),
    facts: /** @type {Record<string, boolean>} */ ({}),
    friendships: /** @type {Record<string, number>} */ ({}),
  },
  follow: false,
  block: '',
  /** The rule that edits of the block are kept to. */
  rule: '',
  snap: 15,
  alone: false,
  /** What came of the last thing that the user did. */
  said: { tone: '', text: '', faults: /** @type {Fault[]} */ ([]) },
  /** Counts what the user has done, refused or not. */
  turn: 0,
};

let version = 0;

/** @param {Partial<typeof desk>} change */
export function set(change) {
  Object.assign(desk, change);
  version++;
  update({});
}

export const useDesk = () => useStore(() => version);

export const unsaved = () => desk.draft.values ?? [];

/** What every call takes. */
export const asking = () => ({ draft: desk.draft, on: desk.on, follow: desk.follow });

/** @type {(tone: string, text: string, faults?: Fault[] | null) => void} */
export const say = (tone, text, faults) => set({ said: { tone, text, faults: faults ?? [] }, turn: desk.turn + 1 });

let queue = Promise.resolve();

/**
 * Does one thing after the other, since each starts from the draft that the last one left.
 * @param {() => unknown} work
 */
export const inTurn = (work) => (queue = queue.then(work).then(() => {}, (/** @type {Error} */ error) => say('bad', error.message)));

/** @param {Draft} draft */
const take = (draft) => set({ draft, past: [...desk.past, desk.draft], future: [] });

/** @param {Edit} edit */
export const trying = (edit) => ({ ...asking(), edit: { alone: desk.alone, rule: edit.block === desk.block ? desk.rule : '', ...edit } });

/** @param {Edit | (() => Promise<Edit | null>)} edit a function, if it depends on the edits before it */
export const attempt = (edit) => inTurn(async () => {
  const wanted = typeof edit === 'function' ? await edit() : edit;
  if (!wanted) return;
  /** @type {Outcome} */
  const { draft, refused, warnings, values } = await backend.call('schedule-try', trying(wanted));
  if (!draft) return say('bad', 'Refused, and nothing has changed:', refused);
  if (values.length) take(draft);
  say(warnings ? 'warn' : 'good', values.length ? `${values.map(valueWords).join('; ')}.` : 'That changes nothing.', warnings);
});

/** @type {(from: 'past' | 'future', to: 'past' | 'future', done: string) => unknown} */
const travel = (from, to, done) => inTurn(() => {
  if (!desk[from].length) return;
  set({ draft: desk[from].at(-1), [from]: desk[from].slice(0, -1), [to]: [...desk[to], desk.draft] });
  say('', `${done}. Unsaved values: ${unsaved().length}.`);
});

export const undo = () => travel('past', 'future', 'Undone');
export const redo = () => travel('future', 'past', 'Redone');

/** @type {(paths: string[]) => Draft} */
const without = (paths) => ({
  held: Object.fromEntries(Object.entries(desk.draft.held ?? {}).filter(([path]) => !paths.includes(path))),
  values: unsaved().filter((v) => !paths.includes(v.file)),
});

/** @param {string[]} paths */
export const discard = (paths) => inTurn(() => {
  take(without(paths));
  say('', `The edits to ${paths.map(fileName).join(', ')} are dropped. Undo brings them back.`);
});

export const carry = () => inTurn(async () => {
  take(await backend.call('schedule-carry', asking()));
  say('good', 'Your edits now lie on the new file. They are not saved yet.');
});

export const save = () => inTurn(async () => {
  if (!unsaved().length) return;
  /** @type {{saved: string[], problem: string}} */
  const { saved, problem } = await backend.call('schedule-save', asking());
  if (saved.length) set({ draft: without(saved), past: [], future: [] });
  say(problem ? 'bad' : 'good', (saved.length ? `Saved ${saved.map(fileName).join(', ')}. ` : '') + (problem && `Not saved: ${problem}.`));
});

addEventListener('beforeunload', (event) => {
  if (unsaved().length) event.preventDefault();
});
