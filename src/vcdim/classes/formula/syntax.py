"""From a condition's text to a tree. The text is never evaluated.

The nodes are those of Python's `ast`, but the grammar is our own: in Python `&` binds more tightly
than a comparison, `^` is never a power, and there is no |x|.
"""

import ast
import re
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from vcdim.classes.formula.tokens import Token, tokens
from vcdim.core.errors import InputError, TooLarge

MOST_CHARACTERS = 10_000
MOST_NESTING = 100
_MOST_DIGITS = 400

RESERVED = ("abs", "min", "max", "and", "or", "not", "if", "else", "in")
FUNCTIONS = ("abs", "min", "max", "sqrt", "sign", "relu", "step", "pow", "int")
_OTHER_NAMES = {
    "fabs": "abs",
    "minimum": "min",
    "maximum": "max",
    "sgn": "sign",
    "heaviside": "step",
    "float": "int",
}
_ALLOWED = (
    "A formula may use + - * /, whole powers, comparisons, and, or, not, xor, if … else, abs, min, "
    "max, sqrt, sign and relu."
)
_NOT_ALGEBRAIC = {
    "sin cos tan": "For a rotation, use parameters c and s with the condition c^2 + s^2 == 1.",
    "exp log ln log2 log10 tanh sigmoid": "It is increasing, so compare what is inside it instead.",
    "norm dot sum": "Write it out, one coordinate at a time.",
}
_MEANT = {
    "=": "Compare with ==, <= or >=.",
    "=<": "Write <=.",
    "=>": "Write >=.",
    "//": "Write /.",
    ";": "Join conditions with `and`.",
    "∪": "Write x in [a, b] or x in [c, d].",
    "∩": "Join conditions with `and`.",
    "±": "Write a parameter s, with the condition s in {-1, 1}.",
    **dict.fromkeys("\\$", "Write plain text, not LaTeX."),
}
_NO_VECTORS = "there are no vectors. Write it out, one coordinate at a time."
_LONE_BAR = "this | closes nothing. Write a product with *, as in a*|x|."
# Notation that would otherwise fail at some later place, and for another cause.
_NOTATION = {
    r"^ *(\w+ *\([\w, ]*\) *:?=(?!=)|lambda [\w, ]+:)": (
        "a formula is the condition alone. Leave out this part."
    ),
    r"\^T\b|(?:^|(?<=[(+-])) *<\w+, *\w+>|⟨.*?⟩|@": _NO_VECTORS,
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_SHOWN = 36  # Characters on each side of an error's place.
_FACTOR_SHOWN = 24

# How tightly each operator binds.
_IF, _OR, _XOR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT, _SIGNED, _POWER = range(10)
_RELATIONS: dict[str, Any] = {
    "<": ast.Lt,
    "<=": ast.LtE,
    "==": ast.Eq,
    "!=": ast.NotEq,
    ">=": ast.GtE,
    ">": ast.Gt,
}
_ARITHMETIC: dict[str, Any] = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div}
_LEVELS = {
    **dict.fromkeys([*_RELATIONS, "in", "∉"], _COMPARE),
    "if": _IF,
    "?": _IF,
    "or": _OR,
    "|": _OR,
    "xor": _XOR,
    "and": _AND,
    "+": _SUM,
    "-": _SUM,
    "*": _PRODUCT,
    "/": _PRODUCT,
    "**": _POWER,
    "^": _POWER,
}

Node = TypeVar("Node", bound=ast.expr)
Span = ast.expr | Token | tuple[int, int] | None


class Parser:
    """Reads one condition. `what` names it in messages; `names` gives each name's first place."""

    def __init__(self, text: str, what: str) -> None:
        if not isinstance(text, str):
            raise InputError(f'{what} must be text, such as "x <= a", but it is {text!r}.')
        if len(text) > MOST_CHARACTERS:
            raise TooLarge(
                f"{what} has {len(text):,} characters, past the limit of {MOST_CHARACTERS:,}."
            )
        self.text, self._what = re.sub(r"\s", " ", text).rstrip(), what
        if not self.text:
            raise InputError(f"{what} is empty.")
        self.names: dict[str, ast.Name] = {}
        self.uses: list[Token] = []  # Every place at which a name stands for a number.
        self._tokens, self._at, self._depth = list(tokens(self.text)), 0, 0
        self._open: list[Token] = []  # The brackets and bars that are not closed yet.
        for pattern, cause in _NOTATION.items():
            if found := re.search(pattern, self.text):
                raise self.error(cause, (found.end() - len(found[0].lstrip()), found.end()))
        parts = self._list()
        if self._next.kind != "end":
            raise self._unexpected()
        self.tree = parts[0] if len(parts) == 1 else self._node(ast.BoolOp(ast.And(), parts), 0)

    def error(
        self, cause: str, place: Span = None, kind: type[InputError] = InputError
    ) -> InputError:
        """Make the error that shows the text with a place marked; by default, all of it."""
        if isinstance(place, ast.expr):
            start, end = place.col_offset, place.end_col_offset or 0
        elif isinstance(place, Token):
            start, end = place.start, place.end
        else:
            start, end = place or (self._tokens[0].start, len(self.text))
        left, right = max(start - _SHOWN, 0), start + 2 * _SHOWN
        shown = "".join(c if c.isprintable() else "?" for c in self.text[left:right])
        shown = "…" * (left > 0) + shown + "…" * (right < len(self.text))
        marks = " " * (start - left + (left > 0)) + "^" * max(min(end, right) - start, 1)
        return kind(f"{self._what}, column {start + 1}: {cause}\n  {shown}\n  {marks}")

    def too_deep(self, place: Span) -> InputError:
        """Make the error for a condition that is nested too deeply."""
        return self.error(f"it is nested past the limit of {MOST_NESTING} levels.", place, TooLarge)

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _peek(self, ahead: int) -> Token:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def _take(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _takes(self, *texts: str) -> bool:
        """Take the next token if it is one of these, in any letter case."""
        if found := self._next.text.lower() in texts:
            self._at += 1
        return found

    def _node(self, node: Node, start: int) -> Node:
        """Give the node its place, which ends with the last token that was taken."""
        node.col_offset, node.end_col_offset = start, self._tokens[self._at - 1].end
        return node

    def _list(self) -> list[ast.expr]:
        parts = [self._expression(_IF)]
        while self._takes(",") and self._next.text not in (")", "]", "}"):
            parts.append(self._expression(_IF))
        return parts

    def _expression(self, least: int) -> ast.expr:
        """Read an operand, and the operators after it that bind at least this tightly."""
        self._depth += 1
        if self._depth > 2 * MOST_NESTING + 2:  # A level may have both an operator and a bracket.
            raise self.too_deep(self._next)
        start = self._next.start
        node = self._operand()
        while (level := self._level()) >= least:
            node = self._node(self._operation(node, level), start)
        self._depth -= 1
        return node

    def _level(self) -> int:
        """Say how tightly the next token binds, or -1 if it is no operator."""
        text = self._next.text.lower()
        if text == "|" and self._open and self._open[-1].text == "|":
            return -1
        if text == "not" and self._peek(1).text == "in":
            return _COMPARE
        if text == "^" and self._is_xor():
            return _XOR
        return _LEVELS.get(text, -1)

    def _is_xor(self) -> bool:
        """An exponent is a number. So ^ means xor only if a comparison follows with no power."""
        ahead = 1
        while self._peek(ahead).text in ("(", "-", "+"):
            ahead += 1
        bracketed = self._peek(1).text == "("
        if self._peek(ahead).kind == "number" and not bracketed:
            return False
        if bracketed:
            depth, ahead = 1, 2
            while depth and (token := self._peek(ahead)).kind != "end":
                if _LEVELS.get(token.text) == _COMPARE:
                    return True
                depth += (token.text == "(") - (token.text == ")")
                ahead += 1
            if self._peek(2).kind == "number" or self._peek(2).text == "-":
                return False
        # With no space before it, as in a < x^n < b, a power was meant.
        before = self._tokens[self._at - 1]
        return before.end < self._next.start or before.text == ")"

    def _operation(self, left: ast.expr, level: int) -> ast.expr:
        if level == _COMPARE:
            return self._comparison(left)
        if level in (_OR, _AND):
            parts = [left]
            while self._level() == level:
                sign = self._take()
                if sign.text == self._next.text == "|" and sign.end == self._next.start:
                    self._take()
                parts.append(self._expression(level + 1))
            return ast.BoolOp(ast.Or() if level == _OR else ast.And(), parts)
        sign = self._take()
        if sign.text == "?":
            return ast.IfExp(left, self._expression(_IF), self._otherwise(sign, ":"))
        if level == _IF:
            return ast.IfExp(self._expression(_OR), left, self._otherwise(sign, "else"))
        if level == _POWER:
            return ast.BinOp(left, ast.Pow(), self._expression(_SIGNED))
        right = self._expression(level + 1)
        if level != _XOR:
            return ast.BinOp(left, _ARITHMETIC[sign.text](), right)
        if sign.text == "^" and not (is_condition(left) and is_condition(right)):
            raise self.error(
                "^ is a power, whose exponent must be a whole number written out, or it is xor, "
                "which needs a condition on each side.",
                sign,
            )
        return ast.BinOp(left, ast.BitXor(), right)

    def _otherwise(self, opening: Token, word: str) -> ast.expr:
        if not self._takes(word):
            cause = f"this `{opening.text}` has no `{word}`. Add the other case: … {word} 0."
            raise self.error(cause, opening)
        return self._expression(_IF)

    def _comparison(self, left: ast.expr) -> ast.expr:
        if self._next.text not in _RELATIONS:
            negated = self._takes("not", "∉")
            self._takes("in")
            inside = self._node(self._membership(left), left.col_offset)
            return ast.UnaryOp(ast.Not(), inside) if negated else inside
        relations, others = [], []
        while self._next.text in _RELATIONS:
            relations.append(_RELATIONS[self._take().text]())
            others.append(self._expression(_SUM))
        return ast.Compare(left, relations, others)

    def _membership(self, left: ast.expr) -> ast.expr:
        """Read the set or the interval after `in`."""
        opening = self._next
        if opening.text not in ("{", "[", "("):
            raise self.error("after `in`, write a set {-1, 1} or an interval [a, b].", opening)
        named = len(self.uses)
        parts = self._bracketed(None if opening.text == "{" else (")", "]"))
        closing = self._tokens[self._at - 1]
        if opening.text == "{" or len(parts) != 2:
            return ast.Compare(left, [ast.In()], [ast.Set(parts)])
        low, high = ("<=" if end.text in "[]" else "<" for end in (opening, closing))
        if low == high and len(self.uses) == named:
            value, first, last = (self._source(node) for node in (left, *parts))
            raise self.error(
                f"this may be two values or an interval. Write {value} in {{{first}, {last}}}, "
                f"or {first} {low} {value} {high} {last}.",
                (opening.start, closing.end),
            )
        return ast.Compare(parts[0], [_RELATIONS[low](), _RELATIONS[high]()], [left, parts[1]])

    def _source(self, node: ast.expr) -> str:
        return self.text[node.col_offset : node.end_col_offset]

    def _bracketed(self, closers: tuple[str, ...] | None = None) -> list[ast.expr]:
        self._open.append(opening := self._take())
        parts = self._list()
        if not self._takes(*closers or _CLOSERS[opening.text]):
            raise self._unexpected()
        self._open.pop()
        return parts

    def _operand(self) -> ast.expr:
        token = self._next
        if token.text in ("(", "[", "|"):
            inside, *more = self._bracketed()
            if more and is_condition(inside):
                inside = self._node(ast.BoolOp(ast.And(), [inside, *more]), token.start)
            elif more:
                place = token.start, self._tokens[self._at - 1].end
                raise self.error(_NO_VECTORS, place)
            return self._call("abs", [inside], token) if token.text == "|" else inside
        if token.kind == "number":
            if token.text == "1" and self._peek(1).text == "[":  # The indicator 1[x > a].
                self._take()
                return self._call("int", self._bracketed(), token)
            return self._number(self._take())
        if self._is_negation():
            # As in programs, !(…) and ~(…) reach no further than their bracket.
            tight = self._take().text == "!" and self._next.text == "("
            operand = self._expression(_POWER if tight else _NOT)
            return self._node(ast.UnaryOp(ast.Not(), operand), token.start)
        if self._takes("+", "-"):
            sign = ast.UAdd() if token.text == "+" else ast.USub()
            return self._node(ast.UnaryOp(sign, self._expression(_SIGNED)), token.start)
        if self._takes("√"):
            return self._call("sqrt", [self._expression(_POWER)], token)
        if token.text == "if":
            self._take()
            test = self._expression(_OR)
            if not self._takes("then", ":"):
                raise self.error("write it as: … if condition else ….", token)
            choice = ast.IfExp(test, self._expression(_OR), self._otherwise(token, "else"))
            return self._node(choice, token.start)
        if token.kind == "name" and token.text not in RESERVED[3:]:
            return self._named(self._take())
        raise self._missing_operand()

    def _is_negation(self) -> bool:
        if self._next.text in ("not", "!"):
            return True
        # NOT may also be the name of a parameter.
        after = self._peek(1)
        begins = after.kind != "sign" or after.text in ("(", "[", "|")
        is_word = after.text.lower() in ("and", "or", "")
        return self._next.text.lower() == "not" and begins and not is_word

    def _number(self, token: Token) -> ast.expr:
        try:
            in_a_base = token.text[1:2].lower() in ("x", "o", "b")
            number: Any = Decimal(int(token.text, 0) if in_a_base else token.text)
            if max(abs(number.adjusted()), len(number.as_tuple().digits)) <= _MOST_DIGITS:
                return self._node(ast.Constant(number), token.start)
        except InvalidOperation:
            pass
        raise self.error(
            f"this number is past the limit of {_MOST_DIGITS} digits.", token, TooLarge
        )

    def _named(self, token: Token) -> ast.expr:
        name = token.text
        if name in ("True", "False"):
            return self._number(token._replace(text="1" if name == "True" else "0"))
        if name == "I" and self._next.text in ("(", "["):
            return self._call("int", self._bracketed(), token)
        if self._next.text == "(":
            function = _OTHER_NAMES.get(name.lower(), name.lower())
            if function not in FUNCTIONS:
                raise self.error(_unknown_function(name), token)
            return self._call(function, self._bracketed(), token)
        if name in RESERVED:
            raise self.error(f"{name} is a function. Write {name}(…).", token)
        self.uses.append(token)
        self.names.setdefault(name, node := self._node(ast.Name(name), token.start))
        return node

    def _call(self, function: str, arguments: list[ast.expr], first: Token) -> ast.expr:
        node = self._node(ast.Call(ast.Name(function), arguments, []), first.start)
        if function in ("min", "max"):
            fits, wanted = len(arguments) >= 2, "two or more numbers"
        elif function == "pow":
            fits, wanted = len(arguments) == 2, "a number and an exponent"
        elif function == "int":
            fits, wanted = len(arguments) == 1 and is_condition(arguments[0]), "one condition"
        else:
            fits, wanted = len(arguments) == 1, "one number"
        if not fits:
            raise self.error(f"{first.text} takes {wanted}.", node)
        return node

    def _missing_operand(self) -> InputError:
        token = self._next
        if not self._open and self._at and self._tokens[self._at - 1].text == "|":
            return self.error(_LONE_BAR, self._tokens[self._at - 1])
        if token.kind == "end":
            last = self._tokens[self._at - 1]
            return self.error(f"something must follow `{last.text}`.", last)
        if token.text == "{":
            return self.error("a set may stand only after `in`. To group, use ( ).", token)
        if token.kind == "name" or token.text in (*_LEVELS, ")", "]", "}", ","):
            return self.error(f"a number or a name is missing before `{token.text}`.", token)
        return self._unexpected()

    def _unexpected(self) -> InputError:
        """Say why the next token cannot follow what was read."""
        token, last = self._next, self._tokens[self._at - 1]
        if token.kind == "end" or (token.text in ")]}" and self._open):
            opening = self._open[-1]
            closer = _CLOSERS[opening.text]
            return self.error(f"this {opening.text} is never closed. Add a {closer}.", opening)
        if token.text in ")]}":
            return self.error(f"this {token.text} is unmatched. Remove it, or open it.", token)
        if token.text in _MEANT:
            return self.error(f"{token.text} is not allowed. {_MEANT[token.text]}", token)
        if token.text.lower() in ("for", "where", "with"):
            cause = "give a condition on the parameters apart from the formula, or join it by and."
            return self.error(cause, token)
        if token.text in ("else", "then"):
            return self.error(f"this `{token.text}` has no `if`.", token)
        if token.text in ("not", "!"):
            return self.error("an operator is missing before this, such as `and`.", token)
        if token.text == "is":
            return self.error(f"`is` is not an operator. {_MEANT['=']}", token)
        if token.kind != "sign" or token.text in ("(", "[", "√"):
            if last.text.lower() in FUNCTIONS:
                return self.error(f"{last.text} is a function. Write {last.text}(…).", last)
            before = self.text[: token.start].rstrip()[-_FACTOR_SHOWN:].split(" ")[-1]
            after = self.text[token.start : token.end] + ("…" if token.kind == "sign" else "")
            cause = f"an operator is missing here. Write a product with *, as in {before}*{after}"
            return self.error(cause, token)
        return self.error(f"{token.text!r} is not allowed. {_ALLOWED}", token)


def is_condition(node: ast.expr) -> bool:
    """Say whether the node is plainly true or false, and not a number."""
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()) | ast.BinOp(op=ast.BitXor()):
            return True
    return False


def _unknown_function(name: str) -> str:
    for names, advice in _NOT_ALGEBRAIC.items():
        if name.lower() in names.split():
            return f"the function {name} is not allowed. {advice}"
    if re.fullmatch(r"[^\W\d_]_?\d*", name):
        return f"{name} is no function. For a product, write {name}*(…)."
    return f"the function {name} is not allowed. {_ALLOWED}"
