// What this browser remembers for the account in this contest. It may be refused, as in some private windows.

export const fullKey = (key) => `judge/${document.body.dataset.contest}/account/${document.body.dataset.account}/${key}`;

/** @returns {string} */
export function recall(key) {
  try {
    return localStorage.getItem(fullKey(key)) || '';
  } catch (error) {
    return '';
  }
}

/** @returns {boolean} Whether it was kept. An empty value takes no room. */
export function remember(key, value) {
  try {
    if (value) {
      localStorage.setItem(fullKey(key), value);
    } else {
      localStorage.removeItem(fullKey(key));
    }
    return true;
  } catch (error) {
    return false;
  }
}

/** Takes what release 0.1 kept under the team's id. */
export function takeFromTeam(key) {
  const teamKey = `judge/${document.body.dataset.contest}/${document.body.dataset.team}/${key}`;
  try {
    const value = localStorage.getItem(teamKey) || '';
    localStorage.removeItem(teamKey);
    return value;
  } catch (error) {
    return '';
  }
}
