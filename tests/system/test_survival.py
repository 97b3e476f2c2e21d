"""Real processes are killed at work. Nothing acknowledged is lost, and nothing is doubled."""

import http.client
import resource
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.installation import Installation
from tests.support.servers import wait_until
from tests.support.team import answer, distinct

EXTERNAL = {"deid": "external", "method_note": "Invented."}


def label_through_failures(installation, token, acknowledged, attempts=3000):
    """Label everything, sending a request again whenever it fails, as a browser's user would."""

    def send(path, data=None):
        for _ in range(attempts):
            try:
                status, content = installation.request("POST", f"/api/v1/{path}", data, token)
                if status < 500:
                    assert status < 300, content
                    return content
            except (OSError, http.client.HTTPException):
                pass
            time.sleep(0.05)
        raise AssertionError("The server never came back.")

    while claim := send("projects/p/next/"):
        send(f"assignments/{claim['id']}/label/", answer())
        acknowledged.append(claim["id"])


def labelled(installation):
    return sorted(
        uid
        for (uid,) in installation.query(
            "SELECT uid FROM annotate_label JOIN annotate_assignment a ON a.id = assignment_id"
        )
    )


def label_despite(installation, tokens, accident):
    acknowledged, earlier = [], labelled(installation)
    with ThreadPoolExecutor(4) as pool:
        working = [pool.submit(label_through_failures, installation, tokens[name], acknowledged) for name in "ab"]
        wait_until(lambda: len(acknowledged) > 20, "some labels")
        accident()
        for labeler in working:
            labeler.result()
    assert labelled(installation) == sorted(earlier + acknowledged)
    return len(acknowledged)


def kill(process):
    process.kill()
    process.wait()


def test_the_server_is_killed_under_labelers(installation):
    tokens = installation.create(a="labeler", b="labeler")
    installation.ingest(distinct(100))
    server = installation.serve()
    assert label_despite(installation, tokens, lambda: (kill(server), installation.serve())) == 200


def test_a_killed_ingest_is_finished_by_running_it_again(installation):
    installation.create()
    words = (
        "ingest",
        installation.write(distinct(30_000)),
        "--project=p",
        "--deid=external",
        "--method-note=Invented.",
    )
    ingest = installation.start(*words)
    wait_until(lambda: installation.count("items_item"), "the first rows")
    kill(ingest)
    assert installation.count("items_item") < 30_000
    summary = installation.run(*words, "--json")
    assert (summary["added"], summary["duplicates"], installation.count("items_item")) == (30_000, 0, 30_000)


def test_an_upload_outlives_its_server_and_leaves_no_raw_file(installation):
    token = installation.create(cur="curator")["cur"]
    server = installation.serve()
    rows = [{"text": f"{text} Mail vosk@corp.example."} for text in distinct(4000)]
    installation.api(token, "POST", "batches/", {"rows": rows, "deid": "patterns"})
    wait_until(lambda: installation.count("items_item"), "the first rows")
    kill(server)
    assert installation.count("items_item") < 4000
    installation.serve()
    wait_until(lambda: installation.api(token, "GET", "batches/1/")["state"] == "done", "the ingest")
    assert installation.count("items_item") == installation.api(token, "GET", "batches/1/")["read"] == 4000
    wait_until(lambda: not any((installation.home / "spool").iterdir()), "the spool to empty")
    assert not any(b"vosk@" in path.read_bytes() for path in installation.folder.rglob("*") if path.is_file())


def test_a_full_disk_refuses_labels_and_loses_none(tmp_path):
    """A limit on the size of the server's files stands in for the disk, so this one is always on SQLite."""
    with Installation(tmp_path, postgres="") as installation:
        tokens = installation.create(a="labeler", b="labeler")
        installation.ingest(distinct(100))
        server = installation.serve()

        def fill():
            _, hard = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (4096, hard))
            assert installation.request("POST", "/api/v1/projects/p/next/", None, tokens["a"])[0] == 503
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (hard, hard))

        assert label_despite(installation, tokens, fill) == 200
        assert installation.query("PRAGMA integrity_check") == [("ok",)]
