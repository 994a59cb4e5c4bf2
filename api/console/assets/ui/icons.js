// Line drawings on a grid of 16.

import { h } from "../dom.js";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5";

const PATHS = {
  pulse: "M1.5 8.5h3l2-5.5 3 10 2-4.5h3",
  graph: "M1.5 6h4v4h-4zM10.5 2h4v4h-4zM10.5 10h4v4h-4zM5.5 8H8m2.5-4H8v8h2.5",
  layers: "M8 2l6.5 3.25L8 8.5 1.5 5.25zM1.5 8.25L8 11.5l6.5-3.25M1.5 11.25L8 14.5l6.5-3.25",
  flow: "M5 1.5h6v3.5H5zM8 5v2.5M4 11V7.5h8V11M1.5 11h5v3.5h-5zM9.5 11h5v3.5h-5z",
  clock: `${RING}M8 4.5V8l2.25 1.5`,
  rows: "M2 4h12M2 8h12M2 12h7",
  bucket: "M2.5 4c0-2.7 11-2.7 11 0s-11 2.7-11 0l1.5 9c.3 1.7 7.7 1.7 8 0l1.5-9",
  signal: "M8 7.5v1M5.2 5.2a4 4 0 0 0 0 5.6M10.8 5.2a4 4 0 0 1 0 5.6M3 3a7 7 0 0 0 0 10M13 3a7 7 0 0 1 0 10",
  shield: "M8 1.5l5.5 2v4.25c0 3.25-2.25 5.5-5.5 6.75-3.25-1.25-5.5-3.5-5.5-6.75V3.5zM5.75 8l1.6 1.6 3-3.2",
  page: "M3.5 1.75h6l3 3v9.5h-9zM6 8h4M6 11h4",
  qr: "M2 2h4.5v4.5H2zM9.5 2H14v4.5H9.5zM2 9.5h4.5V14H2zM9.5 9.5h2v2h2.5V14M9.5 14h1.5",
  window: "M1.75 2.75h12.5v10.5H1.75zM1.75 6h12.5",
  globe: `${RING}M1.75 8h12.5M8 1.75c-3.25 3.5-3.25 9 0 12.5c3.25-3.5 3.25-9 0-12.5`,
  braces: "M5.5 2C3 2 5 7.5 2 8c3 .5 1 6 3.5 6M10.5 2c2.5 0 .5 5.5 3.5 6-3 .5-1 6-3.5 6",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M10.5 10.5L14 14",
  theme: "M13.75 9.5A6 6 0 1 1 6.5 2.25a5 5 0 0 0 7.25 7.25z",
  leave: "M6 2.5H2.5v11H6M10.5 5l3 3-3 3M6 8h7.5",
  // One for each tone, so that a status is never told by colour alone.
  good: `${RING}M5.25 8.25l1.9 1.9 3.6-4`,
  bad: `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  warn: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  busy: "M8 1.75A6.25 6.25 0 1 1 1.75 8",
  idle: `${RING}M8 5v3.25h2.5`,
  off: `${RING}M5.5 8h5`,
  note: `${RING}M8 7.5V11M8 5v.1`,
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": "true", "data-icon": name }, h("path", { d: PATHS[name] }));
