// The team's editor, with its draft, and highlighting for sources that are only shown.
import { recall, remember } from './storage.js';

function modeOf(language) {
  // By the start of the language's id, so a longer start comes before a shorter.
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
    py: 'text/x-python',
    ruby: 'ruby',
    rust: 'rust',
  };
  return modes[Object.keys(modes).find((start) => language.startsWith(start))] || null;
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

/** CodeMirror where it is installed, and else the plain field. */
function textIn(field, language, onChange) {
  if (!window.CodeMirror) {
    field.addEventListener('input', onChange);
    return { set: (text) => (field.value = text) };
  }
  const view = window.CodeMirror.fromTextArea(field, {
    mode: modeOf(language.value),
    theme: 'judge',
    lineNumbers: true,
    matchBrackets: true,
    indentUnit: 4,
    screenReaderLabel: 'Source code. Press Escape to leave the editor.',
    extraKeys: {
      Tab: () => view.execCommand(view.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
      'Shift-Tab': 'indentLess',
      Esc: () => field.form.elements.code.focus(),
    },
  });
  view.on('change', () => {
    view.save();
    onChange();
  });
  language.addEventListener('change', () => view.setOption('mode', modeOf(language.value)));
  return { set: (text) => view.setValue(text) };
}

/** Null for what the editor could not give back byte for byte. */
async function textOf(file) {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    return text.includes('\0') || file.size > 1e6 ? null : text;
  } catch (error) {
    return null;
  }
}

export function startEditor() {
  const form = document.getElementById('editor');
  if (!form || !form.elements.source) {
    return;
  }
  const { source, language_id: language, code: chooser } = form.elements;
  const note = document.getElementById('editor-note');
  const draft = `draft/${form.dataset.problem}`;
  const options = [...language.options];
  const choose = (option) => {
    if (option) {
      option.selected = true;
      language.dispatchEvent(new Event('change'));
    }
  };
  choose(options.find((option) => option.value === (recall(`${draft}/language`) || recall('language'))));
  source.value = recall(draft);

  function keepDraft() {
    const isKept = remember(draft, source.value) && remember(`${draft}/language`, language.value);
    remember('language', language.value);
    note.textContent = isKept ? 'Your draft is saved in this browser.' : 'This browser does not let your draft be saved.';
    note.textContent += window.CodeMirror ? ' Esc leaves the editor.' : '';
  }
  const editor = textIn(source, language, () => {
    chooser.value = '';
    keepDraft();
  });
  language.addEventListener('change', keepDraft);

  const takeChoice = (text) => {
    if (text === null) {
      note.textContent = 'What you chose will be sent as it is, in place of the text above.';
    } else {
      editor.set(text);
      chooser.value = '';
      keepDraft();
    }
  };
  chooser.addEventListener('change', async () => {
    const [first, ...others] = chooser.files;
    if (!first) {
      return;
    }
    const fits = (option) => option.dataset.extensions.split(' ').includes(first.name.split('.').pop().toLowerCase());
    choose([language.selectedOptions[0], ...options].find(fits));
    const text = others.length === 0 ? await textOf(first) : null;
    // Another may have been chosen meanwhile.
    if (chooser.files[0] === first) {
      takeChoice(text);
    }
  });
}
