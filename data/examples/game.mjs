// A game loop that keeps its world with `tilekeep serve`. Ana walks east, lays a path and lights
// a campfire; run it again, and she goes on from there.
//
//   node game.mjs ROOMS_FOLDER [TICKS]

import { setTimeout as sleep } from "node:timers/promises";
import { Tilekeep, Window } from "../js/tilekeep-client.mjs";

const [folder = "rooms", ticks = "100"] = process.argv.slice(2);
const room = "meadow";
const TILE = 32;
const PLANKS = 3;

const server = new Tilekeep(folder);
const rooms = new Set();
server.on("room.terrain", (terrain) => rooms.add(terrain.room));
server.on("room.edited", ({ edits }) => console.log(`A designer changed ${edits.length} tiles`));
await server.ready;
if (!rooms.has(room)) await server.call("room.create", { room: { id: room, gen: "overworld" } });

const joined = await server.call("players.join", { room, id: "p-ana" });
const ana = joined.record ?? { id: "p-ana", name: "Ana", pos: { x: 10240 * TILE, y: 10240 * TILE } };
const window = new Window(server, room, ana.id);
let isRunning = true;
process.on("SIGINT", () => (isRunning = false));

for (let tick = 0; tick < Number(ticks) && isRunning; tick++) {
  ana.pos.x += TILE;
  const cell = { x: ana.pos.x / TILE, y: ana.pos.y / TILE };
  await window.follow(cell);
  await Promise.all([
    server.call("records.put", { room, kind: "players", record: ana }),
    server.call("terrain.set", { room, edits: [[cell.x, cell.y, PLANKS]] }),
    sleep(1000 / 60),
  ]);
}

const { x, y } = window.origin ?? { x: 0, y: 0 };
const pos = { x: ana.pos.x - x * TILE, y: ana.pos.y - y * TILE };
await window.put("entities", { pos, campfire: { fuel: 10 }, owner: ana.id });
const fires = await server.call("records.list", { room, kind: "entities" });
console.log(`Ana is at column ${ana.pos.x / TILE}; campfires: ${fires.length}`);
await server.stop();
