import contextlib
import os
import socket
import ssl
import subprocess
from pathlib import Path

from .waiting import until

RECIPE = Path(__file__).resolve().parents[3] / "examples/online/Caddyfile"
ON_LOOPBACK = "admin off\nauto_https disable_redirects\nskip_install_trust\nlog {\nlevel error\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def caddy(folder, port, server):
    """The shipped recipe at https://localhost:PORT, with a certificate from an authority in `folder`."""
    recipe = RECIPE.read_text().replace("127.0.0.1:7710", server.announced["address"])
    site = f"localhost:{port} {{\nbind 127.0.0.1\ntls internal"
    (folder / "Caddyfile").write_text(recipe.replace("log {", ON_LOOPBACK).replace("lab.example.org {", site))
    home = {name: str(folder) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}

    def answers():
        assert process.poll() is None, "Caddy has stopped"
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
            trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            trust.wrap_socket(plain, server_hostname="localhost").close()
            return True
        return False

    with subprocess.Popen(["caddy", "run"], cwd=folder, env={**os.environ, **home}) as process:
        try:
            until(answers, "Caddy's certificate")
            yield
        finally:
            process.kill()
