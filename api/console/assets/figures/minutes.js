// What ended in each minute, as bars.

import { h } from "../dom.js";
import { number } from "../ui/text.js";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @param {Api<"Minute">[]} minutes */
export function minuteBars(minutes) {
  const most = Math.max(...minutes.map(({ succeeded, failed }) => succeeded + failed), 2);
  const step = 2 * 10 ** Math.floor(Math.log10(most / 2));
  const top = Math.ceil(most / step) * step;
  const clock = (/** @type {Api<"Minute">} */ { at }) => CLOCK.format(new Date(at));
  const part = (/** @type {string} */ tone, /** @type {number} */ count) =>
    count > 0 && h("span", { "data-tone": tone, style: { height: `${(count / top) * 100}%` } });
  const bar = (/** @type {Api<"Minute">} */ minute) =>
    h(
      "div",
      { title: `${clock(minute)}: ${number(minute.succeeded)} succeeded, ${number(minute.failed)} failed` },
      part("bad", minute.failed),
      part("note", minute.succeeded),
    );
  return h(
    "div.chart",
    { role: "img", "aria-label": "Operations that ended in each minute of the last hour" },
    h(
      "div.counts",
      {},
      [top, top / 2, 0].map((count) => h("span", {}, number(count))),
    ),
    h("div.bars", {}, minutes.map(bar)),
    h(
      "div.scale",
      {},
      minutes.filter((_, index) => index % 15 === 0).map((minute) => h("span", {}, clock(minute))),
      h("span", {}, "now"),
    ),
  );
}
