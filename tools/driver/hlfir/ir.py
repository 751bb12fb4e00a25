"""Reads, edits and writes MLIR in its generic form, in which every operation has the same syntax.

Types and attributes stay text. A value is its name, which is unique in the file.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from .. import Problem

# What makes flang print that form.
PRINT_FLAGS = ["op-generic", "unique-ssa-ids", "debuginfo", "local-scope"]

OPERATION = re.compile(r'(?:(%\w+)(?::(\d+))? = )?"([\w.]+)"\(([^)]*)\)(.*)')
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|->|[(<\[{]|[)>\]}]|, ?| : | loc\b')
REGIONS = "\0"  # their place in an operation's text


def split(text: str, separator: str = ", ") -> list[str]:
    """Splits outside all brackets and quotes."""
    parts, start, depth = [], 0, 0
    for token in TOKEN.finditer(text):
        word = token.group()
        depth += (word in "(<[{") - (word in ")>]}")
        if depth == 0 and word == separator:
            parts.append(text[start : token.start()].strip())
            start = token.end()
    return [*parts, text[start:].strip()] if text.strip() else []


def inner(type_: str) -> str:
    """The first parameter of a type, as f32 is of !fir.ref<f32>."""
    return split(type_[type_.index("<") + 1 : -1])[0]


def renamed(value: str, names: dict[str, str]) -> str:
    name, mark, number = value.partition("#")
    return names.get(name, name) + mark + number


class Block:
    def __init__(self, owner: Op, label: str = "") -> None:
        self.owner, self.label = owner, label
        self.arguments: dict[str, str] = {}  # name: type and position
        self.ops: list[Op] = []

    def insert(self, index: int, op: Op) -> None:
        op.block = self
        self.ops.insert(index, op)


class Op:
    block: Block

    def __init__(self, name: str, operands: list[str], text: str, result: str, count: int) -> None:
        self.name, self.operands, self.text = name, operands, text
        self.result, self.count = result, count
        self.regions: list[list[Block]] = []

    @property
    def results(self) -> list[str]:
        many = [f"{self.result}#{i}" for i in range(self.count)]
        return [self.result] if self.count == 1 else many

    @property
    def body(self) -> Block:
        return self.regions[0][0]

    def parts(self) -> tuple[str, list[str], list[str], str]:
        """The attributes, the types of the operands and of the results, and the position."""
        head, rest = split(f"_{self.text}", " : ")
        signature, position = split(rest, " loc")
        takes, gives = split(signature, "->")
        results = split(gives[1:-1]) if gives.startswith("(") else [gives]
        return head[1:], split(takes[1:-1]), results, f"loc{position}"

    def set_operands(self, operands: list[str], types: list[str]) -> None:
        head, _, results, position = self.parts()
        self.operands = operands
        self.text = f"{head} : ({', '.join(types)}) -> ({', '.join(results)}) {position}"

    def get(self, name: str) -> str:
        """The value of an attribute, or "" if there is none."""
        found = re.search(rf"(?:[< ]{{|, ){re.escape(name)} = ", self.text)
        if not found:
            return ""
        depth = 0
        for token in TOKEN.finditer(self.text, found.end()):
            word = token.group()
            depth += (word in "(<[{") - (word in ")>]}")
            if depth < 0 or (depth == 0 and word == ", "):
                break
        return self.text[found.end() : token.start()]

    def set(self, name: str, value: str) -> None:
        self.text = self.text.replace(f"{name} = {self.get(name)}", f"{name} = {value}", 1)

    def drop(self, name: str) -> None:
        entry = re.escape(f"{name} = {self.get(name)}")
        self.text = re.sub(f", {entry}|{entry}(, )?", "", self.text, count=1)

    def add_attribute(self, name: str, value: str) -> None:
        """For an operation with regions, and an attribute that is not one of its own."""
        head, tail = self.text.split(REGIONS)
        tail = f", {tail[2:]}" if tail.startswith(" {") else f"}}{tail}"
        self.text = f"{head}{REGIONS} {{{name} = {value}{tail}"

    def segment(self, number: int) -> range:
        """The indices of one group of operands. A negative number counts from the last."""
        sizes = [int(size) for size in re.findall(r" (\d+)", self.get("operandSegmentSizes"))]
        return range(sum(sizes[:number]), sum(sizes[:number]) + sizes[number])

    def splice(self, group: int, part: slice, new: dict[str, str]) -> None:
        """Replaces a part of a group of operands by values of these types."""
        segment, pairs = self.segment(group), list(zip(self.operands, self.parts()[1]))
        members = pairs[segment.start : segment.stop]
        members[part] = new.items()
        pairs[segment.start : segment.stop] = members
        self.set_operands([value for value, _ in pairs], [type_ for _, type_ in pairs])
        sizes = re.findall(r" (\d+)", self.get("operandSegmentSizes"))
        sizes[group] = str(len(members))
        self.set("operandSegmentSizes", f"array<i32: {', '.join(sizes)}>")

    def group(self, number: int) -> list[str]:
        return [self.operands[index] for index in self.segment(number)]

    def place(self) -> tuple[str, int]:
        found = re.search(r'"([^"]*)":(\d+):', self.parts()[3])
        return (found[1], int(found[2])) if found else ("", 0)

    def problem(self, message: str) -> Problem:
        return Problem("{}:{}: {}".format(*self.place(), message))

    def blocks(self) -> Iterator[Block]:
        return itertools.chain.from_iterable(self.regions)

    def walk(self, *names: str) -> list[Op]:
        """The operations inside this one, outer ones first; with names, only those."""
        found = []
        for block in self.blocks():
            for op in block.ops:
                if not names or op.name in names:
                    found.append(op)
                if op.regions:
                    found += op.walk(*names)
        return found

    def ancestors(self) -> Iterator[Op]:
        op = self
        while op.name != "builtin.module":
            op = op.block.owner
            yield op

    def replace_uses(self, old: str, new: str) -> None:
        for op in self.walk():
            op.operands = [new if each == old else each for each in op.operands]

    def following(self) -> Op:
        return self.block.ops[self.block.ops.index(self) + 1]

    def remove(self) -> None:
        self.block.ops.remove(self)

    def write(self, lines: list[str]) -> None:
        result = f"{self.result}{f':{self.count}' * (self.count > 1)} = " * (self.count > 0)
        head, _, tail = self.text.partition(REGIONS)
        lines.append(f'{result}"{self.name}"({", ".join(self.operands)}){head}')
        for number, region in enumerate(self.regions):
            lines.append("}, {" if number else "({")
            for block in region:
                arguments = ", ".join(f"{name}: {rest}" for name, rest in block.arguments.items())
                if block.label or arguments:
                    lines.append(f"{block.label or '^bb0'}({arguments}):")
                for op in block.ops:
                    op.write(lines)
        if self.regions:
            lines.append(f"}}){tail}")


class Module:
    def __init__(self, text: str) -> None:
        self.origins: dict[str, Op | Block] = {}
        self.numbers = itertools.count()
        outside = Op("", [], "", "", 0)
        outside.regions = [[]]
        stack = [outside]
        for line in filter(None, map(str.strip, text.split("\n"))):
            self.read_line(line, stack)
        self.top = outside.body.ops[0]
        self.symbols = {op.get("sym_name").strip('"'): op for op in self.top.body.ops}

    def read_line(self, line: str, stack: list[Op]) -> None:
        owner = stack[-1]
        if line == "}, {":
            owner.regions.append([])
        elif line.startswith("})"):
            stack.pop().text += line[2:]
        elif header := re.fullmatch(r"(\^\w+)(?:\((.*)\))?:(?: +//.*)?", line):
            owner.regions[-1].append(Block(owner, header[1]))
            for name, rest in (each.split(": ", 1) for each in split(header[2] or "")):
                self.add_argument(owner.regions[-1][-1], name, rest)
        elif found := OPERATION.fullmatch(line):
            result, count, name, operands, rest = found.groups("")
            op = Op(name, operands.split(", ") if operands else [], rest, result, 0)
            op.count = int(count or bool(result))
            self.origins[result] = op
            if not owner.regions[-1]:
                owner.regions[-1].append(Block(owner))
            block = owner.regions[-1][-1]
            block.insert(len(block.ops), op)
            if rest.endswith("({"):
                op.text, op.regions = rest[:-2] + REGIONS, [[]]
                stack.append(op)
        else:
            raise Problem(f"flang wrote a line that cannot be read. Please report it: {line[:200]}")

    def text(self) -> str:
        lines: list[str] = []
        self.top.write(lines)
        return "\n".join(lines)

    def new_name(self) -> str:
        return f"%n{next(self.numbers)}"

    def add_argument(self, block: Block, name: str, type_: str) -> str:
        block.arguments[name], self.origins[name] = type_, block
        return name

    def origin(self, value: str) -> Op | Block:
        return self.origins[value.partition("#")[0]]

    def definer(self, value: str, *names: str) -> Op | None:
        """The operation that gives a value, if it has one of these names."""
        op = self.origin(value)
        return op if isinstance(op, Op) and op.name in names else None

    def type_of(self, value: str) -> str:
        origin = self.origin(value)
        if isinstance(origin, Block):
            return split(origin.arguments[value], " loc")[0]
        return origin.parts()[2][int(value.partition("#")[2] or 0)]

    def declared(self, value: str) -> str:
        """The storage behind the declarations of a variable."""
        while op := self.definer(value, "hlfir.declare"):
            value = op.operands[0]
        return value

    def copy(self, op: Op, names: dict[str, str]) -> Op:
        """`names` has the replacements of values, and gains those of the copy."""
        operands = [renamed(each, names) for each in op.operands]
        twin = Op(op.name, operands, op.text, self.new_name(), op.count)
        names[op.result], self.origins[twin.result] = twin.result, twin
        for region in op.regions:
            twin.regions.append([])
            for block in region:
                twin.regions[-1].append(new := Block(twin, block.label))
                for name, rest in block.arguments.items():
                    names[name] = self.add_argument(new, self.new_name(), rest)
                for each in block.ops:
                    new.insert(len(new.ops), self.copy(each, names))
        return twin


class Builder:
    """Adds operations before one that exists, at its position in the source."""

    def __init__(self, module: Module, before: Op) -> None:
        self.module, self.before, self.position = module, before, before.parts()[3]

    def add(self, op: Op) -> Op:
        self.before.block.insert(self.before.block.ops.index(self.before), op)
        return op

    def make(self, name: str, operands: Sequence[str], gives: Sequence[str], own: str = "") -> Op:
        takes = ", ".join(map(self.module.type_of, operands))
        text = f" <{{{own}}}> " * bool(own) + f" : ({takes}) -> ({', '.join(gives)})"
        op = Op(name, list(operands), f"{text} {self.position}", self.module.new_name(), len(gives))
        self.module.origins[op.result] = op
        return op

    def op(self, name: str, operands: Sequence[str] = (), gives: str = "", own: str = "") -> str:
        return self.add(self.make(name, operands, split(gives), own)).result

    def grouped(self, name: str, groups: list[list[str]], gives: str = "", own: str = "") -> str:
        sizes = f"operandSegmentSizes = array<i32: {', '.join(str(len(each)) for each in groups)}>"
        operands = [value for group in groups for value in group]
        return self.op(name, operands, gives, f"{own}, {sizes}" if own else sizes)

    def nested(self, op: Op, *argument_types: str) -> Builder:
        """Gives a new `fir.if` or loop one more region, and returns a builder for that."""
        if not op.regions:
            op.text = op.text.replace(" : (", f" {REGIONS} : (", 1)
        op.regions.append([block := Block(op)])
        for type_ in argument_types:
            self.module.add_argument(block, self.module.new_name(), type_)
        block.insert(0, self.make("fir.result", [], []))
        return Builder(self.module, block.ops[0])

    def branch(self, condition: str) -> tuple[Builder, Builder]:
        op = self.add(self.make("fir.if", [condition], []))
        return self.nested(op), self.nested(op)

    def loop(self, last: str) -> tuple[Builder, str]:
        """A loop from 1, and its index."""
        one = self.constant(1)
        loop = self.module.origin(self.grouped("fir.do_loop", [[one], [last], [one], [], []]))
        assert isinstance(loop, Op)
        return self.nested(loop, "index"), next(iter(loop.body.arguments))

    def constant(self, value: int, type_: str = "index") -> str:
        return self.op("arith.constant", [], type_, f"value = {value} : {type_}")

    def convert(self, value: str, type_: str) -> str:
        is_same = self.module.type_of(value) == type_
        return value if is_same else self.op("fir.convert", [value], type_)

    def arith(self, name: str, *operands: str) -> str:
        return self.op(f"arith.{name}", operands, self.module.type_of(operands[-1]))

    def compare(self, predicate: str, left: str, right: str) -> str:
        number = ["eq", "ne", "slt", "sle", "sgt", "sge"].index(predicate)
        return self.op("arith.cmpi", [left, right], "i1", f"predicate = {number} : i64")

    def load(self, address: str) -> str:
        return self.op("fir.load", [address], inner(self.module.type_of(address)))

    def local(self, type_: str) -> str:
        return self.grouped("fir.alloca", [[], []], f"!fir.ref<{type_}>", f"in_type = {type_}")

    def call(self, name: str, arguments: Sequence[str], gives: str = "") -> str:
        """Calls a procedure of devicertl/fortran/helpers.c. compiler/flang fills in the site."""
        site = self.op("fir.zero_bits", [], "!fir.ref<none>")
        return self.call_symbol(f"__ompw_fortran_{name}", [*arguments, site], gives)

    def call_symbol(self, name: str, arguments: Sequence[str], gives: str) -> str:
        if name not in self.module.symbols:
            takes = ", ".join(map(self.module.type_of, arguments))
            own = f'function_type = ({takes}) -> ({gives}), sym_name = "{name}"'
            function = self.make("func.func", [], [], f'{own}, sym_visibility = "private"')
            function.text = function.text.replace("}>  :", f"}}> {REGIONS} :")
            function.regions, self.module.symbols[name] = [[]], function
            self.module.top.body.insert(0, function)
        return self.op("fir.call", arguments, gives, f"callee = @{name}")

    def inline(self, block: Block, arguments: Sequence[str]) -> list[str]:
        """Copies a block here, and returns what its last operation yields."""
        names = dict(zip(block.arguments, arguments))
        copies = [self.module.copy(op, names) for op in block.ops]
        for op in copies[:-1]:
            self.add(op)
        return copies[-1].operands
