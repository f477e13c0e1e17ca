// Every page works without its scripts, which add what is live.
import { startDrafts } from './drafts.js';
import { showCode, startEditor } from './editor.js';
import { startForms } from './forms.js';
import { startLive } from './live.js';
import { tellNews } from './news.js';
import { showTimes, startClock } from './time.js';

/** @param {ParentNode} root */
function showMaths(root) {
  for (const equation of window.katex ? root.querySelectorAll('x-equation') : []) {
    const displayMode = equation.getAttribute('type') === 'display';
    if (!equation.firstElementChild) {
      window.katex.render(equation.textContent, equation, { displayMode, throwOnError: false });
    }
  }
}

/** @param {ParentNode} root */
function offerCopies(root) {
  const lacksButton = (sample) => !sample.previousElementSibling.querySelector('button');
  for (const sample of [...root.querySelectorAll('[data-copy]')].filter(lacksButton)) {
    const button = Object.assign(document.createElement('button'), { className: 'small', textContent: 'Copy' });
    // The newer clipboard interface is not there on a plain http:// address.
    button.addEventListener('click', () => {
      getSelection().selectAllChildren(sample);
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    });
    sample.previousElementSibling.append(button);
  }
}

/** @param {ParentNode} root The page, or a part of it that was updated. */
function enhance(root) {
  showTimes(root);
  showMaths(root);
  offerCopies(root);
  for (const row of root.querySelectorAll('tr[data-team]')) {
    row.classList.toggle('own', row.dataset.team === document.body.dataset.team);
  }
  tellNews();
}

/** The notice of what a form did must not come back with a reload, when it may no longer be true. */
function forgetNotice() {
  const here = new URL(location.href);
  if (here.searchParams.has('done')) {
    here.searchParams.delete('done');
    history.replaceState(null, '', here);
  }
}

forgetNotice();
const live = startLive();
document.addEventListener('live-update', (event) => enhance(event.target));
enhance(document);
startClock();
startForms(live);
startEditor();
startDrafts();
showCode();
if (new URLSearchParams(location.search).has('team_id') && document.querySelector('.own')) {
  document.querySelector('.own').scrollIntoView({ block: 'center' });
}
