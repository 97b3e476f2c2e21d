from collections.abc import Sequence

from django import forms

from items import limits


class IngestForm(forms.Form):
    """Its names are those of `Options.parse`."""

    text_field = forms.CharField(label="Request column", required=False)
    id_field = forms.CharField(label="Source id column", required=False)
    keep_fields = forms.MultipleChoiceField(
        label="Other columns to keep, scrubbed", required=False, widget=forms.CheckboxSelectMultiple
    )
    each_turn = forms.BooleanField(label="Take every user turn, not only the last", required=False)
    deid = forms.ChoiceField(
        label="De-identification",
        required=False,
        choices=[
            ("full", "Full: patterns and the name model"),
            ("patterns", "Patterns only: fast, misses more names"),
            ("external", "Done elsewhere: change nothing"),
        ],
    )
    method_note = forms.CharField(required=False, help_text="Needed where it was done elsewhere: say how.")
    source = forms.CharField(required=False, help_text="Where the requests come from. Goes into releases.")
    licence = forms.CharField(label="Licence or consent", required=False)
    sample = forms.IntegerField(
        label="Rows to draw",
        required=False,
        min_value=1,
        max_value=limits.SAMPLE_ROWS,
        help_text="Leave empty to take them all.",
    )
    sample_by = forms.CharField(label="Evenly by column", required=False)
    favour = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Nothing"),
            ("sensitive", "Requests that look sensitive"),
            ("refused", "Requests whose logged reply was a refusal"),
        ],
    )
    cap = forms.IntegerField(label="Most from one group of near-duplicates", required=False, min_value=1)
    seed = forms.IntegerField(required=False)
    encoding = forms.CharField(required=False, help_text="Leave empty to detect it.")
    sheet = forms.CharField(label="Workbook sheet", required=False)

    def offer(self, columns: Sequence[str]) -> None:
        choices = [(column, column) for column in columns]
        for name, empty in (("text_field", "Detect"), ("id_field", "Detect"), ("sample_by", "None")):
            self.fields[name].widget = forms.Select(choices=[("", empty), *choices])
        self.fields["keep_fields"].choices = choices  # type: ignore[attr-defined]
