"""Answers what is on the board, and who plays on it."""

from collections import defaultdict
from collections.abc import Iterator

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.rules import own_rules_in_force, special_statement, statement
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.game.game import Game
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.roll_answers import landing
from gravhund_cli.questions.senses import OWN
from gravhund_cli.questions.sentences import Said, why_no_roll


def field(game: Game, reading: Reading) -> Said:
    """Says what the named fields hold and who is there, and what one would do to a named dog."""
    return Said([said for n in reading.all("field") for said in _about_a_field(game, reading, n)])


def _about_a_field(game: Game, reading: Reading, number: int) -> Iterator[Message]:
    board, player = game.rules.board, reading.one("player")
    if not board.has(number):
        yield Message("answers.field.no_such", field=number, n=board.length)
        return
    there = [colour for colour in game.state.staying if game.dogs[colour].front == number]
    if reading.has("stand") and reading.has("who", "anyone"):
        yield Message(f"answers.field.{'dogs' if there else 'no_dog'}", field=number, players=there)
    lanes: defaultdict[str, list[str]] = defaultdict(list)
    for lane in reading.players or game.dogs:
        lanes[board.paw(lane, number)].append(lane)
    each = [Message("answers.field.in_lanes", paw=paw, lanes=its) for paw, its in lanes.items()]
    if len(lanes) == 1 and not player:
        yield Message("answers.field.alike", field=number, paw=next(iter(lanes)))
    else:
        yield Message("answers.field.by_lane", field=number, each=each)
    if player and not why_no_roll(game, player) and board.paw(player, number) != BLANK:
        yield from landing(game, player, board.paw(player, number), number)
    if special := game.rules.special_on(number):
        yield Message("answers.rule.but", statements=[special_statement(special)])
    yield from own_rules_in_force(r for r in game.rules.own_rules if number in (r.when.field or ()))


def ahead(game: Game, reading: Reading) -> Said:
    """Says what lies within one roll of a dog."""
    player = reading.one("player") or game.state.turn
    if why_not := why_no_roll(game, player):
        return Said([why_not])
    rules, front = game.rules, game.dogs[player].front
    near = [n for n in range(front + 1, front + max(rules.die) + 1) if rules.board.has(n)]
    things = []
    for n in near:
        if (paw := rules.board.paw(player, n)) != BLANK:
            things.append(Message("answers.field.a_paw", paw=paw, field=n))
        if special := rules.special_on(n):
            things.append(Message("answers.field.a_special", name=special.name, field=n))
    key = "answers.field.ahead" if things else "answers.field.nothing_ahead"
    return Said([Message(key, player=player, things=things)], player)


def paws(game: Game, reading: Reading) -> Said:
    """Says on which fields of a lane the paw prints of one colour are, or of each."""
    board, player = game.rules.board, reading.one("player")
    are_alike = len({board.lanes[colour] for colour in game.dogs}) == 1
    wanted = reading.one("paw")
    is_ahead = reading.has("next", "ahead_of", "how_far")
    is_one_answer = are_alike and wanted != OWN and not is_ahead
    lanes = [player] if player else list(game.dogs)[: 1 if is_one_answer else None]
    sentences = []
    for lane in lanes:
        fields: defaultdict[str, list[int]] = defaultdict(list)
        for number, paw in enumerate(board.lanes[lane], start=1):
            if not (is_ahead and number <= game.dogs[lane].front):
                fields[paw].append(number)
        colours = [lane if wanted == OWN else wanted] if wanted else board.colours
        each = [_fields_with(paw, fields[paw]) for paw in colours]
        key = "answers.field.in_a_lane" if player or not is_one_answer else "answers.field.anywhere"
        key = "answers.field.further_on" if is_ahead else key
        sentences.append(Message(key, player=lane, each=each, front=game.dogs[lane].front))
    if unknown := sum(board.lanes[lane].count(UNKNOWN) for lane in lanes):
        sentences.append(Message("answers.field.unknown", n=unknown))
    return Said(sentences)


def _fields_with(paw: str, fields: list[int]) -> Message:
    if paw == BLANK:
        return Message(
            "answers.field.blanks" if fields else "answers.field.no_blanks", fields=fields
        )
    key = "answers.field.paws" if fields else "answers.field.no_paws"
    return Message(key, paw=paw, fields=fields, n=len(fields))


def players(game: Game, _: Reading) -> Said:
    """Says who has which dog, and which colours nobody plays."""
    staying = game.state.staying
    each = [Message("answers.setup.dog", player=colour) for colour in staying]
    sentences = [Message("answers.setup.players", each=each, n=len(staying))]
    if idle := [colour for colour in game.rules.board.colours if colour not in staying]:
        sentences.append(Message("answers.setup.idle", colours=idle))
    return Said(sentences)


def track(game: Game, _: Reading) -> Said:
    """Says how long the track is."""
    return Said([Message("answers.setup.track", n=game.rules.board.length)])


def starter(game: Game, _: Reading) -> Said:
    """Says who began, or is to begin."""
    key = "answers.setup.began" if game.rolls else "answers.setup.begins"
    rule = Message("answers.rule.published", statements=[statement(game.rules, "first_player")])
    return Said([Message(key, player=game.setup.first), rule], game.setup.first)
