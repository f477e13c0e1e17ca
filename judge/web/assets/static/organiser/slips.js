// Puts the address that the organiser has corrected on every slip, and remembers it for the next ones.
import { recall, remember } from '../storage.js';

function showAddress(text) {
  document.querySelectorAll('.slips .address').forEach((place) => (place.textContent = text));
}

function restoreAddress() {
  const field = document.querySelector('#slip-address');
  const corrected = field && recall(`slip-address/${field.defaultValue}`);
  if (corrected) {
    field.value = corrected;
    showAddress(corrected);
  }
}

document.addEventListener('input', ({ target }) => {
  if (target.id === 'slip-address') {
    showAddress(target.value);
    remember(`slip-address/${target.defaultValue}`, target.value);
  }
});
// The slips take the place of the page whose form made them.
document.addEventListener('live-update', restoreAddress);
restoreAddress();
