"""Headless Chromium, driven by its DevTools protocol over --remote-debugging-pipe."""

import base64
import fcntl
import json
import os
import select
import subprocess

PATIENCE_S = 120
CTRL, SHIFT = 2, 8


class Chromium:
    def __init__(self, program, folder):
        theirs_in, self.commands = os.pipe()
        self.replies, theirs_out = os.pipe()

        def place_pipes():
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (theirs_in, theirs_out)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        flags = """--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run
            --disable-background-networking --disable-component-update --disable-sync
            --disable-dev-shm-usage --hide-scrollbars --log-level=3""".split()
        # No name resolves, so neither a faulty page nor the browser can reach a host.
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        no_bus = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SYSTEM", "SESSION")}
        self.process = subprocess.Popen(
            [program, *flags, "about:blank"],
            env={"HOME": str(folder), "PATH": os.environ["PATH"], **no_bus},
            preexec_fn=place_pipes,
            close_fds=False,
        )
        os.close(theirs_in)
        os.close(theirs_out)
        self.unread, self.sent, self.events, self.session = b"", 0, [], None
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)[
            "sessionId"
        ]
        for domain in "Page", "Runtime", "Network", "Log":
            self.call(f"{domain}.enable")

    def close(self):
        self.session = None
        self.send("Browser.close", {})
        self.process.wait(PATIENCE_S)

    def send(self, method, params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        os.write(self.commands, json.dumps(message).encode() + b"\0")

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.replies], [], [], PATIENCE_S)[0], "Chromium does not answer"
            piece = os.read(self.replies, 1 << 20)
            assert piece, "Chromium has ended"
            self.unread += piece
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.send(method, params)
        while (reply := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, width=1280, dark=False, scripts=True):
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=900,
            deviceScaleFactor=1,
            mobile=False,
        )
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", features=[scheme])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events = []
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def requests(self):
        """Since the page was opened."""
        urls = [event["request"]["url"] for event in self.seen("Network.requestWillBeSent")]
        return [url for url in urls if not url.startswith("data:")]

    def errors(self):
        """Of scripts, and all that the Content-Security-Policy has refused."""
        logged = [event["entry"] for event in self.seen("Log.entryAdded")]
        return self.seen("Runtime.exceptionThrown") + [e for e in logged if e["level"] == "error"]

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def press(self, *keys, modifiers=0):
        for key in keys:
            for kind in "keyDown", "keyUp":
                self.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=modifiers)

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def drag(self, x, y, to_x):
        self.mouse("mousePressed", x, y, button="left", clickCount=1)
        self.mouse("mouseMoved", to_x, y, button="left")
        self.mouse("mouseReleased", to_x, y, button="left", clickCount=1)

    def click(self, x, y):
        self.drag(x, y, x)

    def place(self, selector):
        """Scrolls to the element, and gives its corner."""
        return self.value(
            f"""{{const element = document.querySelector({json.dumps(selector)});
            element.scrollIntoView({{block: "center"}});
            const box = element.getBoundingClientRect(); [box.left, box.top]}}"""
        )

    def click_on(self, selector):
        x, y = self.place(selector)
        self.click(x + 4, y + 8)

    def touch(self, y, *steps):
        """Each step lists where the fingers are."""
        for i, fingers in enumerate([*steps, []]):
            kind = "touchStart" if i == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, x in enumerate(fingers)]
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def screenshot(self, path):
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        shot = self.call(
            "Page.captureScreenshot", captureBeyondViewport=True, clip={**size, "scale": 1}
        )
        path.write_bytes(base64.b64decode(shot["data"]))
