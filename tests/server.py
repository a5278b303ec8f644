"""A `tilekeep serve` for a test to play the game to."""
import json
import queue
import subprocess
import tempfile
import threading

from harness import TILEKEEP


class Failure(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Server:
    def __init__(self, case, *options, folder=None, env=None, **how):
        self.errors = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen(
            [TILEKEEP, "serve", folder or case.folder, *map(str, options)], text=True,
            env={**case.env, **(env or {})}, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=self.errors, **how)
        case.addCleanup(self.close)
        self.lines = queue.Queue()
        self.events = []
        self.last_id = 0
        self.reader = threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout)])
        self.reader.start()
        self.event("ready")

    def close(self):
        self.kill()
        self.reader.join()
        for file in self.process.stdin, self.process.stdout, self.errors:
            file.close()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.stdin.close()
        return self.process.wait(60)

    @property
    def log(self):
        self.errors.seek(0)
        return self.errors.read()

    def send(self, message):
        print(message if isinstance(message, str) else json.dumps(message),
              file=self.process.stdin, flush=True)

    def receive(self):
        message = json.loads(self.lines.get(timeout=60))
        if "method" in message:
            self.events.append(message)
        return message

    def event(self, name):
        """Takes the first notification of that name, waiting if need be."""
        while not (found := [event for event in self.events if event["method"] == name]):
            self.receive()
        self.events.remove(found[0])
        return found[0]["params"] if "id" not in found[0] else found[0]

    def answer(self):
        while "method" in (message := self.receive()):
            pass
        if "error" in message:
            raise Failure(message["error"])
        return message["result"] if isinstance(message, dict) else message

    def ask(self, method, **params):
        self.last_id += 1
        self.send({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})

    def call(self, method, **params):
        self.ask(method, **params)
        return self.answer()

    def batch(self, *calls):
        """Each call is a method and its params, and gives its result or a Failure."""
        self.send([{"jsonrpc": "2.0", "id": number, "method": method, "params": params}
                   for number, (method, params) in enumerate(calls)])
        return [Failure(answer["error"]) if "error" in answer else answer["result"]
                for answer in sorted(self.answer(), key=lambda answer: answer["id"])]

    def put(self, room, kind, record, **more):
        return self.call("records.put", room=room, kind=kind, record=record, **more)

    def records(self, room, kind):
        return [entry["record"] for entry in self.call("records.list", room=room, kind=kind)]
