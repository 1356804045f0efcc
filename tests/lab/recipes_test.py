"""Runs the recipes of examples/online on loopback, with only their names, ports and paths changed."""

import contextlib
import http.client
import json
import os
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

RECIPES = Path(__file__).resolve().parents[2] / "examples/online"
TRAILS = sys.argv.pop(1)
WRONG_CODES = 300


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def recipe(name, changes):
    text = (RECIPES / name).read_text()
    for old, new in changes.items():
        assert old in text, f"{name} no longer has {old}"
        text = text.replace(old, str(new))
    return text


class Recipes(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.port = free_port()
        self.origin = f"https://localhost:{self.port}"
        unit = recipe("trails.service", {
            "/usr/bin/trails": shlex.quote(TRAILS), "/etc/trails/study.toml": "online", "7711": 0,
            "/var/lib/trails": self.folder, "https://lab.example.org": self.origin, "\\\n": ""})
        command = shlex.split(unit.partition("\nExecStart=")[2].partition("\n")[0])
        self.server = self.start([*command, "--port", "0", "--json"], stdout=subprocess.PIPE)
        self.announced = json.loads(self.server.stdout.readline())

    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(command, **options))
        self.addCleanup(process.terminate)
        return process

    def connect(self, source="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.certificate)
        plain = socket.create_connection(("127.0.0.1", self.port), 30, (source, 0))
        return trust.wrap_socket(plain, server_hostname="localhost")

    def start_proxy(self, command, **options):
        proxy = self.start(command, stderr=self.enterContext((self.folder / "log").open("w")), **options)
        while proxy.poll() is None:
            try:
                return self.connect().close()
            except OSError:
                time.sleep(0.1)
        self.fail((self.folder / "log").read_text())

    def get(self, path, **headers):
        connection = http.client.HTTPConnection("localhost", self.port)
        connection.sock = self.connect()
        self.addCleanup(connection.close)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    def hello(self, source, origin=None, claims="192.0.2.1", **identity):
        """The server's first message, or the HTTP status if there is no WebSocket."""
        with self.connect(source) as line, line.makefile("rb") as answer:
            line.sendall((f"GET /play HTTP/1.1\r\nHost: localhost:{self.port}\r\nUpgrade: websocket\r\n"
                          f"Connection: Upgrade\r\nOrigin: {origin or self.origin}\r\nX-Forwarded-For: {claims}\r\n"
                          "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n").encode())
            status = int(answer.readline().split()[1])
            if status != 101:
                return status
            http.client.parse_headers(answer)
            text = json.dumps({"type": "hello", "protocol": 1, "revision": 3, "device": "d" * 16, **identity})
            line.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode())
            message = json.loads(answer.read(answer.read(2)[1]))
            return message.get("reason", message["type"])

    def cancel_half_way(self):
        """A subject closes the tab while the page is on its way, from a slow server in Trails' place."""
        port = int(self.announced["address"].rpartition(":")[2])
        with socket.create_server(("127.0.0.1", port)) as slow, self.connect("127.0.0.2") as tab:
            tab.sendall(f"GET /?PROLIFIC_PID=abc HTTP/1.1\r\nHost: localhost:{self.port}\r\n\r\n".encode())
            with slow.accept()[0] as answer:
                answer.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 999999\r\n\r\n" + b"x" * 100_000)
                self.assertIn(b"200 OK", tab.recv(100))
                tab.close()
                with contextlib.suppress(ConnectionError):
                    while answer.recv(4096):
                        pass

    def check(self):
        self.assertEqual(self.announced["link"], f"{self.origin}/?PROLIFIC_PID=")
        page = self.get("/?PROLIFIC_PID=abc", **{"Accept-Encoding": "gzip"})
        self.assertEqual((page.status, page.headers["Content-Encoding"]), (200, "gzip"))
        self.assertIn("default-src 'self'", page.headers["Content-Security-Policy"])
        self.assertIn("max-age", page.headers["Strict-Transport-Security"])
        token = self.announced["monitor"].partition("#")[2]
        self.assertEqual(self.get("/api/status", Authorization=f"Bearer {token}").status, 404)
        self.assertEqual(self.hello("127.0.0.2", origin="https://other.example", recruit="abc"), 403)

        # Tries come back with time, so on a slow machine it takes a few more to use them up.
        verdicts = (self.hello("127.0.0.2", claims=f"192.0.2.{n % 250}", code="A") for n in range(3 * WRONG_CODES))
        self.assertIn("too_many_tries", verdicts)
        self.assertEqual(self.hello("127.0.0.3", code="A"), "unknown_code")
        self.assertEqual(self.hello("127.0.0.2", recruit="abc"), "welcome")

        self.server.terminate()
        self.server.wait()
        self.cancel_half_way()
        self.assertEqual(self.get("/?PROLIFIC_PID=abc").status, 502)
        # What the reverse proxy's own lines hold differs between Caddy's versions, so there must be none.
        self.assertNotRegex((self.folder / "log").read_text(), r"PROLIFIC_PID|127\.0\.0\.2|reverse_proxy")

    def test_caddy(self):
        site = f"localhost:{self.port} {{\nbind 127.0.0.1\ntls internal"
        self.certificate = self.folder / "caddy/pki/authorities/local/root.crt"
        (self.folder / "Caddyfile").write_text(recipe("Caddyfile", {
            "log {": "admin off\nauto_https disable_redirects\nskip_install_trust\nlog {",
            "lab.example.org {": site, "127.0.0.1:7710": self.announced["address"]}))
        home = {name: str(self.folder) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        self.start_proxy(["caddy", "run"], cwd=self.folder, env={**os.environ, **home})
        self.check()

    def test_nginx(self):
        self.certificate, key = self.folder / "cert.pem", self.folder / "key.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost",
                        "-addext", "subjectAltName=DNS:localhost", "-out", self.certificate, "-keyout", key],
                       check=True, capture_output=True)
        plain_port = free_port()
        live = "/etc/letsencrypt/live/lab.example.org"
        site = recipe("nginx.conf", {
            f"{live}/fullchain.pem": self.certificate, f"{live}/privkey.pem": key, "lab.example.org": "localhost",
            "listen 80": f"listen 127.0.0.1:{plain_port}", "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:7710": self.announced["address"]})
        scratch = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log log; {scratch}\n{site} }}")
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        self.start_proxy([nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        plain = http.client.HTTPConnection("127.0.0.1", plain_port)
        self.addCleanup(plain.close)
        plain.request("GET", "/?PROLIFIC_PID=abc", headers={"Host": "localhost"})
        self.assertEqual(plain.getresponse().headers["Location"], "https://localhost/?PROLIFIC_PID=abc")
        self.check()


unittest.main()
