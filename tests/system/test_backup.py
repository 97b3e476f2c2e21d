from tests.support.installation import Installation
from tests.support.team import distinct
from tests.system.test_survival import label_despite
from tests.system.test_whole_job import label_all


def test_a_backup_made_while_people_work_restores_whole(tmp_path):
    """From SQLite always, and into PostgreSQL under `make test-all`."""
    with Installation(tmp_path / "old", postgres="") as old, Installation(tmp_path / "new") as new:
        tokens = old.create(a="labeler", b="labeler", cur="curator")
        old.ingest(distinct(5))
        old.serve()
        for name in "ab":
            label_all(old, tokens[name])
        old.run("freeze", "1", "--project=p")
        old.ingest(distinct(200, 5))
        label_despite(old, tokens, lambda: old.run("backup", tmp_path / "b.zip"))
        assert "never overwrites" in old.run("backup", tmp_path / "b.zip", status=1).stderr

        new.run("restore", tmp_path / "b.zip")
        assert "not empty" in new.run("restore", tmp_path / "b.zip", status=1).stderr
        assert new.count("annotate_assignment WHERE state = 'submitted'") == new.count("annotate_label") > 30
        new.serve()
        assert new.api(tokens["cur"], "GET", "releases/1/download/") == old.api(
            tokens["cur"], "GET", "releases/1/download/"
        )
        assert new.ingest(distinct(206))["added"] == 1
        assert len(new.api(tokens["cur"], "GET", "items/?q=matter77")["results"]) == 1
        for name in "ab":
            label_all(new, tokens[name])
        assert new.count("annotate_finallabel") == 206
        new.run("backup", tmp_path / "again.zip")
