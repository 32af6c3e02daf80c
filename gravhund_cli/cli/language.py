"""The `--lang` option, which may stand before or after any command."""

import os

import click

from gravhund_cli import LANGUAGES
from gravhund_cli.base.errors import WrongUsage

_KEY = "gravhund.lang"


def language_option() -> click.Option:
    return click.Option(
        ["--lang"],
        type=click.Choice(LANGUAGES, case_sensitive=False),
        expose_value=False,
        callback=_remember,
        help="The language of what the table hears. Default: GRAVHUND_LANG, else da.",
    )


def _remember(ctx: click.Context, option: click.Parameter, lang: str | None) -> None:
    if lang:
        ctx.meta[_KEY] = lang


def chosen_language(ctx: click.Context) -> str:
    lang: str = ctx.meta.get(_KEY) or os.environ.get("GRAVHUND_LANG") or LANGUAGES[0]
    code = lang.lower().partition("_")[0]
    if code not in LANGUAGES:
        raise WrongUsage("arguments.no_such_language", word=lang, languages=LANGUAGES)
    return code
