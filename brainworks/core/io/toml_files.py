"""Reading the TOML files that users type."""

import codecs
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import pydantic

from brainworks.core.errors import InputError, suggestion
from brainworks.core.io.files import check_format
from brainworks.core.io.toml_lines import line_of

MAX_TOML_BYTES = 4 * 2**20
_PLAIN_WORDS = {
    "extra_forbidden": "unknown key",
    "missing": "this key is required",
    "model_type": "this must be a table of keys and values",
}

# A name that users may type in any letter case.
Name = Annotated[str, pydantic.StringConstraints(strip_whitespace=True, to_lower=True)]


class Schema(pydantic.BaseModel):
    """A table of a TOML file. Unknown keys and non-finite numbers are refused."""

    model_config = pydantic.ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


S = TypeVar("S", bound=Schema)


def read_toml(path: Path, schema: type[S], version: int) -> S:
    """Read and check a file whose `format` key is at most `version`."""
    document = read_document(path, version)
    try:
        return schema.model_validate(document)
    except pydantic.ValidationError as error:
        raise located(path, describe_mistakes(error, schema)) from None


def read_document(path: Path, version: int) -> dict[str, Any]:
    """Return all but the `format` key, with every key in lower case."""
    try:
        document = _lower_keys(tomllib.loads(read_text(path)))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: its arrays or tables are nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    check_format(path, document.pop("format", None), version)
    return dict(document)


def located(path: Path, message: str) -> InputError:
    """Put a TOML file's name before a message, with the line of the entry that it names."""
    line = line_of(message, read_text(path))
    return InputError(f"{path}:{line}: {message}" if line else f"{path}: {message}")


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(MAX_TOML_BYTES + 1)
    if len(raw) > MAX_TOML_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_TOML_BYTES // 2**20} MiB.")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    # No-break spaces come with text pasted from a web page, and cannot be seen in an editor.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def _lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_lower_keys(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    lowered = {}
    for key, entry in value.items():
        name, entry = key.lower(), _lower_keys(entry)
        if name not in lowered:
            lowered[name] = entry
        elif _is_table_list(entry) and _is_table_list(lowered[name]):
            lowered[name] += entry  # [[Box]] beside [[box]]
        else:
            raise ValueError(f"the key {name!r} is given twice, in different letter case.")
    return lowered


def _is_table_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


def describe_mistakes(error: pydantic.ValidationError, schema: type[Schema]) -> str:
    """Word the first few mistakes, counting list entries from 1 as a reader does."""
    lines = []
    for mistake in error.errors()[:3]:
        place = " ".join(f"#{p + 1}" if isinstance(p, int) else p for p in mistake["loc"])
        message = _PLAIN_WORDS.get(mistake["type"], mistake["msg"]).removeprefix("Value error, ")
        if mistake["type"] == "list_type" and isinstance(mistake["input"], dict):
            message = f"this is a list of tables, so write [[{mistake['loc'][-1]}]]"
        if mistake["type"] == "extra_forbidden":
            *table, key = mistake["loc"]
            if hint := suggestion(key, _fields_at(schema, table).keys() - {key}):
                message += f".{hint}"
        if mistake["type"] == "float_type" and isinstance(mistake["input"], dict):
            message += ". A key with a dot in it needs quotes"
        lines.append(f"{place}: {message}" if place else message)
    return "; ".join(lines)


def _fields_at(schema: type[Schema], place: Iterable[int | str]) -> dict[str, Any]:
    """Return the fields of the table at a place, which also holds indices and unions' tags."""
    fields = _fields_in(schema)
    for step in place:
        fields = _fields_in(fields[step]) if isinstance(step, str) and step in fields else fields
    return fields


def _fields_in(hint: Any) -> dict[str, Any]:
    if isinstance(hint, type) and not get_args(hint) and issubclass(hint, Schema):
        return {field.alias or name: field.annotation for name, field in hint.model_fields.items()}
    return {name: own for part in get_args(hint) for name, own in _fields_in(part).items()}
