// Sends forms in the background, so that a refusal is shown in place and nothing that was typed is lost.
import { dropDraft, keepDraft } from './drafts.js';
import { isEditable, valueOf } from './fields.js';
import { withLocalTimes } from './time.js';

function showRefusal(form, text) {
  const note = Object.assign(document.createElement('p'), { className: 'note bad refusal', textContent: `✗ ${text}` });
  note.setAttribute('role', 'alert');
  // An update may have taken the form away meanwhile.
  if (form.isConnected) {
    form.append(note);
  } else {
    document.querySelector('main').prepend(note);
  }
  note.scrollIntoView({ block: 'nearest' });
}

function showPage(html, live) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  live.stop();
  document.title = page.title;
  document.querySelector('main').replaceWith(page.querySelector('main'));
  document.querySelector('main').dispatchEvent(new Event('live-update', { bubbles: true }));
  document.querySelector('main').focus();
  scrollTo(0, 0);
}

/** A browser refuses to read a file that was saved again after it was chosen. */
async function hasReadableFiles(form) {
  for (const chooser of form.querySelectorAll('[type=file]')) {
    for (const file of [...chooser.files]) {
      if (!(await file.slice(0, 1).arrayBuffer().catch(() => null))) {
        chooser.value = '';
        chooser.dispatchEvent(new Event('change'));
        showRefusal(form, `${file.name} has changed since you chose it, so nothing was sent. Choose it again.`);
        return false;
      }
    }
  }
  return true;
}

/** Lets a stale form be sent again. A live one rests on the facts that its unedited fields have followed, and no newer. */
function acceptLatestFacts(form, newest) {
  const { seen } = form.elements;
  seen.value = seen.dataset.latest = form.closest('[data-live]') ? seen.dataset.latest || seen.value : newest;
  keepDraft(form);
}

async function refuse(form, status, answer, live) {
  // The page may be behind, as when the session has ended or another has begun.
  if (status !== 400 && document.body.dataset.account) {
    await live.refresh();
  }
  if (answer.seen) {
    acceptLatestFacts(form, answer.seen);
  }
  const message = answer.message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  showRefusal(form, `${withLocalTimes(message)}. ${answer.hint}`);
}

const typedIn = (form) => JSON.stringify([...form.elements].filter(isEditable).map(valueOf));

/** @returns {Promise<boolean>} Whether the browser is leaving the page. */
async function send(form, button, live) {
  const body = new FormData(form);
  if (button.name) {
    body.set(button.name, button.value);
  }
  const sent = typedIn(form);
  // What was typed while the server took its time has not been sent.
  const dropSent = () => (typedIn(form) === sent || !form.dataset.draft) && dropDraft(form);
  const address = button.getAttribute('formaction') || form.getAttribute('action');
  const response = await fetch(address, { method: 'POST', body, headers: { Accept: 'application/json' } });
  if (response.ok && response.headers.get('Content-Type').startsWith('text/html')) {
    dropSent();
    showPage(await response.text(), live);
    return false;
  }
  const answer = await response.json();
  if (!response.ok) {
    await refuse(form, response.status, answer, live);
    return false;
  }
  dropSent();
  if (!('stay' in button.dataset)) {
    location.assign(answer.location);
    return true;
  }
  await live.refresh();
  const result = button.dataset.stay && document.querySelector(button.dataset.stay);
  if (result) {
    result.scrollIntoView({ block: 'nearest' });
  }
  return false;
}

/** @param {{refresh: () => Promise<void>, stop: () => void}} live */
export function startForms(live) {
  document.addEventListener('submit', async (event) => {
    const form = event.target;
    if (form.getAttribute('method') !== 'post') {
      return;
    }
    event.preventDefault();
    const button = event.submitter || form.querySelector('button');
    if (form.ariaBusy === 'true' || (button.dataset.confirm && !confirm(button.dataset.confirm))) {
      return;
    }
    document.querySelectorAll('.refusal').forEach((note) => note.remove());
    form.ariaBusy = 'true';
    let isLeaving = false;
    try {
      isLeaving = (await hasReadableFiles(form)) && (await send(form, button, live));
    } catch (error) {
      showRefusal(form, 'The server did not answer. See whether this arrived before you send it again.');
    }
    setTimeout(() => (form.ariaBusy = 'false'), isLeaving ? 3000 : 0);
  });
  document.addEventListener('input', ({ target }) => {
    for (const place of target.dataset.shownIn ? document.querySelectorAll(target.dataset.shownIn) : []) {
      place.textContent = target.value;
    }
  });
  document.addEventListener('click', (event) => {
    // The server may have answered the first half of a double click before the second.
    if (event.detail > 1 && event.target.closest('form[method=post] button')) {
      event.preventDefault();
    }
    if (event.target.matches('[data-print]')) {
      print();
    }
  });
}
