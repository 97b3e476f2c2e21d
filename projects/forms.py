from django import forms
from django.contrib.auth.models import User

from projects import audit
from projects.db import write
from projects.errors import Invalid
from projects.models import Project


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Project
        fields = [
            "name", "description", "authors", "licence", "claim_minutes", "twin_share", "self_adjudication",
            "signoff_sample", "seed",
        ]  # fmt: skip
        widgets = {"description": forms.Textarea({"rows": 3})}

    def apply(self, actor: User | None) -> None:
        with write():
            self.save()
            if self.changed_data:
                audit.record(self.instance, actor, "changed settings", changed=self.changed_data)


def cleaned(form: forms.BaseForm) -> dict[str, object]:
    """Return a form's data, or refuse with its first error."""
    for field, errors in form.errors.items():
        raise Invalid(f"{field}: {errors[0]}")
    return form.cleaned_data
