"""The app, driven in Chromium and compared with the library and the commands."""

import json
import os
import shlex
import subprocess
import sys
import urllib.request
from pathlib import Path
from urllib.error import HTTPError

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

import bfthresholds as bft
from bfthresholds.app import plan_page
from bfthresholds.app.forms.analyse import MAX_UPLOAD_MB
from bfthresholds.app.messages import Request
from bfthresholds.cli import plan as plan_command
from bfthresholds.cli.main import main
from bfthresholds.config import reading
from bfthresholds.planning.plan_code import python
from bfthresholds.study.population import Population
from bfthresholds.tables.preview import preview
from browser import Tab, chromium, served
from helpers import CHECKOUT, EXPECTED, RELEASED, refused
from test_data import LONG, SLEEP, save

pytestmark = pytest.mark.xdist_group("app")
DROP = """(box, size) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(size)], "dropped.csv"));
  box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def uploads(tmp_path_factory):
    return tmp_path_factory.mktemp("uploads")


@pytest.fixture(scope="module")
def server(uploads):
    with served(env=os.environ | {"TMPDIR": str(uploads)}) as found:
        yield found


@pytest.fixture(scope="module")
def browser():
    with chromium() as found:
        yield found


@pytest.fixture
def opened(server, browser, tmp_path, monkeypatch):
    """Opens tabs, in none of which a script may fail or ask another site for anything."""
    monkeypatch.chdir(tmp_path)
    context, faults = browser.new_context(permissions=["clipboard-read", "clipboard-write"]), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: r.url.startswith((server[0], "data:")) or faults.append(r.url))
    yield lambda query="": Tab(context.new_page(), server[0] + query)
    context.close()
    assert not faults


def test_the_plan_page_opens_on_an_answer_and_follows_its_inputs(opened, printed):
    tab = opened()
    assert f"{bft.Design().fixed(60, 0.4).p_h1:.1%}" in tab.text("summary")
    tab.set({"Test": "independent", "BF01 above": "1/6", "Prior on δ": "moment"})
    tab.field("Sample size n, as a slider").press("ArrowRight")
    tab.settle()
    design = bft.Design(test="independent", k0=6, prior=bft.NormalMoment())
    h1, h0 = (design.fixed(61, effect) for effect in (0.4, 0))
    for rate in h1.p_h1, h1.p_h0, h0.p_h0, h0.p_h1:
        assert f"{rate:.1%}" in tab.text("summary")

    line = "plan --effect 0.4 --n 61 --test independent --k0 6 --prior moment --json"
    record = json.loads(printed(line))
    assert json.loads(tab.saved("Save the plan").read_text()) == record
    assert json.loads(printed(tab.saved("Save the command").read_text()[13:] + " --json")) == record
    assert tab.saved("Save this figure").read_bytes().startswith(b"\x89PNG")
    tab.shown.get_by_role("button", name="Copy: For a preregistration").click()
    assert tab.page.evaluate("navigator.clipboard.readText()") == record["paragraph"]


def test_each_question_shows_its_own_inputs_and_its_address_restores_it(opened):
    tab = opened()
    tab.set({"How many do I need?": True, "Power": 0.9})
    assert "162" in tab.text("summary") and not tab.field("Sample size n").is_visible()
    tab.set({"What is the cheapest sequential design?": True})
    assert "takes 50.4 pairs" in tab.text() and not tab.field("BF10 above").is_visible()
    tab.shown.get_by_role("button", name="Copy the address").click()
    query = tab.page.evaluate("navigator.clipboard.readText()").partition("?")[2]
    assert opened(f"?{query}").text("answer") == tab.text("answer")
    assert "50.7%" in opened().text("summary")  # a new tab shares nothing


def test_a_bad_value_is_told_beside_its_field_and_leaves_no_answer(opened):
    tab = opened()
    for label, name, bad, good, said in [
        ("Sample size n", "n", 1, 60, "“Sample size n” must be a whole number from 2 to"),
        ("Effect δ", "effect", "0,4", 0.4, "decimal point"),
        ("Effect δ", "effect", "", 0.4, "Effect δ is needed"),
        ("BF10 above", "k1", 1, 10, "above 1"),
        ("An earlier study", "earlier", "--plot x.png", "", "must be a number"),
    ]:
        tab.set({label: bad})
        assert said in tab.error(name) and "%" not in tab.text()
        expect(tab.field(label)).to_have_attribute("aria-invalid", "true")
        tab.set({label: good}, wait=False)
    tab.settle()
    assert "50.7%" in tab.text("summary") and not tab.error("earlier")
    assert "is needed" in opened("?test=anova").error("test")


def test_a_long_search_is_dropped_and_holds_up_no_other_tab(opened, server):
    def busiest():
        workers = psutil.Process(server[1].pid).children(recursive=True)
        return max(workers, key=lambda worker: worker.cpu_percent(0.05))

    tab = opened()
    tab.set({"Testing": "sequential", "Step": 1, "Thresholds": "calibrated"}, wait=False)
    tab.set({"Effect δ": 0.1, "Sample size n": 4000}, wait=False)
    expect(tab.shown.get_by_role("progressbar")).to_be_visible()
    assert "50.7%" in opened().text("summary")
    searching = busiest()
    expect(tab.shown.locator("[data-slot=summary]")).to_have_attribute("inert", "")
    tab.set({"Testing": "fixed"})
    assert "4,000" in tab.text("summary") and not searching.is_running()


@pytest.mark.parametrize("name", ["semicolons.csv", "data.xlsx", "data.sav"])
def test_an_uploaded_file_gives_the_commands_result(opened, printed, uploads, name):
    tab = opened("?page=analyse")
    tab.set({"A file of mine": True})
    tab.upload("data", save(LONG, name))
    assert "drug" in tab.text("data") and "must be chosen" in tab.error("x")
    tab.set({"Layout": "ids", "Values": "extra", "Group or condition": "drug"}, wait=False)
    tab.set({"Participant's id": "id"})
    record = json.loads(printed(f"bf {name} --x extra --group drug --id id --json"))
    assert "17.26" in tab.text("summary") and record["paragraph"] in tab.text("keep")
    (copy,) = (p for p in uploads.glob("fileupload*/*/*") if p.suffix == Path(name).suffix)
    tab.page.close()
    opened()
    assert not copy.exists()


def test_t_the_example_and_both_kinds_of_plan(opened):
    tab = opened("?page=analyse&sampling=sequential&n=80&k0=6")
    assert f"log BF10\n{bft.log_bf10(2.8, 30):.4f}" in tab.text("answer")
    tab.set({"An example (simulated recall scores)": True})
    table = pd.read_csv(CHECKOUT / "docs/example/recall.csv")
    found = bft.Design(k0=6).analyse(table.quiet, table.music, range(20, 81, 10))
    assert f"{found.log_bf10:.4f}" in tab.text("answer")
    tab.set({"Apply a plan": "page"})
    assert f"{found.decision.words} at n = {found.decision.n}" in tab.text("answer")
    tab.set({"Apply a plan": "file"})
    tab.upload("saved", RELEASED / "plan.json")
    assert "Decision" in tab.text("summary")
    tab.upload("saved", CHECKOUT / "LICENSE")
    assert tab.error("saved").startswith("LICENSE is not a plan") and not tab.text("summary")


def test_a_files_words_stay_text_and_its_size_is_limited(opened, tmp_path, uploads):
    markup = "<img src=x onerror=crash()>"
    tab = opened("?page=analyse")
    tab.set({"A file of mine": True})
    table = SLEEP.rename(columns={"one": markup}).assign(id=markup)
    tab.upload("data", save(table, "<b onclick=crash()>.csv"))
    tab.set({"Values": markup, "Second column": "two"})
    assert "<b onclick" in tab.text("data") and markup in tab.text("keep")
    tab.set({"An example (simulated recall scores)": True})
    assert "quiet − music" in tab.text("answer")
    tab.set({"A file of mine": True, "Second column": "id"})
    assert f".csv, row 1 (line 2): id must be a number, not '{markup}'" in tab.error("data")
    assert not tab.page.locator("img[src=x], b[onclick]").count()

    with (large := tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_UPLOAD_MB * 10**6 + 1)
    tab.upload("data", large)
    assert f"at most {MAX_UPLOAD_MB} MB" in tab.error("data") and not tab.text("data")
    tab.shown.locator("[data-field=data] [readonly]").evaluate(DROP, MAX_UPLOAD_MB * 10**6 + 1)
    tab.settle()
    expect(tab.shown.locator("[data-field=data] [readonly]")).to_have_value("dropped.csv")
    assert all(path.stat().st_size < 10**6 for path in uploads.glob("fileupload*/*/*"))


def test_the_study_is_explored_and_its_scenario_saved(opened):
    tab = opened("?page=explore")
    stored = pd.read_csv(EXPECTED / "advice.csv").query("case == 'study'")
    for row in stored.itertuples():
        assert f"BF01 > {row.threshold}\t{row.p_h0:.3f}\t{row.p_h0:.3f}" in tab.text("answer")
    tab.set({"Effects are": "standardised", "The prior's scale is": "fixed"}, wait=False)
    tab.set({"H0 says that δ is": "interval", "Sample sizes": "20, 80", "Thresholds": "4 8"})
    config = reading.load(CHECKOUT / "config.yaml", [tab.saved("Save the scenario")])
    study = config.scenarios[config.run[0]].study()
    assert (study.null_interval, study.n.ends, study.prior.scale) == ((-0.1, 0.1), (20, 80), 0.707)
    assert f"BF10 > 4\t{Population(study).overall[0]:.3f}" in tab.text("answer")
    assert tab.shown.get_by_role("img").count() == 3
    tab.set({"Sample sizes": "80 20"})
    assert "80 is above 20" in tab.error("n")
    tab.set({"Sample sizes": 20, "Prior on δ": "t", "Degrees of freedom": 0})
    assert tab.error("df").startswith("“Degrees of freedom” must be at least 0.1")


def test_a_phone_shows_it_all_and_everything_has_a_label(opened):
    tab = opened()
    tab.page.set_viewport_size({"width": 360, "height": 740})
    for name in "Analyse", "Explore", "Plan":
        tab.go(name)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
        expect(tab.shown.locator("[data-slot=summary]")).to_be_in_viewport()
        assert tab.shown.locator("img").evaluate_all("all => all.every(i => i.alt)")
    unlabelled = "all => all.filter(c => !c.labels.length && !c.ariaLabel && !c.readOnly).length"
    assert not tab.page.locator("input, select").evaluate_all(unlabelled)


def test_it_serves_this_machine_alone_and_needs_no_workflow(server, capsys):
    port = server[0].split(":")[2].strip("/")
    sockets = psutil.Process(server[1].pid).net_connections()
    assert {own.laddr.ip for own in sockets if own.status == "LISTEN"} == {"127.0.0.1"}
    assert f"port {port} is in use" in refused(f"app --port {port}", capsys)
    request = urllib.request.Request(server[0], headers={"Origin": "http://localhost:1"})
    with pytest.raises(HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    code = "import bfthresholds.app.server, bfthresholds.app.answers, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pymc", "snakemake", "pandas"} & set(loaded)


@pytest.mark.parametrize(
    "fields",
    [
        "effect=0.4 effect_sd=0.1 n=45 first=20 step=10 thresholds=calibrated floor=4",
        "test=independent group_ratio=2 difference=3 sd=5 power=0.8 support=both",
        "pilot=2.4_25 power=0.6 support=h0 first=20 step=20 k0=6 earlier=2_20",
        "question=cheapest effect_values=0.5_0.7 power=0.8 step=10 max_n=60 prior=t df=3",
        "truth=h1 n=30 alternative=greater low=−∞ high=-0.2 null_effect=-0.3",
    ],
)
def test_the_saved_command_and_python_give_the_plan(capsys, fields):
    values = {k: v.replace("_", " ") for k, v in (pair.split("=") for pair in fields.split())}
    plan, argv, found = plan_page.planned(values), plan_page.argv(values), {}
    main(["plan", *shlex.split(shlex.join(argv)), "--json"])
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(plan_command.record(plan)))
    (question,) = plan_command.questions_of(plan_page.commands.parsed(plan_command, argv))
    exec(python(plan, question), found)
    assert (found["h1_true"].p_h1, found["h0_true"].p_h0) == pytest.approx(
        (plan.outcomes["h1"].p_h1, plan.outcomes["h0"].p_h0)
    )
    assert len(list(plan_page.answer(Request("plan", values)))) == 5


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Sleep, wave 1\n\nid;gain\n1;0,7\n2;1,9", ["id", "gain"]),
        ("gain\n0,7\n1,9", ["gain"]),
        ('"","g","v"\n"1","a",NA\n"2","b",3', ["", "g", "v"]),
        ("2019\t2020\n1\t2\n3\t4", ["2019", "2020"]),
    ],
)
def test_a_preview_finds_the_header(tmp_path, text, header):
    (tmp_path / "d.csv").write_text(text)
    assert preview(tmp_path / "d.csv").header == header
