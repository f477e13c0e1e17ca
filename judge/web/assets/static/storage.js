// What this browser remembers for the team. It may be refused, as in some private windows.

const fullKey = (key) => `judge/${document.body.dataset.contest}/${document.body.dataset.team}/${key}`;

/** @returns {string} */
export function recall(key) {
  try {
    return localStorage.getItem(fullKey(key)) || '';
  } catch (error) {
    return '';
  }
}

/** @returns {boolean} Whether it was kept. */
export function remember(key, value) {
  try {
    localStorage.setItem(fullKey(key), value);
    return true;
  } catch (error) {
    return false;
  }
}
