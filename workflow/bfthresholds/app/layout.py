"""The page as it is first served: three tabs, each a form beside the slots of its answer."""

import dataclasses
import json
from pathlib import Path

from htmltools import Tag, TagAttrs, TagChild, tags
from shiny import ui
from shiny.types import NavSetArg

from bfthresholds.app.fields import Field, Group
from bfthresholds.app.forms import FORMS
from bfthresholds.app.forms.analyse import MAX_UPLOAD_MB
from bfthresholds.ttest.families import FAMILIES

STATIC = Path(__file__).with_name("static")
TABS = {
    "plan": ("Plan", "Plan a study", "How often will it give evidence for an effect, or for none?"),
    "analyse": ("Analyse", "Analyse your data", "What do they say, and should the study go on?"),
    "explore": (
        "Explore the study",
        "Explore the preprint's study",
        "Phylactou, Chen, Seminowicz and Schabrun (2024) found strong evidence harder to reach for "
        "the null than for an effect. Is it so under your settings?",
    ),
}
USUAL_SCALES = {
    name: next(own.default for own in dataclasses.fields(family) if own.name == "scale")
    for name, family in FAMILIES.items()
}
SLOTS = "data", "answer", "first-plot", "second-plot", "third-plot", "keep"


def _control(own: Field, key: str) -> TagChild:
    common: TagAttrs = {"id": key, "name": own.name, "aria-describedby": f"{key}-help {key}-error"}
    if own.kind == "file":
        return ui.input_file(own.name, own.label, width="100%")
    if own.kind == "radio":
        return [
            tags.label(
                tags.input(type="radio", name=own.name, value=value, checked=value == own.default),
                label,
            )
            for value, label in own.choices.items()
        ]
    if own.kind != "text":
        choices = own.choices or {"": own.empty}
        options = (tags.option(label, value=value) for value, label in choices.items())
        return tags.select(common, *options, class_="form-select")
    text = tags.input(
        common, type="text", value=own.default, placeholder=own.empty, class_="form-control"
    )
    if not own.slider:
        return text
    ends: TagAttrs = dict(zip(("min", "max", "step"), own.slider, strict=True))
    slider = tags.input(
        ends,
        type="range",
        aria_label=f"{own.label}, as a slider",
    )
    return tags.div(text, slider, class_="slid")


def _field(own: Field, page: str) -> Tag:
    key = f"{page}-{own.name}"
    group: TagAttrs = {"role": "radiogroup", "aria-label": own.label} if own.kind == "radio" else {}
    return tags.div(
        {"data-field": own.name, "data-label": own.label, "data-when": own.when},
        group,
        None if own.kind in ("radio", "file") else tags.label(own.label, for_=key),
        _control(own, key),
        tags.small(own.help, id=f"{key}-help"),
        tags.small(id=f"{key}-error", class_="error"),
        class_="field",
    )


def _group(group: Group, page: str) -> Tag:
    fields = (_field(own, page) for own in group.fields)
    return tags.fieldset(tags.legend(group.title), *fields, data_when=group.when)


def _tab(page: str) -> NavSetArg:
    name, title, lead = TABS[page]
    form = tags.form(
        *(_group(own, page) for own in FORMS[page].groups), autocomplete="off", aria_label=title
    )
    results = tags.section(
        tags.div(
            tags.div(data_slot="summary", role="status", class_="tiles"),
            tags.div(tags.progress(aria_label="Working"), "Working…", class_="working"),
            tags.p(role="alert", class_="fault"),
            class_="pinned",
        ),
        *(tags.div(data_slot=slot) for slot in SLOTS),
        aria_label="Results",
        class_="results",
    )
    heading = tags.header(tags.h2(title), tags.p(lead), class_="lead-in")
    return ui.nav_panel(name, tags.div(heading, form, results, data_page=page), value=page)


def page() -> Tag:
    return ui.page_fluid(
        ui.head_content(
            tags.link(rel="icon", href="data:,"), tags.link(rel="stylesheet", href="app.css")
        ),
        tags.main(
            tags.h1("bfthresholds", tags.span("Bayes factor thresholds for t-tests")),
            ui.navset_underline(*map(_tab, TABS), id="tab"),
            data_max_upload=str(MAX_UPLOAD_MB * 10**6),
            data_usual_scales=json.dumps(USUAL_SCALES),
        ),
        tags.script(src="app.js"),
        title="bfthresholds",
        lang="en",
    )
