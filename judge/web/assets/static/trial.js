// Brings a trial's result into view, and marks it once the program or the input is no longer the one that was tried.

/** FNV-1a. It only has to tell a text from its edits. */
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) {
    hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  }
  return (hash >>> 0).toString(16);
}

/** The server gives it back with the result. It has one part for the program, and one for the input. */
function tagOf(form) {
  const { source, language_id: language, code: chooser, input } = form.elements;
  const files = [...chooser.files].map((file) => `${file.name} ${file.size} ${file.lastModified}`).join('\n');
  return `${hashOf(`${language.value}\n${files || source.value}`)}-${hashOf(input.value)}`;
}

export function watchTrial(form) {
  const region = document.getElementById('trial');
  const isRunning = () => region.querySelector('[data-running]') !== null;
  let wasRunning = isRunning();
  const mark = () => {
    const trial = region.querySelector('[data-tag]');
    if (trial && trial.dataset.tag) {
      const parts = 'ownInput' in trial.dataset ? 2 : 1;
      const relevant = (tag) => tag.split('-').slice(0, parts).join('-');
      trial.toggleAttribute('data-edited', relevant(trial.dataset.tag) !== relevant(tagOf(form)));
    }
  };
  form.addEventListener('formdata', (event) => event.formData.set('tag', tagOf(form)));
  for (const kind of ['input', 'change']) {
    form.addEventListener(kind, () => setTimeout(mark), { capture: true });
  }
  region.addEventListener('live-update', () => {
    mark();
    // Not away from someone who has gone on typing.
    if (wasRunning && !isRunning() && !document.activeElement.matches('textarea')) {
      region.scrollIntoView({ block: 'nearest' });
    }
    wasRunning = isRunning();
  });
  // Once the draft has been restored.
  setTimeout(() => {
    mark();
    document.getElementById('own-input').open = form.elements.input.value !== '';
  });
}
