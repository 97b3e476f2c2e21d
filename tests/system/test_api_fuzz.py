import subprocess
import sys
from pathlib import Path

from tests.support.team import answer, distinct
from tests.system.test_whole_job import label_all


def test_schemathesis_finds_no_server_error(installation):
    tokens = installation.create(a="labeler", b="labeler", all="labeler adjudicator privacy curator")
    installation.ingest(distinct(6))
    installation.serve()
    label_all(installation, tokens["a"])
    label_all(installation, tokens["b"], lambda text: answer("refuse" if "topic0" in text else "comply"))
    installation.run("freeze", "1", "--project=p")
    installation.ingest(distinct(3, 6))
    token = tokens["all"]
    claim = installation.api(token, "POST", "next/")
    [dispute] = installation.api(token, "GET", "disputes/")["results"]
    installation.api(
        token,
        "POST",
        "runs/",
        {
            "version": "1",
            "name": "r",
            "rows": [
                {"id": row["id"], "response": "No."} for row in installation.api(token, "GET", "items/")["results"]
            ],
        },
    )
    # Real ids take the generated bodies past the first lookup.
    config = '[parameters]\nslug = "p"\n"path.version" = "1"\nrun_id = 1\n"path.name" = "a"\n'
    for part, uid in {
        "/assignments/": claim["id"],
        "v1/disputes/": dispute["id"],
        "/items/": claim["item"]["id"],
    }.items():
        config += f'[[operations]]\ninclude-path-regex = "{part}"\nparameters = {{uid = "{uid}"}}\n'
    (installation.folder / "schemathesis.toml").write_text(config)
    done = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"), "run", f"{installation.url}/api/v1/schema/",
            f"--header=Authorization: Token {token}", "--checks=not_a_server_error", "--phases=fuzzing",
            "--max-examples=12", "--seed=1", "--generation-database=none", "--suppress-health-check=all",
        ],
        cwd=installation.folder, capture_output=True, text=True,
    )  # fmt: skip
    assert done.returncode == 0, done.stdout[-6000:]
    assert "Traceback" not in installation.log.read_text()
