// The programs that come with the site.

import { BUNDLED_FILES, OFFERS } from "gridlog:catalogue";

/** The first is the one that a first visit opens. */
export const PROGRAMS = OFFERS.map((offer) => {
  const files = offer.files.map(({ name, text }) => ({ name, text: text || BUNDLED_FILES[name] }));
  return { ...offer, files };
});

/** @param {string | undefined} id */
export function bundledProgram(id) {
  return PROGRAMS.find((program) => program.id === id);
}
