import csv
import io
import json
import re
import shutil
import sqlite3
import time
from types import SimpleNamespace

import pytest

import towerweave
from tests.app.bundled import FIXTURES
from tests.event.evening import EULEN, EVENT, OWLS, Evening, post, prepared
from tests.paper import pseudo
from towerweave.core.playing import digest
from towerweave.event import server
from towerweave.event.state import STATE_FORMAT, State
from towerweave.files.text import bare
from towerweave.kinds import kind_of
from towerweave.solver.search import Search

TEAM_CALLS = ("news", "sheet", "guess", "hints", "stack", "game")
BLANK = ["", "", ""]


def guess(evening, text, team=OWLS, station="Gate"):
    return evening.call(team, "guess", station=station, text=text)


def later(monkeypatch, seconds):
    now = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: now)


def test_each_token_opens_only_its_own_things(evening):
    paths = [(name, {"station": "Stump"}) for name in (*TEAM_CALLS, "scores", "desk", "act", "links")]
    paths += [("", None), ("play", None), ("results.csv", None)]

    def opened(token):
        return {path for path, body in paths if evening.send(token, path, body, station="Stump")[0] != 403}

    assert opened(evening.token(OWLS)) == {*TEAM_CALLS, "", "play"}
    assert opened(evening.token("scores")) == {"", "scores"}
    assert opened(evening.token("host")) == {"", "desk", "act", "links", "results.csv"}
    for token in ("", "ü", evening.token("host")[:-1], evening.token("host") + "x"):
        assert opened(token) == set()


def test_a_team_sees_and_changes_nothing_of_another(evening):
    guess(evening, "marzipan")
    evening.call(OWLS, "guess", station="Gate", text="creme brulee", team=EULEN)
    evening.game(OWLS, "Stump", game={"mine": 1})
    assert evening.open_stations(OWLS) == ["Gate", "Tower", "Stump"]
    assert evening.open_stations(EULEN) == ["Gate", "Stump"]
    assert evening.game(EULEN, "Stump")["game"] is None
    assert "marzipan" not in json.dumps([evening.call(EULEN, "news"), evening.call("scores", "scores")])


def test_a_closed_station_shows_nothing_until_the_host_opens_it(evening):
    for name in TEAM_CALLS[1:]:
        assert evening.call(OWLS, name, station="Tower", text="quartz") == {"error": "stationClosed"}
    assert evening.send(evening.token(OWLS), "play", station="Tower")[0] == 403
    evening.act("open", OWLS, "Tower")
    assert guess(evening, "quartz", station="Tower") == {"isRight": True}
    assert "Tower" not in evening.open_stations(EULEN)


def test_no_answer_and_no_unopened_hint_leaves_the_server(evening):
    evening.act("open", None, "Tower")
    dealt = evening.dealt(OWLS, "Tower")
    ladder = [hint for hint in dealt.hints if hint.part == "icebarn"]
    replies = [
        evening.call(OWLS, "hints", station="Tower", part="icebarn", open=n) for n in (0, 2, 1, 1, 3, 99)
    ]
    assert [len(each) for each in replies] == [0, 0, 1, 1, 1, 1]
    assert replies[-1][0]["text"] == ladder[0].text
    replies += [
        evening.call(OWLS, name, station=at) for name in ("news", "sheet") for at in ("Gate", "Tower")
    ]
    replies += [evening.game(OWLS, "Tower", digests=["a", "b"]), evening.call("scores", "scores")]
    pages = [evening.send(evening.token(who), "")[1] for who in (OWLS, "scores", "host")]
    pages.append(evening.send(evening.token(OWLS), "play", station="Tower")[1])
    sent = json.dumps(replies, ensure_ascii=False) + "".join(pages)
    parts = kind_of(dealt.edition.puzzle).playing(dealt.edition.puzzle).parts(dealt.solution)
    whole = digest([evening.game(OWLS, "Tower")["puzzle"], parts])
    for secret in (
        "quartz",
        "QUARTZ",
        "brûlée",
        whole,
        *(h.text for h in dealt.hints if h.text != ladder[0].text),
    ):
        assert json.dumps(secret, ensure_ascii=False)[1:-1] not in sent
    assert evening.game(OWLS, "Tower", digests=[whole])["right"] == {"whole": whole}


def test_a_held_back_rule_and_what_would_betray_it_wait_for_the_host(evening):
    rule = evening.dealt(OWLS, "Stump").edition.held_back.notes[0].text

    def seen(team):
        sheet = json.dumps(evening.call(team, "sheet", station="Stump"))
        page = evening.send(evening.token(team), "play", station="Stump")[1]
        hint = evening.call(team, "hints", station="Stump", part="garden", open=1)
        stack = evening.call(team, "stack", station="Stump", layers=[BLANK, BLANK])
        assert '"closedRules":null' in page
        return [rule in sheet, rule in page, "error" not in hint, "error" not in stack]

    assert seen(OWLS) == [False] * 4
    evening.act("release", OWLS, "Stump")
    assert (seen(OWLS), seen(EULEN)) == ([True] * 4, [False] * 4)


@pytest.mark.parametrize(
    ("answer", "typed", "other"),
    [
        ("Crème brûlée", " CREMEBRULEE! ", "creme brule"),
        ("Straße", "STRASSE", "strase"),
        ("Łódź", "lodz", "lodi"),
        ("smørrebrød", "Smorrebrod", "smarrebrod"),
        ("ışık", "ISIK", "asik"),
        ("οδός", "ΟΔΟΣ", "οδοι"),
        ("owl 7", "ｏｗｌ７", "owl 8"),
        ("がき", "が き", "かき"),
        ("किला", "कि ला", "कला"),
    ],
)
def test_guesses_are_compared_without_case_spaces_or_accents(answer, typed, other):
    assert bare(answer) == bare(typed) != bare(other)


def test_guesses_are_limited_in_rate_and_the_limit_outlasts_a_restart(evening, ready, tmp_path, monkeypatch):
    later(monkeypatch, 0)
    assert [guess(evening, text) for text in ("a", "A", "b", "c", "d", "e")] == [{"isRight": False}] * 6
    again = Evening(*ready, tmp_path / "state.sqlite")
    assert guess(again, "creme brulee") == {"wait": 60}
    assert guess(again, "creme brulee", EULEN) == {"isRight": True}
    later(monkeypatch, 61)
    assert guess(again, "creme brulee") == {"isRight": True}


def test_a_stack_is_judged_as_check_judges_it_and_at_a_limited_rate(evening, monkeypatch, run):
    evening.act("open", None, "Tower")
    verdicts = []
    for floor in ("icebarn", "elbschiffer"):
        for cell in range(1, 7):
            later(monkeypatch, 200)
            reply = evening.call(
                OWLS, "stack", station="Tower", layers=[[floor, "up", f"r1c{cell}"], BLANK, BLANK]
            )
            verdicts.append(reply["isRight"])
            assert verdicts[-1] == (
                run("check", "short-climb", "--assembly", f"{floor}:up:r1c{cell}").code == 0
            )
    assert sum(verdicts) == 1
    replies = [evening.call(OWLS, "stack", station="Tower", layers=[BLANK] * 3) for _ in range(3)]
    assert replies == [{"isRight": True}] * 2 + [{"wait": 180}]


def test_the_clock_stands_in_a_pause_and_starting_again_keeps_the_links(evening, monkeypatch):
    token = evening.token(OWLS)
    guess(evening, "creme brulee")
    evening.game(OWLS, "Stump", game={"mine": 1})
    later(monkeypatch, 100)
    evening.act("pause")
    later(monkeypatch, 1000)
    assert guess(evening, "x", EULEN) == {"error": "paused"}
    evening.act("start")
    later(monkeypatch, 5)
    assert evening.call(OWLS, "news")["clock"]["seconds"] == pytest.approx(105, abs=4)
    evening.act("reset")
    assert evening.open_stations(OWLS) == []
    evening.act("start")
    assert (evening.token(OWLS), evening.open_stations(OWLS)) == (token, ["Gate", "Stump"])
    assert evening.game(OWLS, "Stump")["game"] is None


def test_the_host_accepts_an_answer_and_hints_add_to_the_time(evening, monkeypatch):
    def ranks():
        return [(each["rank"], each["solved"]) for each in evening.call("scores", "scores")["teams"]]

    evening.act("accept", OWLS, "Gate")
    later(monkeypatch, 60)
    guess(evening, "creme brulee", EULEN)
    assert ranks() == [(1, 1), (2, 1)]
    evening.call(OWLS, "hints", station="Tower", part="garden", open=1)
    assert ranks() == [(2, 1), (1, 1)]
    evening.act("withdraw", EULEN, "Gate")
    assert ranks() == [(1, 1), (2, 0)]


def test_a_phone_that_is_behind_gets_the_newer_game_and_replaces_nothing(evening):
    assert evening.game(OWLS, "Stump", game={"first": 1})["version"] == 1
    assert evening.game(OWLS, "Stump", game={"second": 2}, version=0)["game"] == {"first": 1}
    assert evening.game(OWLS, "Stump")["game"] == {"first": 1}


def test_names_and_guesses_stay_text_in_the_csv(evening):
    guess(evening, '@SUM(1)";=2,\n3\ud800')
    rows = list(csv.reader(io.StringIO(evening.send(evening.token("host"), "results.csv")[1])))
    assert len(rows) == 1 + 2 * 3
    assert (rows[1][1], rows[1][-1]) == (f"'{OWLS}", "'@SUM(1)\";'=2, 3\\ud800")


@pytest.mark.parametrize(
    ("name", "body", "status"),
    [
        ("guess", b" " * (server.MOST_BYTES + 1), 413),
        ("guess", {"station": "Gate", "text": "x" * (server.GUESS_LENGTH + 1)}, 422),
        ("guess", b"[" * 100_000, 400),
        ("guess", b"\xff", 400),
        ("guess", {"station": "Gate", "text": ["x"]}, 400),
        ("guess", {"station": {}, "text": "x"}, 400),
        ("hints", {"station": "Gate", "part": "nothing", "open": 1}, 400),
        ("stack", {"station": "Gate", "layers": []}, 400),
        ("game", {"station": "Gate", "round": 0, "puzzle": "", "version": 0, "game": {}, "digests": []}, 400),
    ],
    ids=range(9),
)
def test_a_bad_request_is_refused_and_leaves_no_trace(evening, name, body, status):
    assert evening.send(evening.token(OWLS), name, body)[0] == status
    assert evening.call("host", "desk")["feed"] == []


def test_nothing_is_solved_or_explained_while_a_guest_waits(evening, monkeypatch):
    def refuse(*arguments, **options):
        pytest.fail("a search ran in a request")

    monkeypatch.setattr(Search, "__init__", refuse)
    for name in ("solutions", "hints", "explain", "partial_faults"):
        monkeypatch.setattr(type(kind_of(evening.dealt(EULEN, "Tower").edition.puzzle)), name, refuse)
    guess(evening, "creme brulee", EULEN)
    for part, _, length in evening.call(EULEN, "sheet", station="Tower")["ladders"]:
        for count in range(1, length + 2):
            stages = evening.call(EULEN, "hints", station="Tower", part=part, open=count, has=length - 1)
        assert [each["title"] for each in stages] == ["Die Lösung"]
    assert evening.call(EULEN, "stack", station="Tower", layers=[BLANK] * 3) == {"isRight": True}
    assert evening.send(evening.token(EULEN), "play", station="Tower")[0] == 200


def test_the_codes_carry_the_address_of_the_real_network(ready, tmp_path, monkeypatch):
    own = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.3",
        "wlan0": "10.1.2.3",
        "v6": ("::1", 0, 0),
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in own.items()]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)
    evening = Evening(*ready, tmp_path / "state.sqlite", (server.EVERYWHERE, 80))
    links = evening.call("host", "links")
    assert links["addresses"] == ["10.1.2.3", "172.17.0.1"]
    assert links["teams"][1][:2] == [EULEN, f"http://10.1.2.3:80/?token={evening.token(EULEN)}"]
    assert evening.host.address.startswith("http://127.0.0.1:80/")


def test_after_a_kill_the_same_links_work_and_nothing_is_lost(hosting, tmp_path):
    (tmp_path / "event.toml").write_text(EVENT, "utf-8")
    process, host = hosting("event.toml")
    owls = post(host, "links")["teams"][0][1]
    post(host, "act", what="start")
    post(owls, "guess", station="Gate", text="creme brulee")
    hints = post(owls, "hints", station="Tower", part="garden", open=1)
    asked = {"station": "Tower", "round": 0, "version": 0, "digests": []}
    asked["puzzle"] = post(owls, "game", **asked, puzzle="")["puzzle"]
    post(owls, "game", **asked, game={"moves": 3})
    process.kill()
    process.wait()
    process, again = hosting("event.toml")
    assert again == host
    assert post(owls, "hints", station="Tower", part="garden") == hints
    assert post(owls, "game", **asked)["game"] == {"moves": 3}
    assert post(host, "desk")["clock"]["state"] == "start"
    process.terminate()
    process.wait()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["event.state.sqlite", "event.toml"]


def test_a_state_of_format_1_still_opens(ready, tmp_path):
    evening = Evening(*ready, shutil.copy(FIXTURES / "event.state.sqlite", tmp_path / "state.sqlite"))
    news = json.loads(evening.send("the-token-of-the-eulen", "news", {})[1])
    assert (news["team"], news["clock"]) == (EULEN, {"seconds": 600, "state": "pause", "round": 0})
    assert news["stations"] == [
        {"name": "Gate", "isSolved": True, "isReleased": False, "hints": {}, "wrong": ["Käse"]},
        {"name": "Tower", "isSolved": False, "isReleased": False, "hints": {"garden": 1}, "wrong": []},
        {"name": "Stump", "isSolved": False, "isReleased": True, "hints": {}, "wrong": []},
    ]
    assert evening.game(EULEN, "Stump")["game"]["game"] == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (f"PRAGMA user_version = {STATE_FORMAT + 1}", "newer than this towerweave"),
        ("PRAGMA application_id = 0", "another program's"),
        (None, "not a database"),
    ],
)
def test_a_state_that_cannot_be_read_is_refused_and_left_alone(change, cause, tmp_path):
    path = shutil.copy(FIXTURES / "event.state.sqlite", tmp_path / "state.sqlite")
    if change:
        sqlite3.connect(path).execute(change).connection.close()
    else:
        path.write_text("My own notes on the evening.")
    before = path.read_bytes()
    with pytest.raises(towerweave.InputError, match=cause):
        State(path)
    assert path.read_bytes() == before


def test_no_word_of_another_team_s_language_reaches_a_team(tmp_path):
    pseudo.write_catalogue(tmp_path / "ru.po")
    names = ("letters", "tiny")
    teams = f"[[team]]\nname = 'A'\n[[team]]\nname = 'Б'\nlanguage = '{tmp_path / 'ru.po'}'\n"
    stations = "".join(f"[[station]]\nname = '{n}'\npuzzle = '{name}'\n" for n, name in enumerate(names))
    evening = Evening(*prepared(f"kind = 'event'\n{teams}{stations}"), tmp_path / "state.sqlite")
    evening.act("start")
    for n, name in enumerate(names):
        sent = [evening.call("Б", "sheet", station=str(n))]
        for part, title, length in sent[0]["ladders"]:
            opened = (
                evening.call("Б", "hints", station=str(n), part=part, open=k + 1, has=k)
                for k in range(length)
            )
            sent += [{"title": title}, *opened]
        texts = re.findall(r'"(?:text|title)": "(.*?)"[,}]', json.dumps(sent, ensure_ascii=False))
        assert len(texts) > 20
        assert pseudo.untranslated(" ".join(texts).replace("\\n", " "), pseudo.own_words(name)) == set()
