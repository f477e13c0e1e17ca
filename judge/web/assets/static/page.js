// Every page works without its scripts, which add what is live.
import { showCode, startEditor } from './editor.js';
import { startForms } from './forms.js';
import { startLive } from './live.js';
import { tellNews } from './news.js';
import { showTimes, startClock } from './time.js';

/** @param {ParentNode} root */
function showMaths(root) {
  for (const equation of window.katex ? root.querySelectorAll('x-equation') : []) {
    const displayMode = equation.getAttribute('type') === 'display';
    window.katex.render(equation.textContent, equation, { displayMode, throwOnError: false });
  }
}

/** @param {ParentNode} root */
function offerCopies(root) {
  for (const sample of root.querySelectorAll('[data-copy]')) {
    const button = Object.assign(document.createElement('button'), { className: 'small', textContent: 'Copy' });
    // The newer clipboard interface is not there on a plain http:// address.
    button.addEventListener('click', () => {
      getSelection().selectAllChildren(sample);
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    });
    sample.previousElementSibling.append(button);
  }
}

/** @param {ParentNode} root The page, or a part of it that was replaced. */
function enhance(root) {
  showTimes(root);
  showMaths(root);
  offerCopies(root);
  for (const row of root.querySelectorAll('tr[data-team]')) {
    row.classList.toggle('own', row.dataset.team === document.body.dataset.team);
  }
  tellNews();
}

const live = startLive(enhance);
enhance(document);
startClock();
startForms(live);
startEditor();
showCode();
if (new URLSearchParams(location.search).has('team_id') && document.querySelector('.own')) {
  document.querySelector('.own').scrollIntoView({ block: 'center' });
}
