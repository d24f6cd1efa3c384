// Serves `web/dist` on this computer alone: `node site/serve.js PORT`.

import { createServer } from "node:http";
import { join } from "node:path";

import sirv from "sirv";

const port = Number(process.argv[2]);
const server = createServer(sirv(join(import.meta.dirname, "../dist"), { dev: true }));

server.on("error", ({ message }) => {
  console.error(`cannot serve the site: ${message}. Choose another port with --port.`);
  process.exitCode = 1;
});
server.listen(port, "127.0.0.1", () => {
  console.log(`The playground is at http://localhost:${port}/ until you press Ctrl-C.`);
});
