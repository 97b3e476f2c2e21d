import re

from django.contrib.auth.models import User
from django.test import Client
from knox.models import AuthToken

from annotate.models import Label
from projects import guards, people
from tests.support.team import distinct

PASSWORD = "a long enough phrase"
NEW = {"username": "newbie", "password1": PASSWORD, "password2": PASSWORD}


def test_an_invitation_works_once(team):
    link = team.cur.post("invitations/", {"roles": ["labeler"]})["link"]
    assert Client().post(link, NEW).status_code == 302
    assert people.roles_of(User.objects.get(username="newbie"), team.project) == {"labeler"}
    assert Client().post(link, NEW | {"username": "second"}).status_code == 410


def test_a_password_is_reset_by_link_and_guessing_is_locked_out(team):
    link = team.cur.post("members/ann/password-link/")["link"]
    Client().post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert Client().get(link).status_code == 410
    assert team.ann.browser.get("/p/p/label/").status_code == 302

    def sign_in(password):
        return Client().post("/sign-in/", {"username": "ann", "password": password}).status_code

    assert sign_in(PASSWORD) == 302
    assert [sign_in("wrong") for _ in range(8)][-1] == sign_in(PASSWORD) == 429


def test_a_curator_cannot_take_over_an_account_with_access_elsewhere(team):
    people.grant(people.create_project("other"), team.ann.user, ["curator"], None)
    team.cur.post("members/ann/password-link/", expect=403)


def test_tokens_are_stored_hashed_and_can_be_revoked(team):
    token = re.search(r'id="token">(\w+)', team.ann.page("/account/", {"action": "token"}))[1]
    assert token not in str(list(AuthToken.objects.values()))
    team.ann.token = token
    team.ann.call("DELETE", f"/tokens/{token[:15]}/")
    team.ann.get("/projects/", 401)


def test_removing_a_member_ends_access_frees_claims_and_keeps_labels(team):
    team.ingest(distinct(2))
    team.ann.submit(team.ann.next())
    claim = team.ann.next()
    team.cur.call("DELETE", "members/ann/")
    team.ann.submit(claim, expect=404)
    team.ann.page("label/", expect=404)
    team.bob.label_all()
    team.add("cy", "labeler").label_all()
    assert (set(team.states().values()), Label.objects.count()) == ({"final"}, 4)


def test_a_project_keeps_its_last_curator(team):
    team.cur.call("DELETE", "members/cur/", expect=409)


def test_the_triggers_are_there_after_a_migrate(team):
    guards.remove()
    assert "releases_filechunk_no_update" in guards.missing()
    team.command("migrate", project=False)
    assert guards.missing() == []
