"use strict";
// A window onto the board. It keeps its size and scale, and slides so that no dog is ever cut.

const [CELL, TOP, HEIGHT, MARGIN] = [40, -88, 130, 20];
const PIXELS_A_FIELD = { least: 6, roomy: 20 };
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const numbers = (element, ...keys) => keys.map((key) => Number(element.dataset[key]));

function frameBoard(board, spread = Number(board.dataset.spread)) {
  const [left, right, longest] = numbers(board, "left", "right", "longest");
  const lanes = all(".lane", board);
  const box = one(".strip", board).getBoundingClientRect();
  if (!box.width) return;
  const fitting = (pixels) => box.width / pixels * CELL;
  const wanted = right - left <= fitting(PIXELS_A_FIELD.roomy) ? right - left : spread + 2 * MARGIN;
  const useful = wanted <= fitting(PIXELS_A_FIELD.least) ? wanted : fitting(PIXELS_A_FIELD.roomy);
  const width = Math.max(useful, longest + MARGIN, HEIGHT * box.width / box.height);
  const racing = lanes.filter((lane) => lane.dataset.role !== "out");
  const ends = (racing.length ? racing : lanes).flatMap((lane) => numbers(lane, "tail", "nose"));
  const middle = (Math.min(...ends) + Math.max(...ends)) / 2;
  const shared = width >= right - left ? (left + right - width) / 2 : clamp(middle - width / 2, left, right - width);
  board.classList.toggle("tight", width > fitting(PIXELS_A_FIELD.roomy));
  for (const lane of lanes) {
    // Where the dogs are too far apart for one window, a lane slides on by itself.
    const [tail, nose] = numbers(lane, "tail", "nose");
    one(".strip", lane).setAttribute("viewBox", `0 ${TOP} ${width} ${HEIGHT}`);
    one(".track", lane).style.transform = `translate(${-clamp(shared, nose - width, tail)}px)`;
  }
}

document.body.classList.add("live");
