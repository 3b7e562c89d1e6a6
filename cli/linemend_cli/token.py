"""`linemend token`: works on the server's database, so it takes effect at once and needs no running server."""

import argparse
import sys
from datetime import UTC, datetime

from linemend.errors import UsageError
from linemend_cli.service_options import add_data_dir
from linemend_server.auth import own_token
from linemend_server.auth.tokens import CODE_SECONDS, Tokens, new_secret
from linemend_worker.settings import Settings
from linemend_worker.store.database import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    create = actions.add_parser("create", help="make a token and print it, this once")
    create.add_argument("name", help="whose it is")
    listing = actions.add_parser("list", help="list the tokens' names")
    revoke = actions.add_parser("revoke", help="revoke a token and all that were paired from it")
    revoke.add_argument("name")
    pair = actions.add_parser("pair", help="print a single-use code for the web page or the Word pane")
    pair.add_argument("name", nargs="?", help="the token whose jobs it will see (default: the server's own)")
    for command, action in ((create, _create), (listing, _list), (revoke, _revoke), (pair, _pair)):
        add_data_dir(command)
        command.set_defaults(action=action)


def run(arguments: argparse.Namespace) -> int:
    arguments.action(Tokens(open_database(Settings.from_environment(arguments.data_dir))), arguments)
    return 0


def _create(tokens: Tokens, arguments: argparse.Namespace) -> None:
    if arguments.name in (own_token.DEFAULT, own_token.FROM_ENVIRONMENT):
        raise UsageError("bad_name", f"{arguments.name} is the name of the server's own token; choose another.")
    tokens.add(arguments.name, secret := new_secret())
    print(secret)


def _list(tokens: Tokens, _: argparse.Namespace) -> None:
    for token in tokens.every():
        print(f"{datetime.fromtimestamp(token.created_at, UTC):%Y-%m-%d %H:%M} UTC  {token.name}")


def _revoke(tokens: Tokens, arguments: argparse.Namespace) -> None:
    if not tokens.revoke(arguments.name):
        raise _unknown(arguments.name)
    if arguments.name == own_token.FROM_ENVIRONMENT:
        print("Change LINEMEND_TOKEN too, or the next start will accept it again.", file=sys.stderr)


def _pair(tokens: Tokens, arguments: argparse.Namespace) -> None:
    if not (token := tokens.named(arguments.name) if arguments.name else own_token.current(tokens)):
        raise _unknown(arguments.name)
    print(tokens.new_code(token))
    print(f"Type it into the web page or the Word pane within {CODE_SECONDS // 60} minutes.", file=sys.stderr)


def _unknown(name: str) -> UsageError:
    return UsageError("unknown_token", f"There is no token named {name}; see linemend token list.")
