"""`tnb review` as a process of its own. TNB_COMMAND names another install to test."""

import os
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

import requests
from paths import ROOT

INSTALLED = os.environ.get("TNB_COMMAND")
COMMAND = [INSTALLED] if INSTALLED else [sys.executable, "-m", "tnb"]
FIND_BIRDS = ["--text", "text", "--find", "bird"]


class Served:
    def __init__(self, folder, *arguments, port=0, before=(), opens_browser=False, **variables):
        self.folder, self.arguments, self.before = folder, list(map(str, arguments)), before
        self.arguments += [] if opens_browser else ["--no-browser"]
        self.variables = (
            os.environ | {"PYTHONPATH": "" if INSTALLED else str(ROOT / "src")} | variables
        )
        self.port, self.http = port, requests.Session()
        self.http.trust_env = False
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.messages

    def start(self):
        port = [] if self.port is None else ["--port", str(self.port)]
        with (self.folder / "messages.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.before, *COMMAND, "review", *self.arguments, *port],
                cwd=self.folder,
                env=self.variables,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                # A shell's background job would otherwise inherit an ignored interrupt.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        with self.process.stdout as printed:
            self.address = printed.readline().strip()
        assert self.address, self.messages
        self.port = urlsplit(self.address).port

    def kill(self):
        self.process.kill()
        self.process.wait()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(120)

    @property
    def messages(self):
        return (self.folder / "messages.log").read_text()

    def get(self, route, **query):
        """Waits for the model, as the page does."""
        while (
            answer := self.http.get(f"{self.address}api/{route}", params=query)
        ).status_code == 202:
            time.sleep(0.05)
        return answer

    def post(self, route, **body):
        return self.http.post(f"{self.address}api/{route}", json=body)

    def settled(self):
        """The state once the slow work is done."""
        while (state := self.get("state").json()["state"])["is_busy"]:
            time.sleep(0.05)
        return state
