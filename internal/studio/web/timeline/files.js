// Opens a recording, and saves the session as one.
import { backend } from '../backend.js';
import { act, toast, useStore } from '../store.js';
import { html, useRef } from '../ui.js';

const MOST = 512; // MiB, as maxUpload in timeline.go

/** @param {{currentTarget: HTMLInputElement}} event */
async function open({ currentTarget: picker }) {
  const file = picker.files?.[0];
  if (file && file.size > MOST * 2 ** 20) toast(`${file.name} passes the limit of ${MOST} MiB: name it to throng studio instead.`, true);
  else if (file) await act(`recording?name=${encodeURIComponent(file.name)}`, file);
  picker.value = ''; // so that the same one can be opened again
}

export function Files() {
  const name = useStore((s) => s.status.name);
  const recording = useStore((s) => s.status.recording);
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const save = () => Object.assign(document.createElement('a'), { href: backend.picture('recording'), download: `${name || 'session'}.rec` }).click();
  return html`<input ref=${picker} id="tl-picker" type="file" hidden onChange=${open} />
    <button class="small" title="Show a recording in place of this world" onClick=${() => picker.current?.click()}>Open recording</button>
    ${!recording && html`<button class="small" title="Save the session for throng replay and throng why. After a reload, that is the part that the playhead is in" onClick=${save}>Save recording</button>`}`;
}
