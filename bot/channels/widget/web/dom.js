// Making elements. Strings only ever become text nodes, so no post can add markup to the page.

const ICONS = {
  chat: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM8 9h8M8 12.5h5",
  close: "M6 6l12 12M18 6L6 18",
  fresh: "M11 5H6a2 2 0 0 0-2 2v11a2 2 0 0 0 2 2h11a2 2 0 0 0 2-2v-5M18 3l3 3-8.5 8.5L9 15l.5-3.5z",
  send: "M12 19V5M6 11l6-6 6 6",
  next: "M9 6l6 6-6 6",
  back: "M15 6l-6 6 6 6",
  out: "M8 16L17 7M9 7h8v8",
  check: "M5 12.5l4.5 4.5L19 7.5",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  thumb: "M7 11l4-8c1.7 0 2.7 1.2 2.5 2.8L13 9h5.5a2 2 0 0 1 2 2.4l-1.4 7a2 2 0 0 1-2 1.6H7zM7 11H3.5v9H7",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
  verified: "M12 3l7.5 3v5.5c0 4.5-3 8-7.5 9.5-4.5-1.5-7.5-5-7.5-9.5V6zM9 12l2.2 2.2L15.2 10",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5M12 8v.1",
};

function make(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

function makeButton(kind, onclick, ...children) {
  return make(`button.${kind}`, { type: "button", onclick }, ...children);
}

function makeShape(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  shape.append(...children);
  return shape;
}

function makeIcon(name) {
  return makeShape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, makeShape("path", { d: ICONS[name] }));
}

function setLabel(element, label) {
  element.setAttribute("aria-label", label);
  element.title = label;
  return element;
}

function fillIn(line, values) {
  return line.replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);
}
