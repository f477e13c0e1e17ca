/** @param {string} path Within the contest, starting with a slash. */
export function address(path) {
  return document.body.dataset.base + path;
}
