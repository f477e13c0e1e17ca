// Keeps the parts of a page that are marked data-live up to date. The server says when to ask again.

/** @param {Element} region */
function isInUse(region) {
  return [...region.querySelectorAll('textarea, input:not([type=hidden])')].some(
    (field) => field.value !== field.defaultValue || field === document.activeElement);
}

/**
 * @param {(root: ParentNode) => void} enhance Called on each part that is replaced.
 * @returns {{refresh: () => Promise<void>, stop: () => void}}
 */
export function startLive(enhance) {
  const regions = [...document.querySelectorAll('[data-live]')];
  const served = new Map(regions.map((region) => [region, region.innerHTML]));
  const board = document.querySelector('[data-source]');
  let events = null;
  let isStopped = !('listens' in document.body.dataset);

  function replace(region, html) {
    if (served.get(region) === html || isInUse(region)) {
      return;
    }
    const focusable = () => [...region.querySelectorAll('a, button, summary, [tabindex]')];
    const focused = focusable().indexOf(document.activeElement);
    const opened = [...region.querySelectorAll('details[id][open]')].map((details) => details.id);
    const scrolled = [...region.querySelectorAll('.table')].map((table) => table.scrollLeft);
    served.set(region, html);
    region.innerHTML = html;
    region.querySelectorAll('details').forEach((details) => {
      details.open = details.open || (opened.includes(details.id) && !details.querySelector('form textarea'));
    });
    region.querySelectorAll('.table').forEach((table, index) => table.scrollTo(scrolled[index] || 0, 0));
    enhance(region);
    if (focusable()[focused]) {
      focusable()[focused].focus({ preventScroll: true });
    }
  }

  // One request at a time, so that an older answer cannot follow a newer one.
  function updater(address, use) {
    let last = Promise.resolve();
    let timer = null;
    let due = Infinity;
    const ask = async () => {
      const response = await fetch(address, { redirect: 'manual' });
      if (response.ok && !isStopped) {
        use(await response.text());
      }
    };
    const now = () => {
      clearTimeout(timer);
      due = Infinity;
      last = last.then(ask).catch(() => within(5000));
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

  const page = updater(location.href, (html) => {
    const fresh = new DOMParser().parseFromString(html, 'text/html');
    for (const region of regions.filter((it) => fresh.getElementById(it.id))) {
      replace(region, fresh.getElementById(region.id).innerHTML);
    }
  });
  const table = board && updater(board.dataset.source, (html) => replace(board, html));

  // A browser keeps only six connections to a server, so a hidden tab gives its own up.
  function listen() {
    if (events) {
      events.close();
    }
    if (!document.hidden && !isStopped) {
      const source = new EventSource(board ? '/events?board' : '/events');
      const isFirst = events === null;
      let opened = 0;
      source.addEventListener('open', () => page.within(isFirst && opened++ === 0 ? 0 : 1000));
      source.addEventListener('update', (event) => page.within(Number(event.data)));
      source.addEventListener('board', (event) => table.within(Number(event.data)));
      // It reconnects by itself, except after an answer such as a proxy's 502.
      source.addEventListener('error', () => source.readyState === EventSource.CLOSED && setTimeout(listen, 3000));
      events = source;
    }
  }

  document.addEventListener('visibilitychange', listen);
  listen();
  return {
    refresh: page.now,
    stop() {
      isStopped = true;
      listen();
    },
  };
}
