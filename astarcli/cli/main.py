"""The entry point, and the one place that turns errors into messages and exit codes."""

import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from astarcli import __version__, limits
from astarcli.cli.guesses import command_meant
from astarcli.cli.output import FAILED, complain, remove_drafts_when_killed
from astarcli.errors import MazeError

COMMANDS = ("solve", "distances", "gen", "batch", "compare", "verify", "info", "convert")
INTERRUPTED, CLOSED_PIPE = 130, 141


@contextmanager
def _exit_codes() -> Iterator[None]:
    """Click would exit with 1 on each of these, and here 1 means "no path"."""
    try:
        yield
    except BrokenPipeError:
        raise click.exceptions.Exit(CLOSED_PIPE) from None
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None


class Commands(click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"astarcli.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] == "help" and not ctx.resilient_parsing:
            if args[1:] in ([], ["help"]):
                click.echo(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(command_meant(args[0], COMMANDS))
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_codes():
            return super().invoke(ctx)


def _print_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from astarcli.api.solving import COMPILED

        kernels = "compiled kernels" if COMPILED else "uncompiled kernels: install a C compiler and reinstall for speed"
        click.echo(f"astar {__version__} ({kernels})")
        ctx.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--version",
    is_flag=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the kernels are compiled.",
)
def astar() -> None:
    """Solve and make mazes.

    \b
      astar solve maze.png        write maze.solved.gif
      astar solve maze.txt        print the maze with its path
      astar gen | astar solve     make a maze and solve it

    Exit status: 0 found or done, 1 no path, 2 bad usage or input.

    \b
    Tab completion, in bash: eval "$(_ASTAR_COMPLETE=bash_source astar)"
    """


def main(arguments: list[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    try:
        return astar.main(arguments, "astar", standalone_mode=False, windows_expand_args=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        command = error.ctx.command_path if isinstance(error, click.UsageError) and error.ctx else "astar"
        complain(f"{error.format_message()}\nSee '{command} --help'.")
    except MazeError as error:
        complain(error.message)
    except MemoryError:
        complain("Out of memory: this job needs more than the system would give.")
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except Exception as error:  # Python would exit with 1, which a script would take for "no path"
        if os.environ.get("ASTAR_DEBUG"):
            raise
        complain(f"A bug in astar: {error!r}. Set ASTAR_DEBUG=1 for the traceback, and please report it.")
    return FAILED


def run() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    warnings.filterwarnings("ignore", module=r"PIL\.")  # about odd metadata, and sizes that are within our limits
    limits.replaces_pillows = True
    remove_drafts_when_killed()
    status = main()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    os._exit(status)  # everything is written and closed, and taking the interpreter apart would only cost time
