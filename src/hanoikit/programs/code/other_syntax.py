"""Small questions about a node of tree-sitter's, which hold for the grammar of every language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

NAMING = "name", "declarator", "property", "field", "function", "constructor", "left", "key", "type"
LOOPS = "for_statement", "while_statement", "do_statement", "for_in_statement"
LIBRARY_METHODS = re.compile(
    r"(?:push|pop|add|remove|peek|get|print|emplace)\w*|top|size|empty|isEmpty|clear|toString|log"
)


class Routine(NamedTuple):
    """A function or a method."""

    name: str
    parameters: tuple[str, ...]
    node: Node


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def bare(node: Node) -> str:
    """Its text without spaces and brackets."""
    return re.sub(r"[\s()]", "", text_of(node))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def walk(node: Node) -> Iterator[Node]:
    """This node and all inside it, in the order of the text."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children)


def around(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte < outer.end_byte


def is_in_a_loop(node: Node) -> bool:
    return any(outer.type in LOOPS for outer in around(node))


def field(node: Node, *names: str) -> Node | None:
    """The child under the first of these names that it has."""
    return next(filter(None, map(node.child_by_field_name, names)), None)


def items(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if "comment" not in child.type] if node else []


def arguments(call: Node) -> list[Node]:
    return items(field(call, "arguments"))


def has_a_receiver(call: Node) -> bool:
    """Whether it calls the method of some other object, as `this.disks.push(disk)` does."""
    name = field(call, "function", "name")
    callee = (call.text or b"")[: name.end_byte - call.start_byte] if name else b""
    return bool(re.search(rb"\.|->", re.sub(rb"^this(?:\.|->)", b"", callee)))


def name_in(node: Node) -> str:
    """What it names. The grammars share most names of fields, and those lead down to a name."""
    while node.named_children:
        node = field(node, *NAMING) or node.named_children[-1]
    return text_of(node)


def as_routine(node: Node) -> Routine | None:
    """The routine that it defines. One that is only handed on counts as part of the code around."""
    holder: Node | None = node
    while holder and not field(holder, "parameters", "parameter"):
        holder = field(holder, "declarator")
    if not holder or not node.parent or not field(node, "body") or "catch" in node.type:
        return None
    if node.parent.type in ("arguments", "argument_list", "parenthesized_expression"):
        return None
    has_a_name = field(node, "name", "declarator") and node.type != "lambda_expression"
    name = name_in(node if has_a_name else node.parent)
    if name == "constructor" and node.parent.parent:
        name = name_in(node.parent.parent)
    parameters = map(name_in, items(field(holder, "parameters")))
    return Routine(name, tuple(parameter for parameter in parameters if parameter != "void"), node)
