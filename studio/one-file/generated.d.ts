// What `pack.js` supplies when it bundles these files.

declare const WORKER_SOURCE: string;

declare module "dicewright-worker" {
  export function initSync(options: { module: object }): void;
  export function loads(): string;
  export function call(
    route: string,
    body: Uint8Array,
    name: string,
    faces: string,
  ): Uint8Array<ArrayBuffer>;
}
