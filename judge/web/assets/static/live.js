// Keeps the parts of a page that have data-live and an id up to date, and says so when it cannot. The server tells when
// to ask again. Each part that has changed sends the event live-update.
import { address } from './address.js';
import { noteAsServed, patch } from './patch.js';

// The server says something every 15 seconds.
const longestSilenceMs = 40000;

/** @param {''|'lost'|'logged-out'|'logged-in'|'gone'} kind One of the frame's alerts, or none. */
function showTrouble(kind) {
  document.querySelectorAll('[data-trouble]').forEach((alert) => (alert.hidden = alert.dataset.trouble !== kind));
}

const isShown = (kind) => document.querySelector(`[data-trouble=${kind}]:not([hidden])`) !== null;

function update(region, fresh) {
  if (fresh && patch(region, fresh)) {
    region.dispatchEvent(new Event('live-update', { bubbles: true }));
  }
}

/** Asks one request at a time, so that an older answer cannot follow a newer one. */
function updater(source, use) {
  let last = Promise.resolve();
  let timer = null;
  let due = Infinity;
  const ask = async () => {
    const response = await fetch(source(), { redirect: 'manual', signal: AbortSignal.timeout(longestSilenceMs) });
    if (response.status >= 500) {
      throw new Error(response.statusText);
    }
    use(response, await response.text());
  };
  const now = () => {
    clearTimeout(timer);
    due = Infinity;
    last = last.then(ask).catch(() => {
      showTrouble('lost');
      within(5000);
    });
    return last;
  };
  const within = (spreadMs) => {
    if (due > Date.now() + spreadMs) {
      const waitMs = Math.random() * spreadMs;
      clearTimeout(timer);
      due = Date.now() + waitMs;
      timer = setTimeout(now, waitMs);
    }
  };
  return { now, within };
}

function usePage(regions, response, html) {
  if (!response.ok) {
    showTrouble(response.status === 404 ? 'gone' : 'logged-out');
    return;
  }
  const fresh = new DOMParser().parseFromString(html, 'text/html');
  const { account } = document.body.dataset;
  if (fresh.body.dataset.account !== account) {
    // A screen in the hall must not turn into the view of a judge who logs in beside it.
    showTrouble(account ? 'logged-out' : 'logged-in');
    return;
  }
  showTrouble('');
  // After a new login in another tab, the forms need the new session's token.
  for (const token of account ? document.querySelectorAll('[name=csrf]') : []) {
    token.value = fresh.querySelector('[name=csrf]').value;
  }
  regions.forEach((region) => update(region, fresh.getElementById(region.getAttribute('id'))));
}

/** @returns {{refresh: () => Promise<void>, stop: () => void}} */
export function startLive() {
  const regions = [...document.querySelectorAll('[data-live]')].filter((it) => !it.parentElement.closest('[data-live]'));
  const board = document.querySelector('[data-source]');
  const emptyBoard = board && board.cloneNode();
  let events = null;
  let watchdog = null;
  let isStopped = !('listens' in document.body.dataset);
  regions.forEach(noteAsServed);

  const table = board && updater(() => board.dataset.source, (response, html) => {
    if (response.ok && !isStopped && !isShown('logged-out')) {
      update(board, Object.assign(emptyBoard.cloneNode(), { innerHTML: html }));
    }
  });
  const page = updater(() => location.href, (response, html) => {
    if (!isStopped) {
      usePage(regions, response, html);
      if (table && isShown('logged-in')) {
        table.now();
      }
    }
  });

  // A cable that is pulled closes no connection.
  function expectWord() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      showTrouble('lost');
      listen();
    }, longestSilenceMs);
  }

  function onError(source) {
    setTimeout(() => source === events && source.readyState !== EventSource.OPEN && page.within(2000), 1000);
    // It reconnects by itself, except after an answer such as a proxy's 502.
    if (source.readyState === EventSource.CLOSED) {
      setTimeout(listen, 3000);
    }
  }

  // A browser keeps only six connections to a server, so a hidden tab gives its own up.
  function listen() {
    clearTimeout(watchdog);
    if (events) {
      events.close();
    }
    if (!document.hidden && !isStopped) {
      const source = new EventSource(address(board ? '/events?board' : '/events'));
      const isFirst = events === null;
      let opened = 0;
      source.addEventListener('open', () => page.within(isFirst && opened++ === 0 ? 0 : 1000));
      source.addEventListener('update', (event) => page.within(Number(event.data)));
      source.addEventListener('board', (event) => table.within(Number(event.data)));
      source.addEventListener('error', () => onError(source));
      ['open', 'update', 'board', 'ping'].forEach((kind) => source.addEventListener(kind, expectWord));
      events = source;
      expectWord();
    }
  }

  document.addEventListener('visibilitychange', listen);
  addEventListener('online', listen);
  addEventListener('offline', () => isStopped || page.now());
  listen();
  return {
    refresh: () => (isStopped ? Promise.resolve() : page.now()),
    stop() {
      isStopped = true;
      listen();
    },
  };
}
