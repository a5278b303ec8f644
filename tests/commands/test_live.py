"""The commands on a room that a server holds."""
import os
import signal
import socket
import stat
import time
import unittest
from pathlib import Path

from harness import TESTS, Case
from server import Server


class Live(Case):
    store = "json"

    def setUp(self):
        super().setUp()
        # Deeper than a socket's address can be.
        self.folder = self.folder / ("deep" * 40)
        self.folder.mkdir()
        self.room = self.folder / f"farm.{self.store}"
        self.run_command("convert", TESTS / "rooms/every-field.json", self.room)
        self.server = Server(self, "--save-delay=0")

    def test_an_edit_reaches_the_game_and_the_disk(self):
        self.server.call("terrain.set", room="river-farm", edits=[[1, 1, 5]])
        self.assertEqual(self.out("tiles", self.room, "--rect=1,1,1,1"), "5\n")
        self.run_command("paint", self.room, "--rect=2,1,1,1", "--tile=6")
        self.assertEqual(self.server.event("room.edited")["edits"], [[2, 1, 6]])
        self.run_command("set", self.room, "/players/0/survival/health", 7)
        entry, = self.server.event("room.edited")["records"]
        self.assertEqual([entry], self.server.call("records.list", room="river-farm",
                                                   kind="players"))
        self.server.kill()
        self.assertEqual(self.out("tiles", self.room, "--rect=1,1,2,1"), "5,6\n")
        self.assertEqual(self.get(self.room, "/players/0/survival/health"), 7)
        self.assertEqual(self.get(self.room, "/saved/rev"), 43)

    def test_check_diff_and_backup_see_what_is_unsaved(self):
        saved = self.home / f"saved.{self.store}"
        saved.write_bytes(self.room.read_bytes())
        self.assertEqual(self.out("diff", saved, self.room).count("Bo"), 0)
        self.assertNotIn("/players/1", self.out("check", self.room, "--json", status=(0, 1)))
        self.server.call("terrain.set", room="river-farm", edits=[[1, 1, 5]])
        self.server.put("river-farm", "players", {"id": "p-bo", "name": "Bo", "pos": "nowhere"})

        self.assertIn("Bo", self.out("diff", saved, self.room, status=1))
        for target in self.room, self.folder:
            self.assertIn("/players/1", self.out("check", target, "--json", status=(0, 1)))
        self.run_command("backup", "create", self.room)
        zipped = self.out("backup", "create", self.folder).strip()
        self.assertEqual(self.room.read_bytes(), saved.read_bytes())
        self.server.kill()
        for backup in 1, zipped:
            self.assertIn("Bo", self.out("diff", self.room, backup, status=1))

    def test_a_server_that_hangs_and_ctrl_c(self):
        self.server.process.send_signal(signal.SIGSTOP)
        with self.start_command("info", self.room) as command:
            tasks = Path(f"/proc/{command.pid}/task")
            while not any("keep-rpc" in name.read_text() for name in tasks.glob("*/comm")):
                time.sleep(0.05)
            command.send_signal(signal.SIGINT)
            self.assertNotEqual(command.wait(60), 0)

    def test_an_edit_that_cannot_be_saved_is_taken_back(self):
        before = self.server.call("terrain.edits", room="river-farm")
        self.server.call("chunks.ask", on=True)
        with self.start_command("paint", self.room, "--rect=2,1,1,1", "--tile=6") as command:
            question = self.server.event("chunks.saving")
            self.server.send({"id": question["id"], "result": {"veto": True}})
        self.assertEqual(command.returncode, 4)
        self.assertEqual([self.server.event("room.edited")["edits"] for _ in range(2)],
                         [[[2, 1, 6]], [[2, 1, None]]])
        self.assertEqual(self.server.call("terrain.edits", room="river-farm"), before)

    def test_nothing_writes_behind_the_servers_back(self):
        before = self.room.read_bytes()
        self.run_command("convert", TESTS / "rooms/homestead.json", self.room, "--force", status=4)
        self.run_command("set", self.room, "/id", '"other"', status=4)
        self.assertEqual(self.room.read_bytes(), before)
        self.run_command("new", "hill.json")
        self.assertEqual(self.server.call("room.get", room="hill")["id"], "hill")

    def test_equal_appends_are_all_made(self):
        self.server.put("river-farm", "containers", {"id": "bank", "inventory": []})
        self.server.call("room.set", room="river-farm", pointer="/log", value=[])
        bank = len(self.server.records("river-farm", "containers")) - 1
        lists = [f"/containers/{bank}/inventory", "/log", "/entities"]
        before = [len(self.get(self.room, pointer)) for pointer in lists]
        commands = [self.start_command("set", self.room, f"{pointer}/-", '{"item":"gold"}')
                    for pointer in lists * 12]
        self.assertEqual({command.wait(120) for command in commands}, {0})
        self.server.kill()
        self.assertEqual([len(self.get(self.room, pointer)) for pointer in lists],
                         [count + 12 for count in before])

    def test_a_command_keeps_up_with_a_busy_game(self):
        npcs = [{"id": name, "pos": {"x": 0, "y": 0}} for name in "ab"]
        self.server.call("room.set", room="river-farm", pointer="/world/npcs", value=npcs)
        with self.start_command("set", self.room, "/world/npcs/0/name", '"Bo"') as command:
            while command.poll() is None:
                npcs[0]["pos"]["x"] += 1
                self.server.call("room.set", room="river-farm", pointer="/world/npcs/0/pos",
                                 value=npcs[0]["pos"])
        self.assertEqual((command.returncode, self.get(self.room, "/world/npcs")),
                         (0, [{**npcs[0], "name": "Bo"}, npcs[1]]))

    def test_a_change_that_may_have_been_made_is_not_made_again(self):
        self.server.call("chunks.ask", on=True)
        with self.start_command("paint", self.room, "--rect=2,1,1,1", "--tile=6") as command:
            self.server.event("chunks.saving")
            self.server.kill()
        self.assertEqual(command.returncode, 4)
        self.assertNotIn([2, 1, 6], self.get(self.room, "/terrain"))

    def test_a_client_that_reads_nothing_stalls_nobody(self):
        ours = os.open(self.folder / ".tilekeep", os.O_RDONLY)
        self.addCleanup(os.close, ours)
        address = f"/proc/self/fd/{ours}/server.socket"
        self.assertEqual(stat.S_IMODE(os.stat(address).st_mode), 0o600)
        with socket.socket(socket.AF_UNIX) as slow, socket.socket(socket.AF_UNIX) as mute:
            for client in slow, mute:
                client.connect(address)
            mute.send(b'{"id":1,"meth')
            slow.setblocking(False)
            with self.assertRaises(BlockingIOError):
                while True:
                    slow.send(b'{"id":1,"method":"records.list","params":{"room":"river-farm"}}\n')
            self.run_command("paint", self.room, "--rect=2,1,1,1", "--tile=6")
            self.assertEqual(self.server.stop(), 0)


class LiveDatabase(Live):
    store = "sqlite"


if __name__ == "__main__":
    unittest.main()
