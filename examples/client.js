// A client of the protocol, for Node. It takes any pact or peace, settles, and builds.
//
//   node examples/client.js realpolitik serve duel --seat aria       (it starts the game)
//   realpolitik tournament arena classic "cmd:node examples/client.js"  (the game starts it)

const { spawn } = require("node:child_process");
const { createInterface } = require("node:readline");

const [program, ...words] = process.argv.slice(2);
const server = program && spawn(program, words, { stdio: ["pipe", "pipe", "inherit"] });
const [input, output] = server ? [server.stdout, server.stdin] : [process.stdin, process.stdout];
const replies = createInterface({ input })[Symbol.asyncIterator]();

let requests = 0;

async function call(method, params = {}) {
  output.write(JSON.stringify({ jsonrpc: "2.0", id: ++requests, method, params }) + "\n");
  const { value, done } = await replies.next();
  if (done) throw new Error("the game has gone");
  const { result, error } = JSON.parse(value);
  if (error) throw new Error(`${method}: ${error.message}`);
  return result;
}

// The best first.
const wishes = [
  (it) => it.order === "accept" && ["pact", "peace"].includes(it.kind),
  (it) => it.order === "settle",
  (it) => it.order === "build" && it.building === "mine",
];

async function move(land) {
  for (;;) {
    const legal = await call("legal_orders", { land });
    const best = wishes.map((wish) => legal.find(wish)).find(Boolean);
    if (!best) return;
    await call("order", { land, ...best });
  }
}

async function play() {
  const seats = await call("seats");
  do {
    for (const land of seats) await move(land);
  } while (!(await call("end_turn")).done);
  if (server) {
    console.log(await call("briefing", { land: seats[0] }));
    output.end();
  }
}

play();
