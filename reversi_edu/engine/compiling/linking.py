"""Calling compiled code where it lies. Numba would copy it into each caller, and optimise each copy again."""

from typing import Any

from llvmlite import binding
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def called_by_name(dispatcher: Any) -> Any:
    """Stands for a function that has been compiled for one signature. A cached caller holds just its name."""
    (code,) = dispatcher.overloads.values()
    name, result_type, argument_types = (
        dispatcher.py_func.__qualname__,
        code.signature.return_type,
        code.signature.args,
    )
    binding.add_symbol(name, code.library.get_pointer_to_function(code.fndesc.llvm_func_name))

    def generate(context: Any, builder: Any, _signature: Any, packed: Any) -> Any:
        kind = context.call_conv.get_function_type(result_type, argument_types)
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        arguments = cgutils.unpack_tuple(builder, packed[0])
        _status, result = context.call_conv.call_function(
            builder, function, result_type, argument_types, arguments
        )
        return result

    def typed(_typing_context: Any, *_kinds: Any) -> Any:
        return result_type(types.StarArgTuple.from_types(argument_types)), generate

    return intrinsic(typed)
