// What a form's fields hold, against what the server sent for them.

const isTickable = (field) => field.type === 'checkbox' || field.type === 'radio';
const chosenIn = (select, isChosen) => [...select.options].filter(isChosen).map((option) => option.value).join('\n');

/** Whether a person can put text or a choice into it. */
export function isEditable(element) {
  return element.matches('textarea[name], select[name], input[name]:not([type=hidden], [type=file])');
}

/** @returns {string} */
export function valueOf(field) {
  if (field.options) {
    return chosenIn(field, (option) => option.selected);
  }
  return isTickable(field) ? String(field.checked) : field.value;
}

/** @returns {string} */
export function servedValueOf(field) {
  if (field.options) {
    const first = field.multiple || field.options.length === 0 ? '' : field.options[0].value;
    return chosenIn(field, (option) => option.defaultSelected) || first;
  }
  return isTickable(field) ? String(field.defaultChecked) : field.defaultValue;
}

/** A choice that is no longer offered leaves the field as it is. */
export function setValue(field, value) {
  if (isTickable(field)) {
    field.checked = value === 'true';
  } else if (!field.options) {
    field.value = value;
  } else if (field.multiple || [...field.options].some((option) => option.value === value)) {
    [...field.options].forEach((option) => (option.selected = value.split('\n').includes(option.value)));
  }
}

/** Unique in its form. */
export function nameOf(field) {
  return isTickable(field) ? `${field.name}=${field.value}` : field.name;
}

export function isEdited(field) {
  return field.type === 'file' ? field.files.length > 0 : isEditable(field) && valueOf(field) !== servedValueOf(field);
}

export function hasEdits(form) {
  return [...form.elements].some(isEdited);
}
