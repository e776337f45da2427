"""How a record of options becomes a function's keywords, with their checks and their documentation."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import Field, FrozenInstanceError, dataclass, field, fields
from functools import cache, wraps
from inspect import Parameter, Signature, cleandoc
from numbers import Integral, Real
from typing import (
    Any,
    Concatenate,
    Literal,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    overload,
)

from astarcli.advice import option
from astarcli.errors import MazeError

Keywords = ParamSpec("Keywords")
Record = TypeVar("Record")
Result = TypeVar("Result")
First = TypeVar("First")
Second = TypeVar("Second")
Taken = TypeVar("Taken", covariant=True)

_SYNONYMS = (
    ("ascii", "txt", "text"),
    ("trace", "tsv"),
    ("jpeg", "jpg"),
    ("astar", "a*", "a-star", "a_star", "a star"),
    ("theta", "theta*"),
    ("bfs", "breadth-first"),
    ("dfs", "depth-first"),
)


def usual_name(word: str, choices: Collection[Any]) -> str:
    """The choice that `word` spells in another way, as "A*" does "astar"; else `word` in lower case."""
    word = word.lower()
    others = (name for names in _SYNONYMS if word in names for name in names)
    return next((name for name in (word, *others) if name in choices), word)


class About(NamedTuple):
    """What an option's type and default do not say."""

    help: str
    group: str = ""  # its heading in --help
    metavar: str = ""
    short: str = ""  # a letter for the command line
    choices: tuple[str, ...] = ()  # the keys of a table, where the type is no Literal
    between: tuple[float, float] | None = None
    check: Callable[[Any], Any] | None = None  # returns the value in its one usual form
    repeatable: bool = False


def declare(default: Any, group: str, help: str, **about: Any) -> Any:
    """A field of a record of options."""
    return field(default=default, metadata={"about": About(help, group, **about)})


@dataclass_transform(frozen_default=True)
class Options:
    """A frozen dataclass of options. Its methods are written once here: generating them would slow every start."""

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        dataclass(cls, init=False, repr=False, eq=False, match_args=False, kw_only=kw_only)

    def __init__(self, *first: Any, **values: Any) -> None:
        vars(self).update(zip(options_of(type(self)), first, strict=False), **values)  # the class holds the defaults

    def __setattr__(self, name: str, value: Any) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")


class Option(NamedTuple):
    name: str
    default: Any
    about: About
    choices: tuple[Any, ...]
    type: type | None  # bool, int or float, if it is one of those
    keyword_only: bool
    is_free: bool  # any value passes as it is

    @classmethod
    def of(cls, declared: Field[Any]) -> "Option":
        kinds = [declared.type, *get_args(declared.type)]
        choices = tuple(choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind))
        simple = next((kind for kind in (bool, int, float) if declared.type in (kind, kind | None)), None)
        about = declared.metadata["about"]
        choices = choices or about.choices
        is_free = not (choices or simple or about.check) and declared.default is None
        return cls(declared.name, declared.default, about, choices, simple, bool(declared.kw_only), is_free)

    def checked(self, value: Any) -> Any:
        if value is self.default or (value is None and self.type is not bool):
            return self.default
        if self.about.check is not None:
            return self.about.check(value)
        if self.choices:
            if type(value) in (int, str) and value in self.choices:
                return value
            name = usual_name(value, self.choices) if isinstance(value, str) else value
            for choice in self.choices if isinstance(value, str | Real) else ():
                if name in (choice, str(choice)):
                    return choice
            wanted = f"one of {', '.join(map(str, self.choices))}"
        elif self.type is None or self.about.between is None:
            return bool(value) if self.type is bool else value
        else:
            low, high = self.about.between
            if isinstance(value, Integral if self.type is int else Real) and low <= value <= high:  # type: ignore[operator]
                return int(value) if self.type is int else value  # type: ignore[call-overload]
            wanted = f"a {'whole ' * (self.type is int)}number from {low:,} to {high:,}"
        raise MazeError(f"{option(self.name)} must be {wanted}, not {value!r}.")


def _options_of(record: Any) -> dict[str, Option]:
    """Those that may be given by position come first."""
    declared = sorted(fields(record), key=lambda declared: bool(declared.kw_only))
    return {each.name: Option.of(each) for each in declared if each.metadata}


options_of: Callable[[Any], dict[str, Option]] = cache(_options_of)


def make(record: type[Record], values: Mapping[str, Any]) -> Record:
    """The record with these options, each checked."""
    known = options_of(record)
    if not values.keys() <= known.keys():
        from difflib import get_close_matches

        name = next(name for name in values if name not in known)
        alike = get_close_matches(name, known, 1)
        advice = f"Did you mean {alike[0]!r}?" if alike else f"Choose from {', '.join(known)}."
        raise TypeError(f"There is no keyword {name!r}. {advice}")
    options = object.__new__(record)
    held = vars(options)
    for name, value in values.items():
        held[name] = value if known[name].is_free else known[name].checked(value)
    return options


def given(options: Any) -> dict[str, Any]:
    """Those that are not at their defaults."""
    known = options_of(type(options))
    return {name: value for name, value in vars(options).items() if name in known and value is not known[name].default}


def narrow(record: type[Record], options: Any, **more: Any) -> Record:
    """Another record, with the options that it shares with `options`."""
    narrowed = object.__new__(record)
    vars(narrowed).update(shared(record, options), **more)
    return narrowed


def shared(record: type[Any], options: Any) -> dict[str, Any]:
    """The values in `options` that `record` has too."""
    known = options_of(record)
    return {name: value for name, value in vars(options).items() if name in known}


class _Decorator(Protocol[Keywords, Taken]):
    @overload
    def __call__(self, function: Callable[[Taken], Result], /) -> Callable[Keywords, Result]: ...
    @overload
    def __call__(
        self, function: Callable[[First, Taken], Result], /
    ) -> Callable[Concatenate[First, Keywords], Result]: ...
    @overload
    def __call__(
        self, function: Callable[[First, Second, Taken], Result], /
    ) -> Callable[Concatenate[First, Second, Keywords], Result]: ...


def takes(record: Callable[Keywords, Record]) -> _Decorator[Keywords, Record]:
    """Callers give the record's fields in place of the function's last parameter, and type checkers know them."""
    kind: Any = record

    def decorate(function: Any) -> Any:
        leading = function.__code__.co_varnames[: function.__code__.co_argcount - 1]
        parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in leading]
        for each in options_of(kind).values():
            how = Parameter.KEYWORD_ONLY if each.keyword_only else Parameter.POSITIONAL_OR_KEYWORD
            parameters.append(Parameter(each.name, how, default=each.default))
        positional = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
        required = set(leading)

        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            values = dict(zip(positional, arguments), **keywords)  # noqa: B905 (the keyword would slow every call)
            if len(values) < len(arguments) + len(keywords) or not values.keys() >= required:
                call.__signature__.bind(*arguments, **keywords)  # type: ignore[attr-defined]  # raises Python's own error
            return function(*map(values.pop, leading), make(kind, values))

        call.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        call.__doc__ = f"{cleandoc(function.__doc__ or '')}\n\nOptions:\n{_documentation(kind)}"
        return call

    return decorate


@cache
def _documentation(record: Any) -> str:
    lines = (
        f"    {name}: {each.about.help}{f' One of {repr(each.choices)[1:-1]}.' if each.choices else ''}"
        for name, each in options_of(record).items()
    )
    return "\n".join(lines)
