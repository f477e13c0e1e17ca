// Keeps what is typed into a form that has data-draft="KEY", until the server has accepted it. The draft survives a
// reload, and is the same in every tab. With data-draft-keep it stays even after the form was accepted.
// A field with data-in-draft is kept even if it was not edited, and one with data-draft-value is kept as that.
//
// A draft includes the form's field "seen" as it was when the typing began, so that an old draft is found stale.
import { hasEdits, isEditable, isEdited, nameOf, servedValueOf, setValue, valueOf } from './fields.js';
import { fullKey, recall, remember } from './storage.js';

const known = new WeakSet();
const unsaved = new Set();
let isRestoring = false;

const keyOf = (form) => `draft/${form.dataset.draft}`;
const isLasting = (form) => 'draftKeep' in form.dataset;
const fieldsOf = (form) => [...form.elements].filter((field) => isEditable(field) && field.type !== 'password');
const draftForms = () => [...document.querySelectorAll('form[data-draft]')];
const savedForms = () => draftForms().filter((form) => !unsaved.has(form));

function storedDraft(form) {
  try {
    return JSON.parse(recall(keyOf(form)));
  } catch (error) {
    return null;
  }
}

/** A form has at most one note of each kind, and none if `text` is empty. */
function showNote(form, kind, text) {
  const old = form.querySelector(`.${kind}`);
  if (old && !text) {
    old.remove();
  }
  if (old || !text) {
    return null;
  }
  const note = Object.assign(document.createElement('p'), { className: `note odd form-note ${kind}`, textContent: text });
  note.setAttribute('role', 'status');
  return form.appendChild(note);
}

/** Live updates leave the newest facts in data-latest while the form has edits. */
function showStaleness(form) {
  const seen = form.elements.seen;
  if (seen && 'latest' in seen.dataset && !hasEdits(form)) {
    seen.value = seen.dataset.latest;
  }
  const isStale = seen && 'latest' in seen.dataset && seen.value !== seen.dataset.latest;
  showNote(form, 'outdated', isStale ? '! This has changed since you began to type. Read it again before you send.' : '');
}

export function keepDraft(form) {
  showStaleness(form);
  if (!form.dataset.draft) {
    return;
  }
  const belongsToDraft = (field) => isEdited(field) || ('inDraft' in field.dataset && hasEdits(form));
  const fields = fieldsOf(form).filter((field) => isLasting(form) || belongsToDraft(field));
  const draft = { fields: Object.fromEntries(fields.map((field) => [nameOf(field), field.dataset.draftValue || valueOf(field)])) };
  draft.seen = form.elements.seen && form.elements.seen.value;
  const isKept = remember(keyOf(form), fields.length > 0 ? JSON.stringify(draft) : '') || fields.length === 0;
  unsaved[isKept ? 'delete' : 'add'](form);
  showNote(form, 'unsaved', isKept ? '' : '! This browser has no room for your draft, or does not let it be saved.');
  if (fields.length === 0) {
    showNote(form, 'restored', '');
  }
}

function fill(form, draft) {
  isRestoring = true;
  for (const field of fieldsOf(form)) {
    const value = nameOf(field) in draft.fields ? draft.fields[nameOf(field)] : servedValueOf(field);
    if (value !== valueOf(field)) {
      setValue(field, value);
      field.dispatchEvent(new Event('input', { bubbles: true }));
    }
  }
  isRestoring = false;
  const seen = form.elements.seen;
  if (seen && draft.seen) {
    seen.dataset.latest = seen.dataset.latest || seen.value;
    seen.value = draft.seen;
  }
  showStaleness(form);
}

/** For a form that the server has accepted, or whose draft is not wanted. */
export function dropDraft(form) {
  if (!isLasting(form)) {
    form.querySelectorAll('[type=file], [type=password]').forEach((field) => (field.value = ''));
    fill(form, { fields: {} });
    keepDraft(form);
  }
}

function restore(form) {
  const draft = storedDraft(form);
  if (draft || !isLasting(form)) {
    fill(form, draft || { fields: {} });
  }
  if (isLasting(form)) {
    return;
  }
  const note = showNote(form, 'restored', draft && hasEdits(form) ? 'This is a draft that you have not sent. ' : '');
  if (note) {
    const discard = Object.assign(document.createElement('button'), { type: 'button', className: 'small', textContent: 'Discard' });
    discard.addEventListener('click', () => dropDraft(form));
    note.append(discard);
    for (let box = form.closest('details'); box; box = box.parentElement.closest('details')) {
      box.open = true;
    }
  }
}

function meetForms() {
  for (const form of draftForms().filter((it) => !known.has(it))) {
    known.add(form);
    if (storedDraft(form)) {
      restore(form);
    }
  }
  [...document.forms].forEach(showStaleness);
}

export function startDrafts() {
  // A browser fires both for a choice, but a program that drives it may fire only one.
  for (const kind of ['input', 'change']) {
    document.addEventListener(kind, (event) => !isRestoring && event.target.form && keepDraft(event.target.form));
  }
  document.addEventListener('live-update', meetForms);
  addEventListener('storage', (event) => savedForms().filter((form) => fullKey(keyOf(form)) === event.key).forEach(restore));
  // A page that the Back button brings back has missed what other tabs did.
  addEventListener('pageshow', (event) => event.persisted && savedForms().forEach(restore));
  addEventListener('beforeunload', (event) => unsaved.size > 0 && event.preventDefault());
  meetForms();
}
