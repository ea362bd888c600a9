// What every part of an assignment's page needs.
/** @returns {any} */
export const byId = (/** @type {string} */ id) => document.getElementById(id);

/** @returns {any} */
export const make = (/** @type {string} */ tag, properties = {}) => Object.assign(document.createElement(tag), properties);

export const config = JSON.parse(byId("config").textContent);

/** @param {string} name @param {Record<string, unknown>} values */
export const say = (name, values = {}) =>
  config.words[name].replace(/\{(\w+)\}/g, (/** @type {string} */ field, /** @type {string} */ key) => values[key] ?? field);

const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);

/** @param {string} id */
export function showTab(id) {
  for (const tab of tabs) {
    const isShown = tab.id === `to-${id}`;
    Object.assign(tab, { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
    byId(tab.id.slice(3)).hidden = !isShown;
  }
  byId(id).dispatchEvent(new Event("shown"));
}

tabs.forEach((tab, place) => {
  tab.addEventListener("click", () => showTab(tab.id.slice(3)));
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && tabs.at((place + step) % tabs.length);
    if (!next) return;
    next.focus();
    next.click();
  });
});
