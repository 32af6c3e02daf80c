"""What `import` says of each game, and of them all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.errors import GravhundError, Refusal
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.missing_facts import how_to_give, what_is_missing
from gravhund_cli.game.changes import differences
from gravhund_cli.importer.draft import MissingFacts
from gravhund_cli.importer.folder import AlreadyThere, NearlyThere
from gravhund_cli.importer.outcomes import Imported, NotUpdated, Outcome, Updated
from gravhund_cli.render.json import Json, written_json
from gravhund_cli.text.confirmations import introduction, rolls_by_player
from gravhund_cli.text.events import result
from gravhund_cli.text.verdicts import verdict_lines
from gravhund_cli.versions.bins import is_in_a_bin, old_path


@dataclass
class ImportReport:
    """Tells what came of an import's games, and sets its exit code."""

    console: Console
    dry_run: bool
    is_of_many: bool
    as_json: bool
    _tally: Counter[str] = field(default_factory=Counter)
    _missing: list[MissingFacts] = field(default_factory=list)

    def add(self, file: str, outcome: Outcome) -> Json:
        """Says what came of one game from that file, and returns its JSON."""
        kind, record = self._tell(file, outcome)
        self._tally[kind] += 1
        return {"source": file, "file": None, "written": [], **record}

    def close(self) -> None:
        """Names what the waiting games lack and, of many games, sums them up."""
        console, tally = self.console, self._tally
        if self._missing:
            console.aside([self._why_they_wait(self._missing)])
        if self.is_of_many:
            counts = {key: tally[key] for key in ("faulty", "doubles", "refused")}
            key = "sheets.all.dry_run" if self.dry_run else "sheets.all.summary"
            console.say(key, new=tally["fine"] + tally["faulty"], **counts)
            if (updated := tally["updated"] + tally["updated_faulty"]) or tally["near"]:
                console.say("versions.import.summary", updated=updated, near=tally["near"])
        if tally["refused"] or tally["near"]:
            console.exit_code = Refusal.exit_code
        else:
            console.exit_code = 1 if tally["faulty"] or tally["updated_faulty"] else 0

    def _why_they_wait(self, missing: Sequence[MissingFacts]) -> str:
        what, advice = what_is_missing(missing), how_to_give(missing)
        return self.console.voice.say("refusals.with_advice", refusal=what, advice=advice)

    def _tell(self, file: str, outcome: Outcome) -> tuple[str, Json]:
        """Says what came of a game, and returns what to count it as, and its JSON."""
        console = self.console
        match outcome:
            case GravhundError():
                game = outcome.game if isinstance(outcome, NotUpdated) else None
                why = console.voice.about(file, game).tell(outcome.message)
                console.aside([why])
                return "refused", {"error": why}
            case MissingFacts():
                self._missing.append(outcome)
                return "refused", {"error": console.voice.tell(what_is_missing([outcome]))}
            case AlreadyThere(log) if is_in_a_bin(log):
                restore = Run("discard", "--restore", log=old_path(log))
                console.say("bin.not_imported", file=file, restore=restore)
                return "doubles" if self.is_of_many else "refused", {"file": log}
            case AlreadyThere(log):
                console.say("sheets.all.double", file=file, other=log)
                return "doubles", {"file": log}
            case NearlyThere():
                why = console.voice.about(file, outcome.game).tell(_left_out(file, outcome))
                console.aside([why])
                return "near", {"error": why, "near": outcome.log}
            case Updated():
                return self._tell_update(file, outcome)
        return self._tell_new(file, outcome)

    def _tell_new(self, file: str, imported: Imported) -> tuple[str, Json]:
        console = self.console
        game = console.attend_to(imported.game)
        if self.is_of_many and game.ok:
            console.aside(f"{game.log.file}: {console.voice.tell(n)}" for n in imported.notices)
            console.say("versions.import.new", file=game.log.file, result=result(game))
        else:
            self._tell_in_full(file, imported)
        record = written_json(console.voice, game) if self.as_json else {}
        unwritten: Json = {"written": [], "fingerprint": None} if self.dry_run else {}
        return "fine" if game.ok else "faulty", record | unwritten

    def _tell_in_full(self, file: str, imported: Imported) -> None:
        console, game = self.console, imported.game
        console.aside(map(console.voice.tell, imported.notices))
        key = "written.import.dry_run" if self.dry_run else "written.import.done"
        console.say(key, file=file, rolls=len(game.history.roll_numbers))
        console.prose(introduction(console.voice, game))
        if imported.is_from_a_sheet:
            console.prose(rolls_by_player(console.voice, game))
        verdict = replace(verdict_on(game, Demands()), file=file if self.dry_run else game.log.file)
        # After a dry run there is no log for a remedy to mend.
        voice = console.voice.without_remedies if self.dry_run else console.voice
        console.prose(verdict_lines(voice, verdict, in_full=False))
        if verdict.fingerprint and not self.dry_run:
            console.say("verdict.fingerprint", digits=verdict.fingerprint)
        if self.is_of_many:
            console.gap()

    def _tell_update(self, file: str, updated: Updated) -> tuple[str, Json]:
        console = self.console
        before, after = updated.before, console.attend_to(updated.after)
        changed = differences(before, after) or [Message("versions.difference.other")]
        key = "versions.import.would_update" if self.dry_run else "versions.import.updated"
        log = before.log.file
        console.say(key, other=log, source=file, differences=changed, result=result(after))
        kind = "updated" if after.ok else "updated_faulty"
        if self.dry_run:
            return kind, {"file": log, "updated": True}
        console.findings([finding for finding in after.findings if finding.is_error])
        return kind, written_json(console.voice, after, len(before.log.events)) | {"updated": True}


def _left_out(file: str, near: NearlyThere) -> Message:
    """Returns why a game that is like one in the folder was left out, and the ways on."""
    values = {"source": file, "other": near.log, "differences": near.differences}
    match near.kind:
        case "evident":
            return Message("versions.import.near.evident", **values)
        case "resembling":
            update = Run("import", near.log, "--update", log=file)
            return Message("versions.import.near.resembling", **values, update=update)
        case "recorded":
            return Message(
                "versions.import.near.recorded", **values, diff=Run("diff"), correct=Run("correct")
            )
    return Message("versions.import.near.in_this_run", source=file, other=near.log)
