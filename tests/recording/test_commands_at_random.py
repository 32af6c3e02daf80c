"""All the writing commands, mixed at random."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from gravhund_cli import verify
from gravhund_cli.engine.rules import QUESTIONS
from tests.support import logs
from tests.support.running import gravhund

small = st.integers(0, 8)
pips = st.integers(1, 7)
players = st.sampled_from(["rød", "blå", "grøn"])
house_rules = st.sampled_from(
    [
        "ends=all_home",
        "ends=end_of_round",
        "roll_again_on=2",
        "start_on=1,2",
        "finish=bounce",
        "specials=[{name: a, fields: [2], miss_turns: 1}, {name: b, fields: [5], move: -2}]",
    ]
)
paws = st.sampled_from(["rød", "blå", "gul", "tom", "unknown"])
answers = st.sampled_from(
    [(question, answer) for question, all in QUESTIONS.items() for answer in all]
)


def flags(**options):
    return [
        f"--{name.replace('_', '-')}={value}"
        for name, value in options.items()
        if value is not None
    ]


class Table(RuleBasedStateMachine):
    @initialize(
        track=st.sampled_from(["? ? ? ? ? ? ?", "blå rød gul - grøn ? rød blå - - -"]),
        most=st.integers(1, 3),
    )
    def create(self, track, most):
        self.has_claimed = False
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name, "g.jsonl")
        logs.write_log(
            logs.header(logs.rules(track, max_pieces=most), logs.COLOURS[:3]), path=self.log
        )

    def run(self, command, *arguments):
        before = self.log.read_bytes()
        result = gravhund(command, self.log, *arguments)
        after = self.log.read_bytes()
        assert after.startswith(before)
        if result.code in (2, 3):
            assert after == before
            assert result.err
        else:
            assert after != before or command in ("end", "mend", "adopt")
            assert result.code == (0 if verify(after).ok else 1)
        assert verify(after).status is not None
        if command != "end" and not self.has_claimed:  # the program's own claims are always true
            assert "wrong_winner" not in [finding.code for finding in verify(after).findings]
        self.has_claimed |= command == "end"
        return result.code

    @rule(pips=st.lists(pips, min_size=1, max_size=3))
    def rolls(self, pips):
        self.run("roll", *pips)

    @rule(pips=pips, paw=paws, landed=st.none() | small, player=st.none() | players)
    def roll(self, pips, paw, landed, player):
        self.run("roll", pips, *flags(paw=paw, landed=landed, player=player))

    @rule(how=st.sampled_from([None, "to", "line"]), number=small)
    def undo(self, how, number):
        self.run("undo", *([f"--{how}={number}"] if how else []))

    @rule(roll=st.integers(1, 4), pips=pips, paw=st.none() | paws, landed=st.none() | small)
    def correct(self, roll, pips, paw, landed):
        code = self.run("correct", roll, pips, *flags(paw=paw, landed=landed))
        assert code != 3 or paw or pips == 7, "a true correction must go through"

    @rule(lane=players, field=small, paw=paws, from_roll=st.none() | small)
    def field(self, lane, field, paw, from_roll):
        assert self.run("field", lane, field, paw, *flags(from_roll=from_roll)) != 3

    @rule(
        command=st.sampled_from(["observe", "adjust"]),
        player=players,
        front=st.none() | st.integers(0, 14),
        pieces=st.none() | st.integers(0, 4),
    )
    def measure(self, command, player, front, pieces):
        assert (
            self.run(command, player, *flags(front=front, pieces=pieces)) != 3
            or command == "adjust"
        )

    @rule(answer=answers, from_roll=st.none() | small)
    def agree(self, answer, from_roll):
        self.run("agree", *answer, *flags(from_roll=from_roll))

    @rule(arguments=st.sampled_from([["skip"], ["note", "hej"], ["end"], ["end", "--winner=rød"]]))
    def other(self, arguments):
        self.run(*arguments)

    def standing_rolls(self):
        standing = verify(self.log).game.history.standing
        return [(event.pips, event.paw) for event in standing if event.type == "rolled"]

    @rule(roll=st.integers(1, 5), pips=st.none() | pips)
    def insert_or_remove(self, roll, pips):
        expected = self.standing_rolls()
        expected[roll - 1 : roll - bool(pips)] = [(pips, None)] * bool(pips)
        if self.run("correct", roll, *([pips, "--insert"] if pips else ["--remove"])) < 2:
            assert self.standing_rolls() == expected

    @rule(
        flag=st.sampled_from(
            [
                "--rename=rød=Ida",
                "--colour=blå=gul",
                "--colour=gul=blå",
                "--first=grøn",
                "--fields=5",
                "--fields=13",
                "--head-start=rød=2",
            ]
        )
        | house_rules.map("--set={}".format),
        anyway=st.booleans(),
    )
    def mend(self, flag, anyway):
        before = self.standing_rolls()
        self.run("mend", flag, *["--anyway"] * anyway)
        assert anyway or self.standing_rolls() == before

    @rule(command=st.sampled_from(["leave", "join"]), player=players | st.just("gul"))
    def come_and_go(self, command, player):
        self.run(command, player if command == "leave" else f"Gæst {player}:{player}")

    @rule(setting=house_rules)
    def adopt(self, setting):
        self.run("adopt", setting)

    @rule(
        command=st.sampled_from(
            [
                ["narrate"],
                ["narrate", "--style=audit"],
                ["replay"],
                ["replay", "--csv"],
                ["replay", "--rules=hurtig"],
                ["dispute", "--player=rød", "--front=3"],
                ["status"],
            ]
        )
    )
    def read(self, command):
        assert gravhund(command[0], self.log, *command[1:]).code < 3

    def teardown(self):
        if hasattr(self, "log"):
            while self.run("undo") != 3:
                pass
            verdict = verify(self.log)
            assert (verdict.ok, verdict.rolls, verdict.status) == (True, 0, "in_progress")
            self.folder.cleanup()


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=60, stateful_step_count=30)
