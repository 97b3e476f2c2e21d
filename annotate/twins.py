"""Find twins, and turn accepted ones into items."""

from django.db.models import QuerySet

from annotate import finals, holds
from annotate.models import Exposure, FinalLabel
from deid.errors import ScrubError
from deid.method import Mode
from items import keys, scrubbing, search
from items.models import Band, Fingerprint, Item
from jobs import runner
from jobs.models import Job
from projects.db import new_uid, write
from projects.errors import Refused
from projects.models import Project


def candidates(item: Item, query: str = "") -> list[Item]:
    """Suggest five twins, or search. Callers show only ids and text."""
    if not query.strip():
        return search.similar(item)
    others = Item.objects.filter(project=item.project_id, hold="").exclude(pk=item.pk)
    found = list(search.matching(others, item.project_id, query).only("uid", "text")[:100])
    return sorted(found, key=lambda other: len(other.text))[:5]


def accept(job: Job) -> None:
    """Scrub an accepted twin, and link its request to the item that it is or becomes."""
    waiting = FinalLabel.objects.filter(item=job.args["item"], twin_kind="written", twin_item=None).exclude(
        twin_text=""
    )
    while final := waiting.select_related("item__method", "project").first():
        request, project = final.item, final.project
        # Text de-identified elsewhere says nothing of a twin that was typed here.
        method = scrubbing.method_for(
            project, Mode.FULL if request.method.record["mode"] == Mode.FULL else Mode.PATTERNS
        )
        outcome = scrubbing.scrub_texts(method, [[final.twin_text]], request.turns[:-1])[0]
        if isinstance(outcome, ScrubError):
            raise Refused("A written twin could not be scrubbed.")
        with write(project), runner.checkpoint(job, 1):
            request.refresh_from_db(fields=["hold", "hold_reason"])
            # Otherwise it was reopened or redacted meanwhile, and the loop looks again.
            if waiting.filter(twin_text=final.twin_text, item__edition=request.edition).exists():
                final = waiting.get()
                twin = _existing(project, request, final.twin_text, outcome[0].text)
                twin = twin or _create(project, request, outcome[0].text, scrubbing.record_of(method).pk)
                digest = keys.fingerprint(project, final.twin_text, request.context)
                Fingerprint.objects.get_or_create(digest=digest, defaults={"item": twin})
                if twin.pk != request.pk:
                    readers = request.exposures.filter(reason=Exposure.Reason.SEEN).values_list("user", flat=True)
                    knowing = [
                        Exposure(item=twin, user_id=user, reason=Exposure.Reason.WROTE)
                        for user in {*job.args["knowing"], *readers}
                    ]
                    Exposure.objects.bulk_create(knowing, ignore_conflicts=True)
                    final.twin_item = twin
                    final.save(update_fields=["twin_item"])
                    finals.check_pairs(final)
                return


def _existing(project: Project, request: Item, *texts: str) -> Item | None:
    digests = [keys.fingerprint(project, form, request.context) for text in texts for form in (text, text.strip())]
    return Item.objects.filter(fingerprints__digest__in=digests).first()


def _create(project: Project, request: Item, text: str, method_id: int) -> Item:
    twin = Item.objects.create(
        uid=new_uid("i"),
        project=project,
        origin=Item.Origin.WRITTEN_TWIN,
        written_for=request,
        method_id=method_id,
        rank=keys.rank(project, text, Band.TWIN_OR_REOPENED),
        text=text,
        context=request.context,
        omitted=request.omitted,
        replacements=scrubbing.places_of_placeholders([*request.turns[:-1], text]),
    )
    Fingerprint.objects.create(digest=keys.fingerprint(project, text, request.context), item=twin)
    if request.hold:
        holds.set_hold(request, request.hold, request.hold_reason)
    return twin


def links(project: Project) -> QuerySet[FinalLabel]:
    return FinalLabel.objects.filter(project=project, twin_item__isnull=False)
