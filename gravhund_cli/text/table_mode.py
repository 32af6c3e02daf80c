"""Words what table mode shows, for both the terminal and the browser."""

from collections.abc import Iterator

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.game.game import Game
from gravhund_cli.recording.write import Written
from gravhund_cli.table.dialogue import (
    Findings,
    GameOver,
    Hint,
    Judgement,
    Question,
    Reasons,
    Reply,
    RuleAskedFor,
    Shown,
    Tale,
)
from gravhund_cli.text import disputes, rulebook
from gravhund_cli.text.confirmations import confirmation
from gravhund_cli.text.events import result
from gravhund_cli.text.narration import narration
from gravhund_cli.text.voice import Voice

MOST_FINDINGS_SHOWN = 5


def in_words(voice: Voice, item: Shown) -> Iterator[str]:
    """Yields the lines for an item, but none for `Opened`, `Position` and `Lanes`, which a front
    end lays out itself."""
    match item:
        case Message():
            yield voice.tell(item)
        case Hint(text) | Reply(message=text):
            yield voice.tell(text)
        case Question():
            yield from _question(voice, item)
        case Written():
            yield from confirmation(voice, item)
        case GameOver(game):
            yield voice.tell(result(game))
        case Findings(findings):
            yield from map(voice.finding, findings[:MOST_FINDINGS_SHOWN])
            more = len(findings) - MOST_FINDINGS_SHOWN
            if more > 0:
                yield voice.say("findings.more", n=more, verify=Run("verify"))
        case Reasons(game, step):
            yield from disputes.explain_roll(voice, game, step)
        case Judgement():
            yield from _judgement(voice, item)
        case RuleAskedFor(text, game):
            yield from _rule(voice, text, game)
        case Tale(game):
            yield "\n\n".join(passage.text for passage in narration(voice, game, "tale"))


def _rule(voice: Voice, text: str, game: Game) -> Iterator[str]:
    if topics := rulebook.find_topics(text, voice.lang):
        yield from rulebook.explanation(voice, topics[0], game.rules, game.history.rulings)
    else:
        yield voice.say("table.no_such_rule")


def _question(voice: Voice, asked: Question) -> Iterator[str]:
    if asked.kind in ("yes_no", "paw") and not asked.default:
        yield voice.say(f"table.answers.{asked.kind}", question=asked.text, paws=asked.words)
    else:
        yield voice.tell(asked.text)
    yield from (f"  {n}) {voice.tell(option)}" for n, option in enumerate(asked.options, 1))


def _judgement(voice: Voice, judgement: Judgement) -> Iterator[str]:
    found, verdict_only = judgement
    if found.claim:
        yield from (disputes.answer if verdict_only else disputes.judgement)(voice, found)
    if found.verdict in ("upheld", None):
        yield from disputes.grounds(voice, found)
