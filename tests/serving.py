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
# A text that a spreadsheet would run, and that would end a record of an RIS file.
FORMULA = '=HYPERLINK("x")\nER  - \nTY  - JOUR'
NOT_READY = 202


class Served:
    """A running `tnb review`. `before` is a command to run it under, such as `unshare`."""

    def __init__(self, folder, *arguments, port=0, before=(), opens_browser=False, **variables):
        self.folder = folder
        self.before = before
        self.arguments = [str(argument) for argument in arguments]
        if not opens_browser:
            self.arguments.append("--no-browser")
        python_path = "" if INSTALLED else str(ROOT / "src")
        self.variables = os.environ | {"PYTHONPATH": python_path} | variables
        self.port = port
        self.http = requests.Session()
        self.http.trust_env = False
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.messages

    def start(self):
        """Start the process, on its earlier port if it had one, and wait for its address."""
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
        """Press Ctrl+C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(120)

    @property
    def messages(self):
        return (self.folder / "messages.log").read_text()

    def get(self, route, **query):
        """Return a route's response, waiting for the model as the page does."""
        while True:
            response = self.http.get(f"{self.address}api/{route}", params=query)
            if response.status_code != NOT_READY:
                return response
            time.sleep(0.05)

    def post(self, route, **body):
        return self.http.post(f"{self.address}api/{route}", json=body)

    def settled(self):
        """Wait until the slow work is done, and return the state."""
        while True:
            state = self.get("state").json()["state"]
            if not state["is_busy"]:
                return state
            time.sleep(0.05)
