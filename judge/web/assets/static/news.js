// Tells a team of verdicts and of the jury's messages, on whatever page it is.
import { recall, remember } from './storage.js';

const toastMs = 12000;
let known = null;

export function tellNews() {
  const items = [...document.querySelectorAll('#news a')];
  for (const item of items.filter((it) => known && !known.has(it.dataset.key))) {
    const toast = item.cloneNode(true);
    document.getElementById('toasts').append(toast);
    setTimeout(() => toast.remove(), toastMs);
  }
  known = new Set(items.map((item) => item.dataset.key));

  const counter = document.getElementById('unread');
  if (counter) {
    const messages = items.filter((item) => item.dataset.kind === 'message').map((item) => item.dataset.key);
    if (document.getElementById('threads')) {
      remember('read', messages.join(' '));
    }
    const read = recall('read').split(' ');
    const unread = messages.filter((key) => !read.includes(key)).length;
    counter.textContent = `${unread} new`;
    counter.hidden = unread === 0;
  }
}
