"""How to write a kernel-only function directly in LLVM instructions."""

import inspect
import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

BIT, INT32, INT64 = ir.IntType(1), ir.IntType(32), ir.IntType(64)


class Emitter:
    """An LLVM builder, with a few instructions more."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context = context
        self.builder = builder

    def __getattr__(self, instruction: str) -> Any:
        return getattr(self.builder, instruction)

    def call_llvm(self, name: str, result: Any, *values: Any) -> Any:
        signature = ir.FunctionType(result, [value.type for value in values])
        function = cgutils.get_or_insert_function(self.builder.module, signature, f"llvm.{name}")
        return self.builder.call(function, values)

    def pointer(self, array: Any, index: Any, count: int) -> Any:
        """The address of `count` items of a flat array. NUMBA_BOUNDSCHECK=1 checks both ends."""
        if self.context.enable_boundscheck:
            for item in (index, self.builder.add(index, INT64(count - 1))):
                cgutils.do_boundscheck(self.context, self.builder, item, array.nitems)
        address = self.builder.gep(array.data, [index])
        return self.builder.bitcast(
            address, ir.VectorType(address.type.pointee, count).as_pointer()
        )

    def repeated(self, value: Any, times: int) -> Any:
        """A vector that holds the value so many times."""
        first = self.insert_element(ir.VectorType(value.type, times)(None), value, INT32(0))
        return self.picked([0] * times, first)

    def picked(self, places: Iterable[int], vector: Any, following: Any = None) -> Any:
        """A vector of the items at these places in a vector, or in two that follow each other."""
        order = ir.VectorType(INT32, len(places := list(places)))(places)
        return self.shuffle_vector(vector, following or vector, order)

    def cpu_has(self, feature: str) -> bool:
        """Whether the CPU that Numba compiles for has a feature, such as "bmi2"."""
        _, _, features = self.context.codegen().magic_tuple()
        return f"+{feature}" in features.split(",")


def instruction(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(emitter, *values)` into a kernel-only function with these Numba types."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value)
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(parameters, values, strict=True)
            ]
            return emit(Emitter(context, builder), *arguments)

        def typer(*_: Any, **__: Any) -> Any:
            return result(*parameters), generate

        typer.__name__ = emit.__name__
        typer.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
        return intrinsic(typer)

    return decorate


_OPERATORS = {
    "and_": (operator.and_, operator.iand),
    "or_": (operator.or_, operator.ior),
    "xor": (operator.xor, operator.ixor),
    "add": (operator.add, operator.iadd),
    "mul": (operator.mul,),
    "shl": (operator.lshift,),
    "lshr": (operator.rshift,),
}


def vector_type(kind: Any, vector: Any, *instructions: str) -> Any:
    """The Numba type for an LLVM vector, with the operators that stand for these instructions.

    `kind` is a class of its own, by whose name cached kernels find it again.
    """
    this = kind(kind.__name__)

    @register_model(kind)
    class Model(models.PrimitiveModel):  # type: ignore[misc]
        def __init__(self, manager: Any, numba_type: Any) -> None:
            super().__init__(manager, numba_type, vector)

    def result_type(left: Any, right: Any) -> Any:
        return this if left == right == this else None

    def generate(name: str, context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, name)(*values)

    for name in instructions:
        for python_operator in _OPERATORS[name]:
            type_callable(python_operator)(lambda context: result_type)
            lower_builtin(python_operator, kind, kind)(partial(generate, name))
    return this
