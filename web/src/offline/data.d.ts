// `site/build.js` makes this module.

declare module "gridlog:site" {
  export const FILES: string[];
  /** It changes whenever any file does. */
  export const EDITION: string;
}
