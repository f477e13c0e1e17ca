// Makes a part of the page what the server now sends for it, touching only what the server has changed. So whatever a
// person or a script has done there stays: focus, typed text, open details, scroll positions and added nodes.
import { hasEdits, isEditable, isEdited, servedValueOf, setValue } from './fields.js';

// What the server last sent for each node. Those that scripts have added are not in it.
const served = new WeakMap();

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const markupOf = (node) => (isElement(node) ? node.outerHTML : node.nodeValue);

/** Only nodes with the same key can stand for each other. Among those, the order decides. */
function keyOf(node) {
  const names = isElement(node) ? ['id', 'data-key', 'data-draft', 'formaction', 'action', 'name'] : [];
  const name = names.find((it) => node.hasAttribute(it));
  const value = node.nodeName === 'OPTION' ? node.value : '';
  return `${node.nodeName} ${name ? node.getAttribute(name) : value}`;
}

function recordOf(node) {
  const attributes = new Map([...(isElement(node) ? node.attributes : [])].map((it) => [it.name, it.value]));
  return { key: keyOf(node), markup: markupOf(node), attributes, hasChildren: node.hasChildNodes() };
}

/** Call it before any script has changed the node. */
export function noteAsServed(node) {
  served.set(node, recordOf(node));
  node.childNodes.forEach(noteAsServed);
}

function patchAttributes(element, before, after) {
  const isInUse = () => [...element.querySelectorAll('form')].some(hasEdits);
  for (const name of before.keys()) {
    if (!after.has(name) && !(name === 'open' && isInUse())) {
      element.removeAttribute(name);
    }
  }
  for (const [name, value] of after) {
    if (before.get(name) === value) {
      continue;
    }
    // drafts.js takes it from there unless something is typed, which then rests on the earlier facts.
    element.setAttribute(name === 'value' && element.matches('[name=seen]') ? 'data-latest' : name, value);
  }
}

/** Moving a node takes the focus from it, so the others are moved round the one that has it. */
function arrange(parent, nodes) {
  const nextServed = (node) => (!node || served.has(node) ? node : nextServed(node.nextSibling));
  let place = nextServed(parent.firstChild);
  for (const node of nodes) {
    if (node === place || node.contains(document.activeElement)) {
      place = nextServed(node.nextSibling);
    } else {
      parent.insertBefore(node, place);
    }
  }
}

function patchChildren(parent, fresh, hadChildren) {
  const candidates = new Map();
  for (const child of [...parent.childNodes].filter((it) => served.has(it))) {
    const { key } = served.get(child);
    candidates.set(key, candidates.get(key) || []).get(key).push(child);
  }
  // A script has put its own rendering in their place, as for a time or an equation.
  if (hadChildren && candidates.size === 0) {
    parent.replaceChildren();
  }
  const nodes = [...fresh.childNodes].map((child) => {
    const old = (candidates.get(keyOf(child)) || []).shift();
    if (old) {
      patch(old, child);
      return old;
    }
    const added = document.importNode(child, true);
    noteAsServed(added);
    return added;
  });
  [...candidates.values()].flat().forEach((gone) => gone.remove());
  arrange(parent, nodes);
}

/** @returns {boolean} Whether the server has changed anything in it. */
export function patch(node, fresh) {
  const before = served.get(node);
  if (before.markup === markupOf(fresh)) {
    return false;
  }
  const after = recordOf(fresh);
  served.set(node, after);
  if (!isElement(node)) {
    node.nodeValue = fresh.nodeValue;
    return true;
  }
  const followsServer = isEditable(node) && !isEdited(node);
  patchAttributes(node, before.attributes, after.attributes);
  patchChildren(node, fresh, before.hasChildren);
  if (followsServer) {
    setValue(node, servedValueOf(node));
  }
  return true;
}
