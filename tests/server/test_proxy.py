"""The site behind nginx, set up as docs/hosting.md says."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from server.outside import Session, free_port, wait_for
from server.programs import SUM, sum_package

GUIDE = Path(__file__).parents[2] / "docs/hosting.md"
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=judge "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, upstream):
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    site = re.search(r"(?s)```nginx\n(.*?)```", GUIDE.read_text())[1]
    site = site.replace("443", f"127.0.0.1:{port}").replace(":8000", f":{upstream}")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {scratch}\n{site.replace('/etc/ssl/judge', str(folder))}}}"
    )
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port))
            yield
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.skipif(not all(map(shutil.which, ["nginx", "openssl"])), reason="needs nginx, openssl")
def test_logging_in_uploading_and_waiting_for_a_verdict_work_over_tls(
    processes, tmp_path, monkeypatch
):
    url = f"https://127.0.0.1:{(port := free_port())}"
    server = processes.serve("--workers", 1, "--url", url, "--trust-proxy", "localhost")
    archive = shutil.make_archive(tmp_path / "sum", "zip", sum_package(tmp_path))
    with nginx(tmp_path, port, server.port), open(archive, "rb") as upload:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
        admin = Session(url)
        assert "Added Sum" in admin.post("/admin/server/problem/add/", package=upload)
        assert f"MLJUDGE_SERVER={url}" in admin.post("/account/", action="token")
        client = admin.client()
        sent = client.submit(problem="sum", source=SUM, language="python")
        assert client.wait(sent)["verdict"] == "AC"
