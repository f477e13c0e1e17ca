// Times in the viewer's zone, and a countdown by the server's clock.

function localText(time) {
  const isToday = time.toDateString() === new Date().toDateString();
  return time.toLocaleString([], isToday ? { timeStyle: 'medium' } : { dateStyle: 'medium', timeStyle: 'short' });
}

/** @param {string} message The server's, which gives times in UTC. */
export function withLocalTimes(message) {
  return message.replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+00:00/g, (iso) => localText(new Date(iso)));
}

/** @param {ParentNode} root */
export function showTimes(root) {
  for (const element of root.querySelectorAll('time')) {
    const time = new Date(element.dateTime);
    element.textContent = localText(time);
    element.title = time.toLocaleString([], { dateStyle: 'full', timeStyle: 'long' });
  }
  root.querySelectorAll('input[data-moment]').forEach(offerPicker);
}

/** @param {HTMLInputElement} field It keeps the time with its offset, and stays as it is unless the picker is used. */
function offerPicker(field) {
  if (!field.hidden) {
    const picker = Object.assign(document.createElement('input'), { type: 'datetime-local', step: 1 });
    picker.addEventListener('change', () => {
      field.value = picker.value ? new Date(picker.value).toISOString() : '';
      field.dispatchEvent(new Event('input', { bubbles: true }));
    });
    field.addEventListener('input', () => showInPicker(field));
    field.hidden = true;
    field.before(`(${Intl.DateTimeFormat().resolvedOptions().timeZone})`, picker);
  }
  showInPicker(field);
}

function showInPicker(field) {
  const picker = field.parentElement.querySelector('[type=datetime-local]');
  const time = new Date(field.value);
  // A date that is half typed has no value yet, and setting one would wipe it.
  if (picker !== document.activeElement) {
    picker.value = isNaN(time) ? '' : new Date(time.getTime() - time.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
  }
}

export function startClock() {
  const aheadMs = Date.parse(document.body.dataset.now) - Date.now();
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, '0');
  setInterval(() => {
    const element = document.querySelector('[data-until]');
    if (element) {
      const seconds = Math.max(0, Math.ceil((Date.parse(element.dataset.until) - Date.now() - aheadMs) / 1000));
      const hours = Math.floor(seconds / 3600);
      element.textContent = hours >= 48 ? `${Math.floor(hours / 24)} days` : `${hours}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
    }
  }, 250);
}
