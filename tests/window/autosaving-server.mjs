// A game that reads its room once, and on each line of input writes its own copy over the file:
// in place, and in two halves.
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';

const room = JSON.parse(readFileSync(process.argv[2], 'utf8'));
console.log('loaded');
for await (const line of createInterface({ input: process.stdin })) {
  room.name = line;
  const text = JSON.stringify(room);
  const file = openSync(process.argv[2], 'w');
  writeSync(file, text.slice(0, 100));
  await setTimeout(1000);
  writeSync(file, text.slice(100));
  closeSync(file);
}
