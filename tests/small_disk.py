import shutil
import subprocess

from conftest import lacking


def on_a_small_disk(folder):
    """The start of a command that sees a file system of one megabyte in place of the folder."""
    mounted = 'mount -t tmpfs -o size=1m tmpfs "$0" && exec "$@"'
    start = ["unshare", "--map-root-user", "--mount", "sh", "-c", mounted, folder]
    if not shutil.which("unshare") or subprocess.run([*start, "true"]).returncode:
        lacking("needs `unshare`, and the right to mount a small file system with it")
    return start
