"""Writes kernels as one Fortran program. Arrays count from 0, as in the model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from model import (
    Assign,
    Call,
    Clause,
    Declare,
    Directive,
    EachTeam,
    Element,
    Evaluate,
    Expression,
    If,
    Kernel,
    Kind,
    Loop,
    Operation,
    Report,
    Statement,
    Storage,
    Type,
    Update,
    Variable,
    outer_variables,
    walk,
)

# What Fortran lacks, or flang 22 refuses in a target region.
WITHOUT = frozenset(
    [
        "automatic",
        "complex-products",
        "conditional",
        "copyprivate",
        "doacross",
        "globals",
        "half",
        "intrinsics",
        "linear",
        "logical-operators",
        "ordered",
        "records",
        "scan",
        "tasks",
        "triangles",
        "unsigned",
    ]
)
INTRINSIC_OPERATORS = {"&": "iand", "|": "ior", "^": "ieor", "min": "min", "max": "max"}
PLAIN = {
    **{operator: f"({{0}} {operator} {{1}})" for operator in ("+", "-", "*", "/")},
    **{operator: f"merge(1, 0, {{0}} {operator} {{1}})" for operator in ("==", "<")},
    "%": "mod(int({0}), int({1}))",
    "~": "not({0})",
    "min": "min({0}, {1})",
    "select": "merge({convert}({1}, {kind}), {convert}({2}, {kind}), {0} /= 0)",
    "bit": "shiftl(1_{kind}, {0})",
    "mix": "mix(int({0}), int({1}))",
    "digest": "int(mod(int({0}, 8), 1000003_8))",
    "digest complex": "int(mod(int(real({0}) + 3*aimag({0}), 8), 1000003_8))",
    "convert": "{convert}({0}, {kind})",
    "complex": "cmplx({0}, {1}, {kind})",
    "widest_team": "1024",
}
# What these are with directives, and in serial code.
QUERIES = {
    "thread_num": ("omp_get_thread_num()", "0"),
    "num_threads": ("omp_get_num_threads()", "1"),
    "known_threads": ("omp_get_num_threads()", "{0}"),
    "team_num": ("omp_get_team_num()", "0"),
    "num_teams": ("omp_get_num_teams()", "1"),
    "own_team": ("omp_get_team_num()", "serial_team"),
}
LOOP_WORDS = {"distribute", "for", "simd", "loop"}
NEVER_PRIVATE = ("target data", "section", "masked", "critical")
SECTIONED = ("map", "to", "from")


def spell(type: Type) -> str:
    name = {Kind.REAL: "real", Kind.COMPLEX: "complex"}.get(type.kind, "integer")
    return f"{name}({type.bits // 8})"


def type_of(place: Variable | Element) -> Type:
    return (place.array if isinstance(place, Element) else place).type


def declared_in(body: list[Statement], through_all: bool = False) -> Iterator[Variable]:
    """The variables of these statements, short of calls and of constructs that take `private`."""
    for node in body:
        if isinstance(node, Declare):
            yield node.variable
        elif isinstance(node, If | Loop | EachTeam):
            yield from declared_in(node.body, through_all)
        elif isinstance(node, Directive) and (through_all or node.name in NEVER_PRIVATE):
            yield from declared_in(node.body or [], through_all)


def associated_loops(directive: Directive) -> list[Loop]:
    depth = next((each.items[0] for each in directive.clauses if each.name == "collapse"), 1)
    loops: list[Loop] = []
    body = directive.body or []
    while len(loops) != depth and isinstance(loop := body[0], Loop):
        loops.append(loop)
        body = loop.body
    return loops


@dataclass
class Writer:
    seed: int
    is_serial: bool

    def name(self, call: Call) -> str:
        return f"{'serial_' * self.is_serial}{call.name}_{self.seed}"

    def expression(self, node: Expression) -> str:
        match node:
            case int():
                text = f"{node}_8" if abs(node) >= 2**31 else str(node)
                return f"({text})" if node < 0 else text
            case Variable():
                return node.name
            case Element(array, index):
                return f"{array.name}({self.expression(index)})"
            case Operation(name, operands, type):
                form = PLAIN.get(name) or QUERIES[name][self.is_serial]
                convert = {Kind.REAL: "real"}.get(type.kind, "int")
                # A choice is between small whole numbers, or products of them, of any type.
                kind = 8 if name == "select" else type.bits // 8
                return form.format(*map(self.expression, operands), convert=convert, kind=kind)

    def item(self, clause: Clause, item: Expression | str) -> str:
        if isinstance(item, str):
            return item
        if isinstance(item, Variable) and clause.name in SECTIONED and item.extent is not None:
            return f"{item.name}({item.first}:{item.first - 1} + {self.expression(item.extent)})"
        return self.expression(item) + " /= 0" * (clause.name in ("if", "final"))

    def clause(self, clause: Clause) -> str:
        items = ", ".join(self.item(clause, item) for item in clause.items)
        word = {**INTRINSIC_OPERATORS, "-": "+"}.get(clause.modifier, clause.modifier)
        return f"{clause.name}({f'{word}: ' * bool(word)}{items})" if items else clause.name

    def declaration(self, variable: Variable) -> str:
        if variable.storage == Storage.HEAP:
            return f"{spell(variable.type)}, allocatable :: {variable.name}(:)"
        shape = f"(0:{variable.length - 1})" * bool(variable.length)
        return f"{spell(variable.type)} :: {variable.name}{shape}"

    def block(self, body: list[Statement]) -> Iterator[str]:
        return (f"  {line}" for node in body for line in self.statement(node))

    def update(self, node: Update) -> Iterator[str]:
        place, value = self.expression(node.place), self.expression(node.value)
        if node.old:
            yield f"{node.old.name} = {place}"
        if function := INTRINSIC_OPERATORS.get(node.operator):
            yield f"{place} = {function}({place}, {value})"
        else:
            yield f"{place} = {place} {node.operator} {value}"

    def loops(self, nest: list[Loop]) -> Iterator[str]:
        loop, kind = nest[0], nest[0].index.type.bits // 8
        is_downward = isinstance(loop.step, int) and loop.step < 0
        shift = "" if loop.comparison in ("<=", ">=") else " + 1" if is_downward else " - 1"
        limits = [
            self.expression(loop.start),
            self.expression(loop.bound) + shift,
            self.expression(loop.step),
        ]
        yield f"do {loop.index.name} = {', '.join(f'int({each}, {kind})' for each in limits)}"
        yield from self.loops(nest[1:]) if nest[1:] else self.block(loop.body)
        yield "end do"

    def directive(self, node: Directive) -> Iterator[str]:
        name = node.name.replace("for", "do")
        is_loop = bool(LOOP_WORDS & set(node.name.split()))
        # Fortran has these two at the end of the construct, and a critical section's name at both.
        at_end = [each for each in node.clauses if each.name in ("nowait", "")]
        at_start = [each for each in node.clauses if each.name != "nowait"]
        # A procedure declares all of its variables, as flang crashes on many a BLOCK in a construct.
        if node.name not in NEVER_PRIVATE and (own := tuple(declared_in(node.body or []))):
            at_start.append(Clause("private", own))
        if name == "atomic" and node.has("compare"):
            at_start = [each for each in at_start if each.name != "compare"]
        prefix = "!" * self.is_serial + "!$omp"
        yield " ".join([prefix, name, *map(self.clause, at_start)])
        if node.body is None:
            return
        if is_loop:
            yield from self.loops(associated_loops(node))
        else:
            yield from self.block(node.body)
        has_end = not is_loop and name != "section" and (name != "atomic" or node.has("capture"))
        if has_end or at_end:
            yield " ".join([prefix, "end", name, *map(self.clause, at_end)])

    def statement(self, node: Statement) -> Iterator[str]:
        match node:
            case Declare(variable, value):
                if variable.storage == Storage.HEAP:
                    yield f"allocate ({variable.name}(0:{variable.length - 1}))"
                if value is not None:
                    yield f"{variable.name} = {self.expression(value)}"
            case Assign(place, value):
                yield f"{self.expression(place)} = {self.expression(value)}"
            case Update():
                yield from self.update(node)
            case Evaluate():
                yield "call opaque()"
            case Report(variable):
                parts = (
                    ["real({0})", "aimag({0})"] if variable.type.kind == Kind.COMPLEX else ["{0}"]
                )
                for part in parts:
                    yield f'call report("{variable.name}", [int({part.format(variable.name)}, 8)])'
            case If(condition, body):
                yield f"if ({self.expression(condition)} /= 0) then"
                yield from self.block(body)
                yield "end if"
            case Loop():
                yield from self.loops([node])
            case EachTeam(teams, body):
                yield from [f"do serial_team = 0, {teams - 1}"] * self.is_serial
                yield from self.block(body)
                yield from ["end do"] * self.is_serial
            case Call():
                yield f"call {self.name(node)}({', '.join(each.name for each in outer_variables(node.body))})"
            case Directive():
                yield from self.directive(node)

    def procedure(self, name: str, body: list[Statement], is_called: bool) -> Iterator[str]:
        variables = outer_variables(body) if is_called else []
        yield f"subroutine {name}({', '.join(each.name for each in variables)})"
        yield from ["  !$omp declare target"] * (is_called and not self.is_serial)
        for each in variables:
            yield f"  {spell(each.type)} :: {each.name}" + f"(0:{each.length - 1})" * bool(
                each.length
            )
        indices = [node.index for node in walk(body) if isinstance(node, Loop)]
        yield from (f"  {self.declaration(each)}" for each in (*indices, *declared_in(body, True)))
        yield from self.block(body)
        yield "end subroutine"


def kernel_text(kernel: Kernel) -> Iterator[str]:
    yield f"! Seed {kernel.seed}"
    # flang reduces the whole array whatever section a clause names, so all of it must be mapped.
    for node in walk(kernel):
        for item in node.items if isinstance(node, Clause) and node.name == "reduction" else ():
            if isinstance(item, Variable):
                item.extent = None
    for name, is_serial in (("offloaded", False), ("serial", True)):
        writer = Writer(kernel.seed, is_serial)
        for node in walk(kernel):
            if isinstance(node, Call):
                yield from writer.procedure(writer.name(node), node.body, is_called=True)
        yield from writer.procedure(f"{name}_{kernel.seed}", kernel.body, is_called=False)
    yield ""


def program_text(kernels: Sequence[Kernel]) -> str:
    lines = [
        'include "harness.f90"',
        "module kernels",
        "use harness",
        "implicit none",
        "contains",
        "",
    ]
    lines += (line for kernel in kernels for line in kernel_text(kernel))
    lines += ["end module", "", "program main", "  use kernels"]
    lines += (
        f"  call compare({each.seed}, serial_{each.seed}, offloaded_{each.seed})"
        for each in kernels
    )
    return "\n".join([*lines, "  call finish()", "end program", ""])
