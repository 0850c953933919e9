// Watching the best route: playing it, pausing it and stepping through it.

import { refresh } from "../state/store.js";

const STEP_MILLISECONDS = 520;

/** @type {{faces: number[], reached: number, timer: number | null} | null} */
export let playback = null;

export function pause() {
  if (!playback) return;
  clearInterval(playback.timer ?? undefined);
  playback.timer = null;
}

export function leave() {
  pause();
  playback = null;
}

/** @param {number} by */
export function step(by) {
  if (!playback) return;
  pause();
  playback.reached = Math.max(1, Math.min(playback.faces.length, playback.reached + by));
  refresh();
}

/**
 * Plays a route from where it was paused, and leaves it at its end.
 * @param {number[]} faces
 */
export function play(faces) {
  const own = (playback ??= { faces, reached: 1, timer: null });
  if (own.reached === faces.length) own.reached = 1;
  own.timer = setInterval(() => {
    if (own.reached === faces.length) leave();
    else own.reached += 1;
    refresh();
  }, STEP_MILLISECONDS);
}
