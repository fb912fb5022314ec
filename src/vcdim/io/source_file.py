"""A file's bytes and text, and errors that say where in it they are."""

import io
import os
import re
import sys
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from xopen import xopen

from vcdim.core.arguments import option
from vcdim.core.clock import tick
from vcdim.core.errors import InputError, MissingExtra, TooLarge, Undecided
from vcdim.core.files import FilePath
from vcdim.core.text import name_text
from vcdim.io.options import Options, yes_or_no

Readable = FilePath | IO[bytes] | IO[str]

# Any file may unpack to `FREE_BYTES`, and to `MOST_RATIO` times its size up to `MOST_BYTES`.
FREE_BYTES = 1 << 30
MOST_RATIO = 50
MOST_BYTES = 4 << 30
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
# Among all the encodings in the world, a few accented names are too little to choose by.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_START = 1 << 13  # In bytes.
# In comments: "not a directed graph", "Undirected", "directed: false".
_UNDIRECTED = rb"\b(un|non|not( an?)?)[ -]?directed|directed *[:=] *(no|f|0)"
# KONECT's "% asym", SNAP's "# Directed graph", "# Votes (directed)", "# Type: directed".
_DIRECTED = (
    rb"(?m)^\W*(asym|digraph|directed(?! by))\b|(?<![\w-])directed( graph| network|\))|: *directed"
)


class SourceFile:
    """A path, a file object, or standard input for "-", and what the user says of it.

    Only `start` is read at once. `kind` is what the file is read as; a pool has none.
    """

    def __init__(self, source: Readable, options: Options | None = None) -> None:
        if isinstance(source, str | os.PathLike):
            path = os.fspath(source)
        elif hasattr(source, "read"):
            path = name if isinstance(name := getattr(source, "name", ""), str) else ""
        else:
            raise InputError(f"a file is a path or a file object, not a {type(source).__name__}.")
        self.name = {"-": "standard input", "": "the stream"}.get(path, path)
        if not self.name.isprintable():
            self.name = name_text(self.name)
        plain = Path(path.lower())
        self.suffix = (plain.with_suffix("") if plain.suffix in _COMPRESSED else plain).suffix
        self.options = options or Options()
        self.kind, self.encoding = self.options.kind, self.options.encoding
        self._most_bytes = MOST_BYTES
        self._plain_path: Path | None = None  # Of a file that is quicker to read in one call.
        self._chunks = self._unpacked(source)
        self.start = next(self._chunks, b"")
        if not self.start.strip() and not self.data.strip():
            raise self.error("the file is empty. Check the step that made it.")

    def _unpacked(self, source: Readable) -> Iterator[bytes]:
        try:
            with ExitStack() as stack:
                packed = self._opened(source, stack)
                if (stream := xopen(packed, "rb", threads=0)) is not packed:
                    stack.enter_context(stream)
                    self._plain_path = None
                yield stream.read(_START)
                while chunk := stream.read(1 << 20):
                    yield chunk
        except (MemoryError, Undecided):
            raise
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
            raise self.error(f"cannot read this file: {error.strerror}. Check the path.") from None
        except Exception as error:  # Each decompressor has errors of its own.
            cause = f"the file is cut short or damaged ({_line(error)})"
            raise self.error(f"{cause}. Copy or download it again.") from error

    def _opened(self, source: Readable, stack: ExitStack) -> IO[bytes]:
        if source == "-":
            return sys.stdin.buffer
        if isinstance(source, str | os.PathLike):
            stream = stack.enter_context(Path(source).expanduser().open("rb"))
            if size := os.fstat(stream.fileno()).st_size:  # A named pipe has none.
                self._plain_path = Path(stream.name)
                self._most_bytes = max(size, FREE_BYTES, min(MOST_RATIO * size, MOST_BYTES))
            return stream
        if isinstance(source, io.BufferedReader):
            return source
        if isinstance(contents := source.read(), str):
            contents, self.encoding = contents.encode(), "utf-8"
        return io.BytesIO(contents)

    @cached_property
    def data(self) -> bytes:
        """The whole contents, unpacked."""
        if self._plain_path:
            return self._plain_path.read_bytes()
        contents = io.BytesIO()
        contents.write(self.start)
        for chunk in self._chunks:
            contents.write(chunk)
            self.check_size(contents.tell())
            tick(f"reading {self.name}")
        return contents.getvalue()

    @cached_property
    def text(self) -> bytes:
        """The contents in UTF-8, with plain line ends. `start` is then their start."""
        text = self.data
        if self.encoding or not text.isascii() or b"\0" in text:
            # An accent stored apart from its letter, as on macOS, would make two names of one. So
            # would a zero-width space, or the byte-order mark of a file that was appended.
            decoded = unicodedata.normalize("NFC", self._decoded())
            text = decoded.replace("\ufeff", "").replace("\u200b", "").encode()
        del self.data
        self.start = text[:_START]
        return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text

    def _decoded(self) -> str:
        import chardet

        data, encoding = self.data, self.encoding
        if encoding is None:
            found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)
            encoding = found["encoding"]
        with suppress(LookupError, ValueError):
            if encoding and "\0" not in (decoded := data.decode(encoding)):
                return decoded
        raise self.error(
            f"this is not text in {self.encoding or 'UTF-8, UTF-16 or Windows-1252'}. If it is "
            f"text, pass {option('encoding')}; if not, give it its usual extension."
        )

    def lines(self) -> Iterator[bytes]:
        """Give the lines of an ASCII text as they arrive, however many they are."""
        if self.encoding or not self.start.isascii() or "data" in vars(self):
            yield from self.text.splitlines()
            return
        pending = bytearray(self.start)
        for chunk in self._chunks:
            pending += chunk
            self.check_size(len(pending))
            if b"\n" in chunk:
                complete, _, pending = pending.rpartition(b"\n")
                yield from bytes(complete + b"\n").splitlines()
        yield from bytes(pending).splitlines()

    def says_directed(self) -> bool:
        """Say whether the comments at the top of the text call a graph directed."""
        comments = b"\n".join(re.findall(rb"(?m)^ *(?:[#%]|//).*", self.start.lower()))
        others, denials = re.subn(_UNDIRECTED, b"", comments)
        directed = bool(re.search(_DIRECTED, others))
        if directed and denials and self.options.directed is None:
            cause = "the comments call the graph both directed and undirected"
            raise self.error(f"{cause}. Pass {yes_or_no('directed')}.")
        return directed

    def check_size(self, size: int) -> None:
        """Refuse contents past the limit."""
        if size > self._most_bytes:
            raise TooLarge(
                f"{self.name}: the contents are past the limit of {self._most_bytes / 2**30:.3g} "
                "GiB once unpacked. Use a part of them, or give them as an uncompressed file."
            )

    def check_count(self, count: int, most: int, what: str, advice: str = "") -> None:
        """Refuse more than `most` of something."""
        if count > most:
            cause = f"{count:,} {what} are past the limit of {most:,}"
            raise TooLarge(f"{self.name}: {cause}. {advice or 'Use a part of the file.'}")

    def archive(self) -> zipfile.ZipFile:
        """Open the file as a zip archive, of a size that is safe to unpack."""
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        self.check_size(sum(entry.file_size for entry in archive.infolist()))
        return archive

    def error(self, cause: str, place: str = "") -> InputError:
        """Make the error for a fault in this file."""
        return InputError(f"{self.name}, {place}: {cause}" if place else f"{self.name}: {cause}")

    @contextmanager
    def parsing(self, form: str) -> Iterator[None]:
        """Name this file in errors, and turn a library's refusal of it into one of ours."""
        try:
            yield
        except InputError as error:
            if str(error).startswith((self.name + ":", self.name + ",")):
                raise
            raise type(error)(f"{self.name}: {error}") from None
        except (MemoryError, MissingExtra, Undecided):
            raise
        except Exception as error:  # Readers raise whatever a damaged file leads them to.
            cause = f"this cannot be read as {form} ({_line(error)})"
            raise self.error(f"{cause}. Check its format, or save it again.") from error


def _line(error: Exception) -> str:
    """Give the start of a library's message, which may quote the file."""
    text = str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__
    return text if text.isprintable() else repr(text)


def quoted(cell: str) -> str:
    """Show a piece of a file in a message."""
    return repr(cell if len(cell) <= 60 else cell[:60] + "…")


def is_file(name: str) -> bool:
    """Say whether a name on the command line stands for a file."""
    try:
        return name == "-" or (Path(name).exists() and not Path(name).is_dir())
    except OSError:
        return False
