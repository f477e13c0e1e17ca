// Sends forms in the background, so that a refusal is shown in place and nothing that was typed is lost.
import { renewForm } from './stale.js';

function showRefusal(form, text) {
  const note = Object.assign(document.createElement('p'), { className: 'note bad refusal', textContent: `✗ ${text}` });
  note.setAttribute('role', 'alert');
  form.append(note);
  note.scrollIntoView({ block: 'nearest' });
}

function showPage(html, live) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  live.stop();
  document.title = page.title;
  document.querySelector('main').replaceWith(page.querySelector('main'));
  document.querySelector('main').focus();
  scrollTo(0, 0);
}

async function send(form, button, live) {
  const body = new FormData(form);
  if (button.name) {
    body.set(button.name, button.value);
  }
  const address = button.getAttribute('formaction') || form.getAttribute('action');
  const response = await fetch(address, { method: 'POST', body, headers: { Accept: 'application/json' } });
  if (response.ok && response.headers.get('Content-Type').startsWith('text/html')) {
    showPage(await response.text(), live);
    return;
  }
  const answer = await response.json();
  if (answer.stale) {
    renewForm(form, answer.stale);
  }
  if (!response.ok) {
    showRefusal(form, `${answer.message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))}. ${answer.hint}`);
  } else if ('stay' in button.dataset) {
    await live.refresh();
    document.querySelector(button.id === 'submit' ? '#history tbody tr' : '#trial').scrollIntoView({ block: 'center' });
  } else {
    location.assign(answer.location);
  }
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
    form.querySelectorAll('.refusal').forEach((note) => note.remove());
    form.ariaBusy = 'true';
    try {
      await send(form, button, live);
    } catch (error) {
      showRefusal(form, 'The server did not answer. See whether this arrived before you send it again.');
    }
    form.ariaBusy = 'false';
  });
  document.addEventListener('click', (event) => event.target.matches('[data-print]') && print());
}
