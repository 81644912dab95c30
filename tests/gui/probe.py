"""A window whose tasks can be stopped at a chosen step, and whose memory can be read. probe.c tells how."""

import socket
import tempfile

from driver import PATIENCE, Window

ANY_NUMBER = 2**32 - 1


class ProbedWindow(Window):
    def __init__(self, *arguments, environment=None, **options):
        with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
            listener.bind(f"{folder}/probe")
            listener.listen()
            listener.settimeout(PATIENCE)
            environment = {
                "BALLAST_PROBE": f"{folder}/probe",
                # What these caches keep would count as allocated.
                "G_SLICE": "always-malloc",
                "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",
                **(environment or {}),
            }
            super().__init__(*arguments, environment=environment, **options)
            with listener.accept()[0] as connection:
                connection.settimeout(PATIENCE)
                self.channel = connection.makefile("rw")

    def _stop(self):
        super()._stop()
        self.channel.close()

    def _ask(self, line):
        print(line, file=self.channel, flush=True)
        reply = self.channel.readline()
        assert reply, f"ballast ended with {self.process.wait(PATIENCE)}: {self._read_log()}"
        return [int(word) for word in reply.split()]

    def do(self, action):
        assert self._ask(f"do {action}") == [1], f"there is no action {action}"

    def open(self, path):
        self.do(f"win.open-path(b'{path}')")

    def settle(self):
        """Returns how many tasks stand still."""
        return self._ask("settle")[0]

    def count_bytes(self):
        return self._ask("settle")[2]

    def count_cancelled(self):
        return self._ask("settle")[1]

    def allow(self, steps):
        self._ask(f"allow {steps}")

    def advance_until(self, is_reached):
        """Lets the stopped tasks go on, a step at a time, until is_reached() holds."""
        steps = 0
        while not is_reached():
            steps += 1
            self.allow(steps)
            assert self.settle() > 0, "the work ended before that point"

    def release(self):
        self.allow(ANY_NUMBER)
        assert self.settle() == 0

    def release_once_closed(self):
        """After quitting: the tasks go on when the last window has gone, and then the program must end."""
        print("end", file=self.channel, flush=True)
        self.process.wait(PATIENCE)
