// Fields, filters, and the dialog that comes before every change.

import { go, here, pageOf, refresh } from "../address.js";
import { isSignedOut, newKey, send } from "../api.js";
import { h, submitted } from "../dom.js";
import { problem, toast } from "./notices.js";

/** @param {string} label @param {HTMLElement} control @param {Child} [hint] */
export const field = (label, control, hint) =>
  h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));

/** A checkbox or a radio button. @param {import("../dom.js").Attributes} input @param {string} label @param {Child} [hint] */
export const option = (input, label, hint) =>
  h("label.option", {}, h("input", input), h("span", {}, label, hint && h("small", {}, hint)));

/**
 * @param {string} label
 * @param {[value: string, label: string][]} choices
 * @param {string | null} current
 * @param {(value: string) => void} choose
 */
export function select(label, choices, current, choose) {
  const onchange = (/** @type {Event} */ event) => choose(/** @type {HTMLSelectElement} */ (event.target).value);
  // Keyed by the choice, so that the option is made anew when the address changes it.
  const one = (/** @type {[string, string]} */ [value, text]) =>
    h("option", { value, selected: value === (current ?? ""), "data-key": `${value} ${current}` }, text);
  return h("select", { "aria-label": label, onchange }, choices.map(one));
}

/** A menu that sets `key` in the query. @param {URLSearchParams} query @param {string} key @param {string} label @param {[string, string][]} choices */
export const menuFilter = (query, key, label, choices) =>
  select(label, choices, query.get(key), (value) => go(here({ [key]: value })));

/** Text boxes that set the query. @param {URLSearchParams} query @param {Record<string, string>} labels By key. @param {...Child} more */
export function filters(query, labels, ...more) {
  const onsubmit = submitted((fields) =>
    go(here(Object.fromEntries(Object.keys(labels).map((key) => [key, String(fields.get(key)).trim()])))),
  );
  const box = (/** @type {[string, string]} */ [name, label]) => {
    const value = query.get(name) ?? "";
    // What has been typed hides `value`, so a box is made anew if the address comes to differ from it.
    const old = document.querySelector(`.filters [name=${name}]`);
    const isKept = old instanceof HTMLInputElement && (old.defaultValue === value || old.value.trim() === value);
    const key = isKept ? old.dataset.key : `${name} ${performance.now()}`;
    return h("input", { type: "search", name, value, "aria-label": label, placeholder: label, "data-key": key });
  };
  return h(
    "form.filters",
    { onsubmit, "data-key": "filters" },
    Object.entries(labels).map(box),
    h("button", {}, "Filter"),
    more,
  );
}

/**
 * A form that makes one request at a time, and shows a refusal above its buttons.
 * @param {Child} content
 * @param {Child} buttons
 * @param {(fields: FormData, key: string, button: HTMLElement | null) => Promise<unknown>} request
 */
export function form(content, buttons, request) {
  // One key for each opening of the form, so a second try after a lost answer does not act twice.
  const key = newKey();
  const onsubmit = submitted(async (fields, own, button) => {
    if (own.ariaBusy) return;
    const report = own.querySelector(".report");
    own.ariaBusy = "true";
    report?.replaceChildren();
    try {
      await request(fields, key, button);
    } catch (error) {
      report?.replaceChildren(problem(error));
      if (isSignedOut(error) && own.closest("dialog")) refresh();
    } finally {
      own.ariaBusy = null;
    }
  });
  return h("form.form", { onsubmit }, content, h("div.report"), h("div.actions", {}, buttons));
}

/**
 * @typedef {object} Action
 * @property {string} label On the button.
 * @property {string} question The dialog's title.
 * @property {() => Child} explain What it will do, and any fields.
 * @property {{method?: string, href: string}} request
 * @property {(fields: FormData) => unknown} [body]
 * @property {number} [revision] Refuse it if the thing has changed since.
 * @property {"primary" | "danger"} [weight]
 * @property {string} [done] What to say afterwards.
 * @property {boolean} [follow] Whether to open what the reply names.
 */

/** A button that asks first, and then makes a change. @param {Action} action */
export function actionButton(action) {
  const { label, question, explain, request, body, revision, weight, done, follow } = action;
  const onclick = () => {
    const close = () => dialog.close();
    const buttons = [
      h("button", { type: "button", onclick: close }, "Go back"),
      h("button", { "data-weight": weight ?? "primary" }, label),
    ];
    const asking = form([h("h2", {}, question), explain()], buttons, async (fields, key) => {
      const reply = await send(request, { key, revision, body: body?.(fields) });
      close();
      if (done) toast(done);
      go(follow ? pageOf(reply.id) : undefined);
    });
    const dialog = /** @type {HTMLDialogElement} */ (
      h("dialog", { "aria-label": question, onclose: () => dialog.remove() }, asking)
    );
    document.body.append(dialog);
    dialog.showModal();
  };
  return h("button", { "data-key": label, "data-weight": weight, onclick }, label);
}

/**
 * A button for each of `offers` that the server says is open.
 * @param {{next_allowed_actions: Api<"NextAction">[]}} subject
 * @param {Record<string, Omit<Action, "request">>} offers By the action's name.
 */
export const allowedActions = ({ next_allowed_actions }, offers) =>
  Object.entries(offers).map(([name, offer]) => {
    const request = next_allowed_actions.find(({ action }) => action === name);
    return request && actionButton({ ...offer, request });
  });

/** An explanation with no fields. @param {string} text */
export const saying = (text) => () => h("p", {}, text);
