"""Reads YAML as people type it into plain values, and remembers the line of each."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import yaml

from gravhund_cli.base.decoding import decode
from gravhund_cli.base.limits import MAX_FIELDS
from gravhund_cli.base.messages import Fault, KeyPath, Message
from gravhund_cli.base.remedies import NewFile, Run
from gravhund_cli.base.words import nearest_word, normalise, shorten, tidy
from gravhund_cli.engine.board import field_word
from gravhund_cli.engine.rules import SETTINGS
from gravhund_cli.rulesets.document import Document

MAX_BYTES = 256 * 1024
MAX_DEPTH = 16

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TEXT_KEYS = ("name", "description", "extends")
_KEYS = (*_TEXT_KEYS, *SETTINGS, "readings", "board")
_OWN_WORDS = (("specials", "name"), ("own_rules", "name"), ("own_rules", "text"))
_SWITCHES = (("roll_again",), ("beside",), ("swap",))
_LISTS = ("rolled", "roll_in_turn", "field", "dog")
_NULLS = ("", "~", "null")
_NO_RULES = (None, "none", "ingen")
_BETWEEN_ITEMS = re.compile(r",| og | eller | and | or ")
_RUN = re.compile(r"([0-9]{1,3}) ?[-\u2013] ?([0-9]{1,3})")
_MINUS = str.maketrans("\u2013\u2212", "--")
_INTEGER = re.compile(r"[+-]?[0-9]{1,9}")
# YAML takes a lone `?` or `-` for syntax. Among a lane's fields they mean unknown and blank.
_PROSE_OR_MARK_IN_BRACKETS = re.compile(
    rf"^[ -]*+(?:{'|'.join(_TEXT_KEYS)}) *+:.*"
    r"""|(?<=:) *+(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\n]|'')*+')"""
    r"|(?<=[\[,])(?P<space>\s*+)(?P<mark>[?-])(?=\s*+[,\]])",
    re.MULTILINE | re.IGNORECASE,
)
_MARK_IN_LIST = re.compile(r"^( *+- ++)([?-])(?= *+(?:#.*)?$)", re.MULTILINE)
_TAB_INDENT = re.compile(r"^ *\t[ \t]*+[^#\n]", re.MULTILINE)
_SPACES = str.maketrans("\t\u00a0\u202f", "   ")


def parse_document(data: bytes, file: str) -> Document:
    """Parses a ruleset file's bytes. Raises `InvalidRuleset` if they cannot be read as YAML."""
    document = Document(file)
    if len(data) > MAX_BYTES:
        raise document.error_at(1, Message("rulesets.too_large", limit=MAX_BYTES // 1024))
    decoded = decode(data)
    if decoded.damaged_at is not None:
        raise document.error_at(decoded.line_at(decoded.damaged_at), Message("rulesets.not_text"))
    text = re.sub(r"\r\n?", "\n", decoded.text)
    if not text.strip():  # more likely a save that failed than a wish for the standard rules
        make = Run("rules new", log=NewFile("intents.file.rules"))
        raise document.error_at(1, Message("rulesets.empty", make=make))
    if tab := _TAB_INDENT.search(text):
        raise document.error_at(text.count("\n", 0, tab.start()) + 1, Message("rulesets.tab"))
    root = _compose(document, _quote_marks(text.translate(_SPACES)))
    document.data = {} if root is None else _Builder(document, text).value(root, ())
    return document


def _quote_marks(text: str) -> str:
    """Puts quotes round each lone `?` or `-` in a list, but not in a name or description."""

    def quoted(match: re.Match[str]) -> str:
        return f'{match["space"]}"{match["mark"]}"' if match["mark"] else match[0]

    return _MARK_IN_LIST.sub(r'\1"\2"', _PROSE_OR_MARK_IN_BRACKETS.sub(quoted, text))


def _compose(document: Document, text: str) -> yaml.Node | None:
    """Parses the text to nodes and not values, so `no` stays a word and a repeated key is still
    there to see."""
    try:
        _check_depth(document, text)
        node: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is noticed far below the line that needs mending.
        context = error.context or ""
        unclosed = "flow" in context or "scanning" in context
        mark = (error.context_mark if unclosed else None) or error.problem_mark
        line = min(mark.line if mark else 0, text.rstrip().count("\n")) + 1
        source = "".join(text.split("\n")[line - 1 : line]).strip()
        cause = Message("rulesets.syntax", source=shorten(source))
        if "depth" in (error.problem or ""):  # libyaml looks far ahead, and may get there first
            cause = Message("rulesets.too_deep", limit=MAX_DEPTH)
        raise document.error_at(line, cause) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(max(error.character, 0))), 0)) + 1
        raise document.error_at(line, Message("rulesets.not_text")) from None
    except ValueError:  # an escape such as "\UFFFFFFFF"
        raise document.error_at(1, Message("rulesets.not_text")) from None
    return node


def _check_depth(document: Document, text: str) -> None:
    """Refuses deep nesting. It must come before composing, which recurses."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise document.error_at(line, Message("rulesets.too_deep", limit=MAX_DEPTH))


class _Builder:
    """Turns YAML nodes into plain values, and notes their lines and faults in the document."""

    def __init__(self, document: Document, text: str) -> None:
        self._document = document
        self._source = text.split("\n")
        self._room = MAX_BYTES  # spent anew each time that an alias repeats a node

    def value(self, node: yaml.Node, path: KeyPath) -> Any:
        line = node.start_mark.line + 1
        self._document.lines.setdefault(path, line)
        self._room -= len(node.value) + 1 if isinstance(node, yaml.ScalarNode) else 2
        if self._room < 0 or len(path) > MAX_DEPTH:
            cause = Message("rulesets.too_large", limit=MAX_BYTES // 1024)
            raise self._document.error_at(line, cause)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*path, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode) and not node.style and node.end_mark.line >= line:
            self._check_no_key_is_swallowed(node)
        return _scalar(node.value, path)

    def _check_no_key_is_swallowed(self, node: yaml.ScalarNode) -> None:
        """Notes a fault for an indented `max_pieces:5`, which YAML reads as more of the text on the
        line above."""
        for index in range(node.start_mark.line + 1, node.end_mark.line + 1):
            key, colon, _ = "".join(self._source[index : index + 1]).strip().partition(":")
            if colon and nearest_word(key, _KEYS, 0.85):
                self._document.lines[key,] = index + 1
                self._document.faults.append(Fault((key,), Message("rulesets.swallowed_key")))

    def _mapping(self, node: yaml.MappingNode, path: KeyPath) -> dict[str, Any]:
        mapping = {}
        for key_node, value_node in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                raise self._document.error_at(line, Message("rulesets.odd_key"))
            self._room -= len(key_node.value)
            key = normalise(key_node.value)
            if key in mapping:
                first_line = self._document.lines[*path, key]
                cause = Message("rulesets.repeated_key", key=shorten(key), first=first_line)
                self._document.lines[*path, key, line] = line
                self._document.faults.append(Fault((), cause, (*path, key, line)))
                continue
            self._document.lines[*path, key] = line
            mapping[key] = self._value_under(value_node, (*path, key))
        if not path and mapping.get("readings", {}) is None:  # all its answers are commented out
            del mapping["readings"]
        return mapping

    def _value_under(self, node: yaml.Node, path: KeyPath) -> Any:
        """Returns a key's value. Own rules and their conditions need not be written as lists."""
        if path == ("own_rules",) and isinstance(node, yaml.MappingNode):
            return [self.value(node, (*path, 0))]
        value = self.value(node, path)
        if path == ("own_rules",) and value in _NO_RULES:
            return []
        if path[::2] == ("own_rules", "when") and len(path) == 4 and path[3] in _LISTS:
            items = value if isinstance(value, list) else [value]
            listed = (each for item in items for each in _listed_in(item, path))
            value = list(islice(listed, MAX_FIELDS + 2))  # enough to be told that it is too many
            self._room -= len(value)
        return value


def _listed_in(item: Any, path: KeyPath) -> Iterator[Any]:
    """Yields the values in a condition's `6`, `1, 2`, `5 eller 6` or `10-14`."""
    if not isinstance(item, str):
        yield item
        return
    for part in _BETWEEN_ITEMS.split(item):
        run = _RUN.fullmatch(part.strip())
        if run and int(run[1]) <= int(run[2]):
            yield from range(int(run[1]), int(run[2]) + 1)
        else:
            yield _scalar(part, path)


def _scalar(text: str, path: KeyPath) -> Any:
    """Returns a scalar's value. Its type depends on where it stands, never on what YAML takes it
    for."""
    if (len(path) == 1 and path[0] in _TEXT_KEYS) or path[::2] in _OWN_WORDS:
        return tidy(text)
    if path[:1] == ("board",) and isinstance(path[-1], int):
        return field_word(text)
    word = normalise(text)
    if path[-1:] in _SWITCHES and word in ("true", "yes", "ja"):
        return True
    if word in _NULLS:
        return None
    number = word.translate(_MINUS)
    return int(number) if _INTEGER.fullmatch(number) else word
