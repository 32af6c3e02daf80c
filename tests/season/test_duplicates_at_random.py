"""A made-up season is copied, cut, corrected and imported again, and each game counts once."""

import shutil
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import replay, standings
from tests.support.running import gravhund
from tests.support.seasons import race


class Club:
    def __init__(self, random):
        self.random, self.game_of, self.sheets = random, {}, {}
        self.corrected = set()
        Path("klub").mkdir()
        gravhund(
            "new",
            "tom.jsonl",
            "--board=standard",
            "--player=Ida",
            "--player=Bo",
            "--rules=standard",
        )
        for number in range(6):
            pips = race(2, lambda _: random.randint(1, 6), 34)
            if number % 2:
                self.sheets[number] = self.until_won(pips)
                self.import_sheet(number, everything=True)
            else:
                log = shutil.copy("tom.jsonl", self.new_log(number))
                gravhund("roll", log, *self.until_won(pips))

    def until_won(self, pips):
        log = shutil.copy("tom.jsonl", "prøve.jsonl")
        return [each for each in pips if gravhund("roll", log, each).code == 0]

    def new_log(self, number):
        self.game_of[log := str(Path("klub", f"{len(self.game_of)}.jsonl"))] = number
        return log

    def import_sheet(self, number, everything):
        cells = [*map(str, self.sheets[number]), ""]
        rows = [f"{a};{b}" for a, b in zip(cells[::2], cells[1::2], strict=False)]
        sheet = Path(f"ark{number}.csv")
        sheet.write_text("\n".join(["Ida;Bo", *rows]), "utf-8")
        if everything:
            gravhund("import", "--board=standard", sheet, "klub", "--all", "--update")
            self.game_of.update({str(log): number for log in Path("klub").glob(f"{sheet.stem}*")})
        else:
            gravhund("import", "--board=standard", sheet, self.new_log(number))

    def meddle(self):
        random = self.random
        log = random.choice([log for log in self.game_of if Path(log).exists()])
        number, text = self.game_of[log], Path(log).read_bytes()
        match random.randrange(7):
            case 0:
                shutil.copy(log, self.new_log(number))
            case 1 if b"\0" not in text:
                lines = text.splitlines(keepends=True)
                Path(self.new_log(number)).write_bytes(b"".join(lines[: random.randint(2, 40)]))
            case 2:
                gravhund("correct", log, random.randint(1, 4), random.randint(1, 6))
            case 3 if b"\0" not in text:
                Path(self.new_log(number)).write_bytes(text.decode().encode("utf-16"))
            case 4:
                gravhund("adopt", log, "ends=all_home")
                gravhund("roll", log, random.randint(1, 6))
            case 5 | 6 if number in self.sheets:
                pips = self.sheets[number] = list(self.sheets[number])
                if random.random() < 0.5 and number not in self.corrected:
                    pips[random.randrange(len(pips))] = random.randint(1, 6)
                    self.corrected.add(number)
                self.import_sheet(number, everything=random.random() < 0.5)


@pytest.mark.parametrize("seed", range(12))
def test_each_game_counts_once_or_its_conflict_is_named(seed):
    club = Club(Random(seed))
    for _ in range(20):
        club.meddle()
    table = standings("klub")
    why = {each["file"]: each["why"] for each in table["passed_over"]}
    for each in table["passed_over"]:
        assert each["other"] is None or club.game_of[each["other"]] == club.game_of[each["file"]]
    counted = [log for log in club.game_of if Path(log).exists() and log not in why]
    assert table["games"] == len(counted) == len({club.game_of[log] for log in counted})
    for number in set(range(6)) - {club.game_of[log] for log in counted}:
        logs = [log for log, game in club.game_of.items() if game == number and log in why]
        whys = {why[log] for log in logs}
        kept = [log for log in logs if why[log] in ("in_progress", "errors")]
        assert "conflict_of_winners" in whys or len(kept) == 1
        assert all(not (replay(log).ok and replay(log).winner) for log in kept)
