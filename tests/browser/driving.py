"""Start Chromium, a file server and JupyterLab. The scripts and the benchmark use these too."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
NO_CHROMIUM = "No Chromium on PATH. Install it, for example with `sudo apt install chromium`."
PHONE = {"width": 390, "height": 844}
PATIENCE = 30_000  # milliseconds; only a failure waits this long


@contextmanager
def chromium():
    if not CHROMIUM:
        raise FileNotFoundError(NO_CHROMIUM)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def watched_page(browser, **options):
    """Yield a page that cannot leave this computer. Afterwards, fail on any attempt, and any script error."""
    faults = []

    def is_outside(url):
        return urlsplit(url).hostname not in (None, "127.0.0.1")

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE)
        context.route(is_outside, refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        yield page
    assert not faults, faults


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(directory):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=directory)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def wait_for_sliders(page):
    expect(page.locator(".rl-stage:not([data-live])")).to_have_count(0)


@contextmanager
def jupyter_lab(directory, python=sys.executable):
    """Serve `directory` with none of the user's settings, and yield a function from file name to address."""
    token = secrets.token_hex()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--expose-app-in-browser"),
        *("--ip=127.0.0.1", f"--port={port}", "--port-retries=0", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with tempfile.TemporaryDirectory() as home:
        settings = Path(home, "lab/user-settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = os.environ | dict.fromkeys(folders, home) | {"JUPYTER_TOKEN": token}
        with subprocess.Popen(command, cwd=directory, env=env, stderr=subprocess.PIPE, text=True) as server:
            try:
                if not any("is running at" in line for line in server.stderr):
                    raise RuntimeError(f"JupyterLab did not start: {' '.join(map(str, command))}")
                threading.Thread(target=server.stderr.read, daemon=True).start()  # a full pipe would block it
                yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?token={token}"
            finally:
                server.terminate()
                server.wait()


class Lab:
    """A notebook that is open in JupyterLab."""

    NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
    KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        page.wait_for_function(f"{self.KERNEL}?.status === 'idle'")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, **arguments):
        """Do what a menu item does, and wait until it is done."""
        self._await(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments]
        )

    def python(self, code):
        """Run code in the notebook's kernel, and return what it prints."""
        script = f"""async (code) => {{
            const future = {self.KERNEL}.requestExecute({{ code }});
            let printed = "";
            future.onIOPub = ({{ content }}) => {{ printed += content.text ?? content.evalue ?? "" }};
            await future.done;
            return printed.trim();
        }}"""
        return self._await(script, code)

    def wait_until(self, condition):
        """Wait for a Python condition. ipywidgets holds a change back while the kernel has the last one."""
        deadline = time.monotonic() + PATIENCE / 1000
        while (answer := self.python(f"print({condition})")) != "True":
            assert time.monotonic() < deadline, f"{condition}: {answer}"

    def cell(self, words):
        """Scroll to the first cell with these words, because JupyterLab draws only the cells in view."""
        script = f"""async (words) => {{
            const notebook = {self.NOTEBOOK}.content;
            const index = notebook.widgets.findIndex((cell) => cell.model.sharedModel.source.includes(words));
            await notebook.scrollToItem((notebook.activeCellIndex = index), "start");
            return index;
        }}"""
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{self.page.evaluate(script, words)}']")

    def _await(self, script, argument):
        """Playwright would wait for ever for a kernel that does not answer."""
        give_up = f"new Promise((_, fail) => setTimeout(fail, {2 * PATIENCE}, 'JupyterLab did not answer'))"
        return self.page.evaluate(f"(argument) => Promise.race([({script})(argument), {give_up}])", argument)
