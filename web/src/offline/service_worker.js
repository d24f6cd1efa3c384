// Keeps the whole site for use offline. Pages come from the network whenever it answers, so an
// update shows at the next visit. An asset never changes under its name, so its copy will do.

import { EDITION, FILES } from "gridlog:site";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Several sites on one host share their caches. */
const PREFIX = `gridlog ${scope} `;
const CACHE = PREFIX + EDITION;

/** A network that takes longer than this to answer counts as absent, in milliseconds. */
const PATIENCE = 3000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (event.request.url.startsWith(scope) && FILES.includes(path)) {
    event.respondWith(respond(path));
  }
});

/** @param {string} path */
function isAsset(path) {
  return path.startsWith("assets/");
}

/** @param {string} path */
function request(path) {
  return new Request(scope + path, { cache: isAsset(path) ? "default" : "no-cache" });
}

async function install() {
  await (await caches.open(CACHE)).addAll(FILES.map(request));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} path */
async function respond(path) {
  const kept = await caches.match(scope + path, { cacheName: CACHE, ignoreVary: true });
  if (kept && isAsset(path)) {
    return kept;
  }
  const signal = kept && AbortSignal.timeout(PATIENCE);
  const fresh = await fetch(request(path), { signal }).catch(() => null);
  const chosen = (fresh?.ok ? fresh : kept) ?? fresh;
  // Some hosts redirect `index.html` to its folder, and a page may not come from a redirection.
  return chosen ? new Response(chosen.body, chosen) : Response.error();
}
