import json

import pytest

from gravhund_cli.cli.console import Console


@pytest.mark.parametrize(
    "record",
    [{}, {"a": []}, {"a": [None]}, {"ø": [[], {"b": [1, 2]}, "æ"], "c": ("d",), "e": {"f": 0.5}}],
)
def test_json_in_pieces_is_the_line_that_json_gives(record, capsys):
    Console("da").json(record)
    assert capsys.readouterr().out == json.dumps(record, ensure_ascii=False) + "\n"


def test_json_in_pieces_spells_out_what_a_terminal_would_obey(capsys):
    Console("da").json({"\x9b": ["\x9b", {"a": "\x9b"}], "b": "\x9b"})
    expected = r'{"\u009b": ["\u009b", {"a": "\u009b"}], "b": "\u009b"}'
    assert capsys.readouterr().out == expected + "\n"
