"""Types, operators, and operands whose combination is exact in any order."""

from __future__ import annotations

from model import (
    C32,
    C64,
    F16,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    RECORDS,
    U8,
    U16,
    U32,
    U64,
    Expression,
    Kind,
    Type,
    apply,
)
from scope import Dice, Scope

# What a variable holds before an operator updates it. `merge` is the records' own reduction.
INITIAL = {
    "+": 7,
    "-": 7,
    "*": 3,
    "min": 90,
    "max": 10,
    "&&": 1,
    "||": 0,
    "&": -2,
    "|": 1,
    "^": 5,
    "merge": 11,
}
WIDE_FACTOR = 100_000_007  # brings the upper word into play; sums stay below 2^53


def available(dice: Dice, type: Type) -> Type:
    """The type, or the nearest one that the kernel may have."""
    if type.kind == Kind.UNSIGNED and "unsigned" in dice.without:
        return {8: I8, 16: I16, 32: I32, 64: I64}[type.bits]
    return F32 if type == F16 and "half" in dice.without else type


def choose_type(dice: Dice) -> Type:
    if dice.chance(0.12, "records"):
        return dice.choice(RECORDS)
    if dice.chance(0.1, "complex"):
        return dice.choice((C32, C64))
    if dice.chance(0.25, "narrow"):
        return available(dice, dice.choice((I8, U8, I16, U16, F16)))
    return available(dice, dice.choice((I32, I32, U32, I64, U64, F32, F64, F64)))


def operators(dice: Dice, type: Type) -> list[str]:
    """Those that a reduction accepts for the type, the commoner ones several times."""
    if type.kind == Kind.RECORD:
        return ["merge"]
    # A product of two u16 overflows the int that C computes it in.
    arithmetic = ["+", "+", "+", "-"] + (["*"] if type != U16 else [])
    if type.kind == Kind.COMPLEX:
        return arithmetic
    ordered = [*arithmetic, "min", "max", "min", "max"]
    ordered += [] if "logical-operators" in dice.without else ["&&", "||"]
    return ordered if type.kind == Kind.REAL else [*ordered, "&", "|", "^"]


def make(type: Type, number: Expression, imaginary: Expression = 0) -> Expression:
    if type.kind == Kind.COMPLEX:
        return apply("complex", number, imaginary, type=type)
    return apply("record" if type.kind == Kind.RECORD else "convert", number, type=type)


def initial(type: Type, operator: str) -> Expression:
    return make(type, INITIAL[operator])


def small(type: Type, number: Expression) -> Expression:
    """At most 100 in magnitude."""
    if type.kind == Kind.UNSIGNED:
        return apply("%", number, 101)
    return apply("-", apply("%", number, 201), 100)


def any_value(scope: Scope, type: Type) -> Expression:
    """A value that a float can sum 2^17 times without rounding."""
    number = scope.number()
    if type.kind == Kind.RECORD:
        return make(type, number)
    if type.kind == Kind.COMPLEX:
        return make(type, small(type, number), small(type, scope.number()))
    value = make(type, small(type, number))
    return apply("*", value, WIDE_FACTOR, type=type) if type.bits == 64 else value


def operand(scope: Scope, owner: Scope, type: Type, operator: str) -> Expression:
    """What each run of `scope` contributes to a variable of `owner`."""

    def rarely(times: int, value: Expression, otherwise: Expression) -> Expression:
        """Few runs count, so that the result neither overflows nor hides the loss of one."""
        stride = max(1, -(-scope.trips(owner) // times))
        place = apply("%", scope.position(owner), stride)
        return apply("select", apply("==", place, scope.dice.randrange(stride)), value, otherwise)

    match operator:
        case "+" | "-" if type == F16:
            return make(type, rarely(16, small(type, scope.number()), 0))
        case "*" if type.kind == Kind.COMPLEX:
            return make(type, 1, rarely(6, 1, 0))
        case "*":
            sign = apply("-", apply("*", apply("%", scope.number(), 2), 2), 1)
            return make(type, rarely(5, 2, sign))
        case "min" | "max":
            return apply(
                "convert", rarely(6, any_value(scope, type), initial(type, operator)), type=type
            )
        case "&" | "|":
            bit = apply("bit", apply("%", scope.number(), type.bits - 1), type=type)
            bits = rarely(4, bit, 0)
            return make(type, bits if operator == "|" else apply("~", bits, type=type))
        case "&&" | "||":
            usual = INITIAL[operator]
            return make(type, rarely(1, apply("%", scope.number(), 2), usual))
        case _:
            return any_value(scope, type)
