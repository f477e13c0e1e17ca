// Plays the steps that the server has worked out, forwards and back. The address holds how many are done.
import { listenToKeys } from './keys.js';

const playingStepMs = 700;
const stage = document.querySelector('#ceremony');

let version = '';
let steps = [];
// The table from the top, each as {element, merit, isSettled}.
let rows = [];
// For each step that is done, the row that it replaced, if any.
const replaced = [];
let player = null;

function rowFrom(step) {
  const body = Object.assign(document.createElement('tbody'), { innerHTML: step.row_html });
  return { element: body.firstElementChild, merit: step.merit, isSettled: step.kind === 'settle' };
}

function exchange(from, to, row) {
  const [old] = rows.splice(from, 1);
  rows.splice(to, 0, row);
  old.element.remove();
  stage.querySelector('tbody').insertBefore(row.element, rows[to + 1] ? rows[to + 1].element : null);
  return old;
}

function moveTo(count) {
  while (replaced.length < Math.min(count, steps.length)) {
    const step = steps[replaced.length];
    replaced.push(step.row_html ? exchange(step.from, step.to, rowFrom(step)) : null);
  }
  while (replaced.length > Math.max(count, 0)) {
    const old = replaced.pop();
    if (old) {
      exchange(steps[replaced.length].to, steps[replaced.length].from, old);
    }
  }
}

/** A settled row comes with its final rank. */
function showRanks() {
  let rank = 0;
  rows.forEach((row, place) => {
    rank = place > 0 && rows[place - 1].merit === row.merit ? rank : place + 1;
    if (!row.isSettled) {
      row.element.querySelector('span').textContent = rank;
    }
  });
}

function showAward(step) {
  const card = document.querySelector('#award');
  card.hidden = step.kind !== 'award';
  if (!card.hidden) {
    card.querySelector('.rank').textContent = `Rank ${step.rank}`;
    card.querySelector('h2').textContent = step.name;
    card.querySelector('.organization').textContent = step.organization;
    const items = step.citations.map((text) => Object.assign(document.createElement('li'), { textContent: text }));
    card.querySelector('ul').replaceChildren(...items);
  }
}

const cellOf = (row, column) => [...row.element.cells].slice(-stage.querySelectorAll('.problem').length)[column];

/** Marks the team whose turn it is, and the result that the next key opens. */
function showTurn(last, next) {
  stage.querySelectorAll('.turn, .next').forEach((element) => element.classList.remove('turn', 'next'));
  const row = rows[last.kind === 'settle' || last.kind === 'award' ? last.from : next.from];
  const table = stage.querySelector('.standings');
  if (next.kind === 'open') {
    cellOf(rows[next.from], next.column).classList.add('next');
  }
  if (row) {
    row.element.classList.add('turn');
  }
  table.scrollTop = row ? row.element.offsetTop + 3 * row.element.offsetHeight - table.clientHeight : 0;
}

/** Lets each row glide from where it was. */
function animate(topsBefore) {
  for (const { element } of matchMedia('(prefers-reduced-motion)').matches ? [] : rows) {
    const shift = topsBefore.get(element.dataset.team) - element.offsetTop;
    if (shift !== 0) {
      element.animate({ transform: [`translateY(${shift}px)`, 'none'] }, { duration: 600, easing: 'ease-in-out' });
    }
  }
}

function show(count) {
  const isNeighbour = Math.abs(count - replaced.length) === 1;
  const tops = new Map(rows.map(({ element }) => [element.dataset.team, element.offsetTop]));
  moveTo(count);
  const last = steps[replaced.length - 1] || {};
  showRanks();
  showAward(last);
  showTurn(last, steps[replaced.length] || {});
  if (isNeighbour) {
    animate(tops);
  }
  const progress = replaced.length === 0 ? 'Frozen standings' : `Step ${replaced.length} of ${steps.length}`;
  document.querySelector('#progress').textContent = last.kind === 'end' ? 'Final standings' : progress;
  history.replaceState(null, '', `#${replaced.length}`);
}

function stopPlaying() {
  clearInterval(player);
  player = null;
}

function play() {
  if (player) {
    stopPlaying();
    return;
  }
  player = setInterval(() => {
    show(replaced.length + 1);
    // It stops short of an award, which is the host's to announce.
    if (replaced.length === steps.length || steps[replaced.length].kind === 'award') {
      stopPlaying();
    }
  }, playingStepMs);
}

function listen() {
  const goTo = (count) => () => {
    stopPlaying();
    show(count());
  };
  const next = goTo(() => replaced.length + 1);
  const back = goTo(() => replaced.length - 1);
  // A presenter's remote control sends Page Down and Page Up.
  listenToKeys({
    'ArrowRight': next, ' ': next, 'Enter': next, 'PageDown': next,
    'ArrowLeft': back, 'Backspace': back, 'PageUp': back,
    'Home': goTo(() => 0), 'End': goTo(() => steps.length), 'p': play,
  });
}

async function fetchCeremony() {
  const response = await fetch(stage.dataset.steps, { headers: { Accept: 'application/json' } });
  const ceremony = await response.json();
  if (!response.ok) {
    throw new Error(ceremony.message);
  }
  return ceremony;
}

function begin(ceremony) {
  version = ceremony.version;
  steps = [...ceremony.steps, { kind: 'end' }];
  stage.innerHTML = ceremony.table_html;
  rows = [...stage.querySelectorAll('tbody tr')].map((element, place) => ({ element, merit: ceremony.merits[place] }));
  listen();
  show(Number(location.hash.slice(1)) || 0);
}

function followServer() {
  const latest = document.querySelector('[data-version]').dataset.version;
  if (latest && !version) {
    version = latest;
    fetchCeremony()
      .then(begin)
      .catch((error) => (stage.textContent = `The ceremony could not be loaded: ${error.message}. Reload the page.`));
  }
  document.querySelector('#changed').hidden = latest === version;
}

document.addEventListener('live-update', followServer);
followServer();
