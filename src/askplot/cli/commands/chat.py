"""askplot chat [DATA ...]"""

from __future__ import annotations

import argparse
import sys
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from askplot.cli import options, output, terminal
from askplot.core.errors import AskplotError

if TYPE_CHECKING:
    from askplot.answer import Answer
    from askplot.session import Session

HELP = """\
Type a question, a follow-up such as "only 2020", "undo", or the number of a choice. Tab completes. Also:
  /approve          reuse the last answer's plan for the same question
  /reject [REASON]  plan the last question again
  /save FILE        save the last answer as .html .png .svg .pdf .csv .py or .json
  /code             show its code
  /tables           list the tables and their columns
  /new              forget the conversation
  exit"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    if "-" in args.data:
        raise AskplotError("`chat` reads your questions from standard input, so it can't read the table there too.")
    with terminal.waiting():
        chat = Chat(options.session_from(args))
    with suppress(ImportError):  # Windows has no readline
        _complete_on_tab(chat.session)
    print(HELP, "\nYou could ask", *(f"  {n}. {terminal.plain(q)}" for n, q in enumerate(chat.choices, 1)), sep="\n")
    while True:
        try:
            line = input("\n> ").strip()
        except EOFError:
            return 0
        if line.lower().removeprefix("/") in ("exit", "quit"):
            return 0
        try:
            chat.handle(line)
        except AskplotError as error:
            print(terminal.plain(error), file=sys.stderr)
        except KeyboardInterrupt:
            print("Stopped.", file=sys.stderr)


def _complete_on_tab(session: Session) -> None:
    import readline

    offered = lru_cache(maxsize=1)(session.complete)  # readline asks once for each completion
    readline.set_completer_delims("")
    readline.set_completer(lambda text, at: next(iter(offered(text)[at:]), None))
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")


class Chat:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.choices = session.suggestions()
        self.last: Answer | None = None

    def handle(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command == "/new":
            self.session.reset()
            print("The next question stands alone.")
        elif command == "/tables":
            catalog = self.session.catalog
            for name in catalog.names:
                print(terminal.plain(f"{name}: {', '.join(catalog.outline(name).columns)}"))
        elif command in ("/approve", "/reject", "/save", "/code"):
            self._act_on_last(command, rest.strip())
        elif command.startswith("/") or line.lower() == "help":
            print(HELP if command in ("/help", "help") else f"There is no {terminal.plain(command)}.\n{HELP}")
        elif line:
            numbered = {str(number): choice for number, choice in enumerate(self.choices, 1)}
            with terminal.waiting():
                answer = self.session.ask(numbered.get(line, line))
            self._show(answer)

    def _act_on_last(self, command: str, argument: str) -> None:
        if self.last is None:
            raise AskplotError("Ask a question first.")
        if command == "/approve":
            self.session.approve(self.last)
            print("Approved. The same question will get the same plan.")
        elif command == "/reject":
            with terminal.waiting():
                answer = self.session.reject(self.last, argument)
            self._show(answer)
        elif command == "/save":
            print(f"Saved {self.last.save(argument)}" if argument else "Name the file, as in: /save chart.html")
        else:
            print(terminal.plain(self.last.export("py").decode()))

    def _show(self, answer: Answer) -> None:
        self.last, self.choices = answer, answer.choices
        output.report(answer, [])
