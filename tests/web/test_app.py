"""Which logs the app serves, and how it names new ones."""

import re
import sys
from datetime import date
from pathlib import Path

from tests.support import logs
from tests.support.running import FIXTURES, events_in, ok
from tests.web.support import tap


def test_it_reaches_only_logs_in_its_folder(client):
    outside = Path(logs.write_log(logs.header(), path="ude.jsonl")).resolve()
    Path("spil/brev.txt").write_bytes(outside.read_bytes())
    names = ["../ude.jsonl", "..%2Fude.jsonl", "..%5Cude.jsonl", f"%2F{outside}", "brev.txt", "%00"]
    if sys.platform != "win32":  # there, making a link takes an administrator
        Path("spil/link.jsonl").symlink_to(outside)
        names.append("link.jsonl")
    new = {"file": "2026-01-01.jsonl", "name0": "A", "name1": "B", "board": "same"}
    for name in names:
        for page in ("table", "live", "replay"):
            assert client.get(f"/{page}/{name}?key=k", follow_redirects=True).status_code == 404
        assert client.post("/?key=k", data=new | {"like": name}).status_code == 404
    for name in ("../2026-01-01.jsonl", "g.jsonl", "brev.txt"):
        assert client.post("/?key=k", data=new | {"file": name}).status_code == 400
    assert "link.jsonl" not in client.get("/?key=k").text + client.get("/standings?key=k").text


def test_any_log_can_be_listed_and_opened(client):
    for source in [*(FIXTURES / "cases").glob("*.jsonl"), *(FIXTURES / "cases-2").glob("*.jsonl")]:
        Path("spil", source.name).write_bytes(source.read_bytes())
        assert client.get(f"/table/{source.name}?key=k").status_code in (200, 422)
    pages = [client.get(f"/?key=k&skip={skip}").text for skip in range(0, 90, 15)]
    assert len(set(re.findall(r'href="/replay/(.*?)\?', "".join(pages)))) == len(
        list(Path("spil").iterdir())
    )
    assert "Stillingen efter" in client.get("/standings?key=k").text
    assert "beskadiget" in client.get("/replay/empty.jsonl?key=k").text


def test_a_new_game_is_made_once_and_over_nothing(client):
    form = {"file": "2026-01-01.jsonl", "name0": "Ida", "name2": "Bo", "first": 2, "board": "same"}
    form |= {"like": "g.jsonl", "colour0": "gul", "rules": "hurtig"}
    places = [client.post("/?key=k", data=form).location for _ in range(2)]
    assert places == ["/table/2026-01-01.jsonl?key=k"] * 2
    (header,) = events_in("spil/2026-01-01.jsonl")
    assert (header["first"], header["players"][0]) == ("rød", {"name": "Ida", "colour": "gul"})
    assert (header["rules"]["max_pieces"], len(header["rules"]["board"]["lanes"]["gul"])) == (4, 23)
    assert client.post("/?key=k", data=form | {"name0": "Eva"}).location not in places
    assert client.post("/?key=k", data=form).location == places[0]
    assert events_in("spil/2026-01-01.jsonl") == [header]
    again = client.post("/?key=k", data=form | {"name2": "ida"})
    assert (again.status_code, 'value="ida"' in again.text) == (422, True)


def test_an_old_form_never_opens_a_finished_game(client):
    form = {"file": "2026-01-01.jsonl", "name0": "Ida", "name1": "Bo", "board": "example"}
    first = client.post("/?key=k", data=form).location
    ok("end spil/2026-01-01.jsonl")
    second, third = (client.post("/?key=k", data=form).location for _ in range(2))
    assert first != second == third


def test_a_new_game_does_not_take_the_name_of_one_that_is_open_but_gone(client):
    form = {"file": f"{date.today()}.jsonl", "name0": "Ida", "name1": "Bo", "board": "example"}
    client.get(client.post("/?key=k", data=form).location)
    Path("spil", form["file"]).unlink()
    client.post("/?key=k", data=form)
    for do, answer in (("give_up", ""), ("again", ""), ("answer", "Alma")):
        tap(client, do, answer=answer)
    assert (len(list(Path("spil").iterdir())), Path("spil", form["file"]).exists()) == (3, False)
