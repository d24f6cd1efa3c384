// Serves web/dist as the plainest of hosts would: below a path, and with no helpful headers.

import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";
import { gzipSync } from "node:zlib";

export const PROJECT = join(import.meta.dirname, "../../..");

const FOLDER = "/courses/logic/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The files of the site, by their paths in it. */
export function builtFiles() {
  const dist = join(PROJECT, "web/dist");
  const entries = readdirSync(dist, { recursive: true, withFileTypes: true });
  const paths = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  return new Map(paths.map((path) => [relative(dist, path), readFileSync(path)]));
}

/** A test may change `files`, or set `isDown`, while it is served. */
export async function serve(files = builtFiles()) {
  const site = { files, isDown: false };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.startsWith(FOLDER) && (pathname.slice(FOLDER.length) || "index.html");
    if (site.isDown) {
      request.socket.destroy();
    } else if (files.has(path)) {
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "cache-control": "max-age=600" });
      response.end(files.get(path));
    } else {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://localhost:${server.address().port}${FOLDER}`;
  site.close = () => {
    server.closeAllConnections();
    server.close();
  };
  return site;
}

/** A share link's fragment, made without the page, so that the format cannot drift unseen. */
export function fragment(files, query = "", title = "A test") {
  const listed = Object.entries(files).map(([name, text]) => ({ name, text }));
  return `#v1.${gzipSync(JSON.stringify({ title, files: listed, query })).toString("base64url")}`;
}
