// The team's editor, and highlighting for sources that are only shown.
import { keepDraft } from './drafts.js';
import { setValue } from './fields.js';
import { recall, remember, takeFromTeam } from './storage.js';
import { watchTrial } from './trial.js';

function modeOf(language) {
  // By the language's id, without its version or variant.
  const modes = {
    cpp: 'text/x-c++src',
    csharp: 'text/x-csharp',
    c: 'text/x-csrc',
    go: 'go',
    haskell: 'haskell',
    javascript: 'javascript',
    java: 'text/x-java',
    kotlin: 'text/x-kotlin',
    ocaml: 'text/x-ocaml',
    pascal: 'pascal',
    pypy: 'text/x-python',
    python: 'text/x-python',
    ruby: 'ruby',
    rust: 'rust',
  };
  return modes[language.match(/^[a-z]*/)[0]] || null;
}

export function showCode() {
  for (const source of window.CodeMirror ? document.querySelectorAll('pre[data-language]') : []) {
    window.CodeMirror((view) => source.replaceWith(view), {
      value: source.textContent.trimEnd(),
      mode: modeOf(source.dataset.language),
      theme: 'judge shown',
      lineNumbers: true,
      readOnly: true,
      screenReaderLabel: 'Source code',
      extraKeys: { Tab: false, 'Shift-Tab': false },
    });
  }
}

/** Puts CodeMirror in the field's place, and keeps the two alike. */
function highlight(field, language) {
  const view = window.CodeMirror.fromTextArea(field, {
    mode: modeOf(language.value),
    theme: 'judge',
    lineNumbers: true,
    matchBrackets: true,
    indentUnit: 4,
    screenReaderLabel: 'Source code. Escape or Shift and Tab leaves the editor.',
    extraKeys: {
      Tab: () => view.execCommand(view.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
      'Shift-Tab': false,
      Esc: () => field.form.elements.code.focus(),
    },
  });
  view.on('change', (_, change) => {
    if (change.origin !== 'mirror') {
      view.save();
      field.dispatchEvent(new Event('input', { bubbles: true }));
    }
  });
  field.addEventListener('input', () => {
    if (field.value !== view.getValue()) {
      const cursor = view.getCursor();
      view.replaceRange(field.value, { line: 0, ch: 0 }, { line: view.lineCount() }, 'mirror');
      view.setCursor(cursor, null, { scroll: false });
    }
  });
  for (const kind of ['input', 'change']) {
    language.addEventListener(kind, () => view.setOption('mode', modeOf(language.value)));
  }
  field.form.elements.code.addEventListener('change', () => setTimeout(() => view.refresh()));
  document.getElementById('editor-keys').hidden = false;
}

/** The case decides first, since .C is C++ and .c is C. */
function languageFor(fileName, language) {
  const extension = fileName.split('.').pop();
  const options = [...language.selectedOptions, ...language.options];
  const having = (wanted) => options.find((option) => option.dataset.extensions.split(' ').includes(wanted));
  return (having(extension) || having(extension.toLowerCase()) || language).value;
}

async function previewOf(files) {
  const text = files.length === 1 ? await files[0].slice(0, 20000).text().catch(() => '') : '';
  return text.includes('\0') || text === '' ? '' : text + (files[0].size > 20000 ? '\n…' : '');
}

/** A file is sent as it is, under its own name. Meanwhile the draft is only hidden. */
function offerFiles(form) {
  const { language_id: language, code: chooser } = form.elements;
  const chosen = document.getElementById('chosen');
  let fileLanguage = null;
  const useLanguage = (value) => {
    setValue(language, value);
    language.dispatchEvent(new Event('input'));
  };
  // Another tab's draft must not change the language of this one's file.
  language.addEventListener('input', (event) => {
    if (chooser.files.length > 0 && !event.isTrusted && event.bubbles) {
      language.dataset.draftValue = language.value;
      setValue(language, fileLanguage);
    }
    fileLanguage = language.value;
  });
  chooser.addEventListener('change', async () => {
    const files = [...chooser.files];
    document.getElementById('typed').hidden = files.length > 0;
    chosen.hidden = files.length === 0;
    if (files.length === 0) {
      useLanguage(language.dataset.draftValue || language.value);
      delete language.dataset.draftValue;
      keepDraft(form);
      return;
    }
    language.dataset.draftValue = language.dataset.draftValue || language.value;
    useLanguage(languageFor(files[0].name, language));
    chosen.querySelector('b').textContent = files.map((file) => file.name).join(', ');
    const preview = await previewOf(files);
    Object.assign(chosen.querySelector('pre'), { textContent: preview, hidden: !preview });
  });
  // The file's language is no part of the draft.
  for (const field of [chooser, language]) {
    for (const kind of ['input', 'change']) {
      field.addEventListener(kind, (event) => chooser.files.length > 0 && event.stopPropagation());
    }
  }
  chosen.querySelector('button').addEventListener('click', () => {
    chooser.value = '';
    chooser.dispatchEvent(new Event('change'));
  });
  form.addEventListener('formdata', (event) => chooser.files.length > 0 && event.formData.delete('source'));
}

/** Call it before the drafts are restored. */
export function startEditor() {
  const form = document.getElementById('editor');
  if (!form || !form.elements.source) {
    return;
  }
  const { source, language_id: language, problem_id: problem } = form.elements;
  const earlierDraft = takeFromTeam(`draft/${problem.value}`);
  setValue(language, takeFromTeam(`draft/${problem.value}/language`) || recall('language'));
  if (earlierDraft) {
    source.value = earlierDraft;
    keepDraft(form);
  }
  language.addEventListener('change', () => remember('language', language.value));
  offerFiles(form);
  if (window.CodeMirror) {
    highlight(source, language);
  }
  watchTrial(form);
}
