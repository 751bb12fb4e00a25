"""What the innermost blocks do. An effect makes a variable in an outer block, its owner, adds the
clauses that this needs to the directives in between, and returns whether it could."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from model import (
    F64,
    I32,
    I64,
    U32,
    U64,
    Assign,
    Clause,
    Directive,
    Evaluate,
    If,
    Kind,
    Loop,
    Statement,
    Update,
    Variable,
    apply,
)
from scope import Scope, element, element_at
from values import any_value, available, choose_type, initial, make, operand, operators
from variables import LONGEST_LOCAL, new_result, runs_whole, store

Path = list[Scope]


def choose_owner(scope: Scope, accepts: Callable[[Path], bool]) -> Scope | None:
    owners = [owner for owner in scope.owners() if accepts(scope.path(owner))]
    return scope.dice.choice(owners) if owners else None


def in_order(path: Path) -> bool:
    """Whether one team runs these blocks, one iteration after the other."""
    return all(each.only_shares() or each.kind in ("serial", "if", "call") for each in path)


def directly_inside(path: Path) -> bool:
    """Whether the directive of the last block can name a variable from outside the first."""
    return all(each.only_shares() for each in path[:-1])


def is_plain_loop(scope: Scope) -> bool:
    return scope.has("for", "simd") and not scope.has("distribute", "taskloop")


def stores(scope: Scope) -> bool:
    owner = scope.dice.choice(scope.owners())
    if scope.trips(owner) > (8 if owner.within("parallel", "simd") else LONGEST_LOCAL):
        owner = scope.host
    type = choose_type(scope.dice)
    scope.body.append(store(scope, owner, type, any_value(scope, type)))
    return True


def add_reduction(path: Path, variable: Variable, operator: str) -> None:
    is_private = False  # to each thread of the innermost team
    for index, scope in enumerate(path):
        clause = "reduction"
        if scope.kind.endswith("parallel"):
            inner = (each for each in path[index + 1 :] if not in_order([each]))
            sharing = next(inner)
            # These two need the clause themselves, and `for` and `sections` may take it.
            is_private = sharing.kind not in ("loop", "for simd") and (
                sharing.kind not in ("for", "sections") or scope.dice.chance(0.5)
            )
            if not is_private:
                continue
        elif scope.kind in ("for", "sections") and is_private:
            continue
        elif scope.kind in ("task", "taskgroup"):
            clause = "in_reduction" if scope.kind == "task" else "task_reduction"
        elif not scope.has("teams", "parallel", "for", "sections", "simd", "loop", "taskloop"):
            continue
        scope.add(clause, variable, modifier=operator)


def reduces(scope: Scope) -> bool:
    def accepts(path: Path) -> bool:
        """clang takes no reduction on a `loop` that binds to teams."""
        return not any(a.has("teams") and b.kind == "loop" for a, b in pairwise(path))

    dice, owner = scope.dice, choose_owner(scope, accepts)
    if not owner:
        return False
    type = choose_type(dice)
    operator = dice.choice(operators(dice, type))
    length = dice.choice((1, 2, 3, 5, 17)) if dice.chance(0.25, "array-reductions") else 0
    if type.kind == Kind.COMPLEX and operator == "*" and "complex-products" in dice.without:
        length = 0
    value = operand(scope, owner, type, operator)
    # A function would name the global itself, and not its caller's private copy.
    variable = new_result(
        scope, owner, type, initial(type, operator), length, not scope.within("call")
    )
    add_reduction(scope.path(owner), variable, operator)
    scope.body.append(Update(element(variable, scope.number()), operator, value))
    scope.write(variable, owner)
    return True


def updates_atomically(scope: Scope) -> bool:
    dice, type = scope.dice, choose_type(scope.dice)
    if type.kind == Kind.RECORD or scope.within("loop") or scope.trips(scope.host) > 5000:
        return False
    owner = dice.choice(scope.owners())
    operator = dice.choice([each for each in operators(dice, type) if each not in ("&&", "||")])
    value = scope.declare("v", type, operand(scope, owner, type, operator))
    variable = new_result(scope, owner, type, initial(type, operator), dice.choice((0, 0, 3, 8)))
    place = element(variable, scope.number())
    if operator == "+" and type in (I32, U32, U64) and dice.chance(0.7, "intrinsics"):
        scope.body.append(Evaluate(apply("atomic_add", place, value, type=type)))
    else:
        clauses = [Clause("compare" if operator in ("min", "max") else "update")]
        clauses += [Clause(order) for order in dice.choice(((), (), ("seq_cst",), ("relaxed",)))]
        scope.body.append(Directive("atomic", clauses, [Update(place, operator, value)]))
    scope.write(variable, owner)
    return True


def draws_tickets(scope: Scope) -> bool:
    """The order of the tickets is open, but not their sum."""
    if scope.within("loop") or scope.trips(scope.host) > 5000:
        return False
    dice = scope.dice
    owner, type = dice.choice(scope.owners()), available(dice, dice.choice((I32, U32, I64, U64)))
    counter, total = (new_result(scope, owner, type, make(type, 0)) for _ in range(2))
    ticket = scope.declare("v", type, None)
    scope.body += [
        Directive("atomic", [Clause("capture")], [Update(counter, "+", 1, ticket)]),
        Directive("atomic", [], [Update(total, "+", ticket)]),
    ]
    scope.write(counter, owner)
    scope.write(total, owner)
    return True


def updates_in_critical(scope: Scope) -> bool:
    dice = scope.dice
    owner = choose_owner(scope, lambda path: not any(each.has("teams") for each in path))
    if not owner or scope.within("simd", "loop") or scope.trips(scope.host) > 300:
        return False
    type = choose_type(dice)
    operator = dice.choice(operators(dice, type))
    value = operand(scope, owner, type, operator)
    variable = new_result(scope, owner, type, initial(type, operator))
    name = [Clause("", (dice.name("lock"),))] if dice.chance(0.5) else []
    scope.body.append(Directive("critical", name, [Update(variable, operator, value)]))
    scope.write(variable, owner)
    return True


def keeps_last(scope: Scope) -> bool:
    def is_loop(each: Scope) -> bool:
        return each.has("distribute", "for", "simd", "taskloop")

    def accepts(path: Path) -> bool:
        return any(map(is_loop, path)) and all(
            is_loop(each) or each.kind == "serial" or (each.replicated and each.kind != "call")
            or each.only_shares() or each.kind in ("single", "masked")
            for each in path
        )  # fmt: skip

    owner = choose_owner(scope, accepts)
    if not owner or not runs_whole(scope, owner):
        return False
    type = choose_type(scope.dice)
    value = any_value(scope, type)
    variable = new_result(scope, owner, type, make(type, 1))
    for each in filter(is_loop, scope.path(owner)):
        each.add("lastprivate", variable)
    scope.body.append(Assign(variable, value))
    scope.write(variable, owner)
    return True


def keeps_last_assigned(scope: Scope) -> bool:
    owner = choose_owner(scope, directly_inside)
    if not owner or not is_plain_loop(scope) or not runs_whole(scope, owner):
        return False
    type = scope.dice.choice((I32, I64, F64))
    # The first iteration assigns, since the value is unspecified if none does.
    assigns = apply("==", apply("%", scope.iteration, scope.dice.choice((2, 7, 100))), 0)
    value = any_value(scope, type)
    variable = new_result(scope, owner, type, make(type, 1))
    scope.add("lastprivate", variable, modifier="conditional")
    scope.body.append(If(assigns, [Assign(variable, value)]))
    scope.write(variable, owner)
    return True


def uses_private(scope: Scope) -> bool:
    """A scratch variable from outside the construct."""
    if not scope.has("teams", "distribute", "parallel", "for", "simd", "loop", "single", "task"):
        return False
    type = choose_type(scope.dice)
    owner = choose_owner(scope, lambda path: all(each.kind != "call" for each in path))
    if not owner or not isinstance(scope.node, Directive):
        return False
    variable = owner.declare("p", type, make(type, 1))
    scope.add("private", variable)
    scope.body.append(Assign(variable, any_value(scope, type)))
    scope.readable.append(variable)
    scope.body.append(store(scope, scope.host, type, variable))
    return True


def is_single_loop(scope: Scope) -> bool:
    return is_plain_loop(scope) and not scope.directive.has("collapse")


def steps_linearly(scope: Scope) -> bool:
    owner = choose_owner(scope, directly_inside)
    if not owner or not is_single_loop(scope) or scope.directive.has("ordered"):
        return False
    type, step = scope.dice.choice((I32, I64, U32)), scope.dice.choice((1, 2, 5))
    variable = new_result(scope, owner, type, make(type, 9))
    scope.add("linear", variable, step)
    scope.body += [store(scope, scope.host, type, variable), Update(variable, "+", step)]
    scope.write(variable, owner)
    return True


def can_order(scope: Scope) -> bool:
    return (
        scope.has("for")
        and not scope.has("distribute", "simd")
        and not (scope.directive.has("ordered") or scope.directive.has("linear"))
        and scope.trips(scope.host) <= 300
    )


def hashes_in_order(scope: Scope) -> bool:
    owner = choose_owner(scope, lambda path: in_order(path[:-1]))
    if not owner or not can_order(scope):
        return False
    number = scope.number()
    variable = new_result(scope, owner, I32, 1)
    scope.add("ordered")
    scope.body.append(Directive("ordered", [], [Assign(variable, apply("mix", variable, number))]))
    scope.write(variable, owner)
    return True


def follows_predecessor(scope: Scope) -> bool:
    """A doacross loop."""
    owner = choose_owner(scope, directly_inside)
    if not (owner and can_order(scope) and is_single_loop(scope)) or owner.within("parallel"):
        return False
    loop = (scope.directive.body or [])[0]
    assert isinstance(loop, Loop) and isinstance(loop.step, int)
    number = scope.number()
    chain = new_result(scope, owner, I32, 1, scope.count + 1)
    before = apply("before" if loop.step > 0 else "after", loop.index, abs(loop.step))
    value = apply("mix", element_at(chain, scope.iteration), number)
    scope.add("ordered", 1)
    scope.body += [
        Directive("ordered", [Clause("depend", (before,), "sink")]),
        Assign(element_at(chain, apply("+", scope.iteration, 1)), value),
        Directive("ordered", [Clause("depend", ("source",))]),
    ]
    scope.write(chain, owner)
    return True


def scans(scope: Scope) -> bool:
    """The whole body of a loop that has no other clauses."""
    dice, owner = scope.dice, choose_owner(scope, directly_inside)
    if not owner or not is_single_loop(scope) or scope.has("target"):
        return False
    type = choose_type(dice)
    operator = dice.choice(operators(dice, type))
    value = operand(scope, owner, type, operator)
    variable = new_result(scope, owner, type, initial(type, operator))
    scope.add("reduction", variable, modifier=f"inscan, {operator}")
    kind = dice.choice(("inclusive", "exclusive"))
    phases: list[Statement] = [
        Update(variable, operator, value),
        Directive("scan", [Clause(kind, (variable,))]),
        store(scope, scope.host, type, variable),
    ]
    scope.body += phases if kind == "inclusive" else phases[::-1]
    scope.write(variable, owner)
    return True


# Each with its feature's name and its weight. The choosy ones have more.
EFFECTS = {
    ("stores", stores): 3,
    ("reductions", reduces): 6,
    ("atomics", updates_atomically): 2,
    ("atomics", draws_tickets): 0.5,
    ("critical", updates_in_critical): 1.5,
    ("lastprivate", keeps_last): 2.5,
    ("conditional", keeps_last_assigned): 0.7,
    ("private", uses_private): 1,
    ("linear", steps_linearly): 1.5,
    ("ordered", hashes_in_order): 2,
    ("doacross", follows_predecessor): 1,
}


def add_effect(scope: Scope) -> None:
    scope.dice.effects -= 1
    while True:
        feature, effect = scope.dice.pick(EFFECTS)
        if feature not in scope.dice.without and effect(scope):
            return
