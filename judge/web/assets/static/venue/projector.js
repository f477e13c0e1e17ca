// Scrolls the scoreboard from its top to its bottom, again and again, and rests at both ends.
import { listenToKeys } from './keys.js';

const rowsPerSecond = 0.8;
const restMs = 5000;

let position = 0;
let isPaused = false;
let restingMs = restMs;
let lastMs = performance.now();

function advance(table, elapsedMs) {
  const bottom = table.scrollHeight - table.clientHeight;
  // Someone has scrolled by hand.
  if (Math.abs(table.scrollTop - position) > 2) {
    position = table.scrollTop;
  }
  if (restingMs > 0) {
    restingMs -= elapsedMs;
    return;
  }
  if (position >= bottom - 1) {
    position = 0;
  } else {
    position = Math.min(bottom, position + table.querySelector('tbody tr').offsetHeight * rowsPerSecond * elapsedMs / 1000);
  }
  restingMs = position === 0 || position >= bottom - 1 ? restMs : 0;
  table.scrollTop = position;
}

function onFrame(nowMs) {
  if (!isPaused) {
    // A hidden tab gets no frames, and must not jump when it is shown again.
    advance(document.querySelector('.standings'), Math.max(1, Math.min(nowMs - lastMs, 500)));
  }
  lastMs = nowMs;
  requestAnimationFrame(onFrame);
}

listenToKeys({ ' ': () => (isPaused = !isPaused) });
requestAnimationFrame(onFrame);
