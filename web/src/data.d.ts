// The modules that `site/build.js` makes of the project's other folders.

declare module "gridlog:engine" {
  export const ENGINE_URL: string;
  /** The bundled files that are blank in the engine, each with the byte at which it belongs. */
  export const ENGINE_GAPS: [path: string, offset: number][];
  export const WORKER_SOURCE: string;
}

declare module "gridlog:catalogue" {
  type Program = import("./work/program.js").Program;

  /** Only those with a section are in the gallery. */
  export type Offered = Program & { section?: string; summary?: string };

  export interface Lesson {
    number: number;
    title: string;
    html: string;
    /** Where the part of its main file starts that it adds. */
    firstLine: number;
    /** The ids of its programs. */
    program: string;
    exercise?: string;
  }

  /** A file with no text is one of `BUNDLED_FILES`. */
  export const OFFERS: Offered[];
  export const SECTIONS: string[];
  export const BUNDLED_FILES: Record<string, string>;
  /** The start of each file of puzzles, by its path. */
  export const PUZZLE_SETS: Record<string, string>;
  export const INTRODUCTION: string;
  export const LESSONS: Lesson[];
}
