// The keys of a page that is shown on a big screen.

function toggleFullScreen() {
  return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

/** @param {Object<string, () => void>} actions By the key's name, with letters in lower case. */
export function listenToKeys(actions) {
  const all = { f: toggleFullScreen, ...actions };
  document.addEventListener('keydown', (event) => {
    const action = all[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const isPressingControl = [' ', 'Enter'].includes(event.key) && event.target.matches('a, button');
    if (action && !isPressingControl && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  });
  for (const button of document.querySelectorAll('button[data-key]')) {
    button.addEventListener('click', all[button.dataset.key]);
  }
}
