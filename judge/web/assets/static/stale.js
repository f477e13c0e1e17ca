// Brings a form that was refused as stale up to date. What was typed stays, and the other fields follow the server.

/**
 * @param {HTMLFormElement} form
 * @param {{seen: string, fields: {name: string, was: string, is: string}[]}} renewal
 */
export function renewForm(form, renewal) {
  form.elements.seen.value = renewal.seen;
  for (const { name, was, is } of renewal.fields) {
    const field = form.elements[name];
    if (field && field.value === was) {
      field.defaultValue = is;
      field.value = is;
      field.dispatchEvent(new Event('input', { bubbles: true }));
    }
  }
}
