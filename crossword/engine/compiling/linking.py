"""Calling a large kernel by its name, as one C file calls another.

Numba copies a kernel into each of its callers, and optimises it again there. The search has a
dozen callers, so that was half of the wait. Here it is compiled once, and they get its address.
"""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import binding
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import lower_builtin
from numba.types import Any as AnyType
from numba.types import Function, VarArg

Link = tuple[str, tuple[Any, ...]]  # a kernel's name, and the types of its arguments

_kernels: dict[str, Any] = {}
_linked: dict[str, Link] = {}  # by symbol


def call_by_name(function: Callable[..., Any], compiled: Any, widened: Callable[..., Any]) -> None:
    """Make compiled code that calls the `function` jump to the one `compiled` copy of it."""
    name = f"{function.__module__}.{function.__qualname__}"
    _kernels[name] = compiled

    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            return _link(name, widened(args))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention, types = context.call_conv, (signature.return_type, signature.args)
        kind, symbol = convention.get_function_type(*types), _symbol(name, signature.args)
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        status, result = convention.call_function(builder, callee, *types, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    templates.infer_global(function, Function(Typing))
    lower_builtin(function, VarArg(AnyType))(emit)


def links_in(code: bytes) -> list[Link]:
    """The kernels that some machine code calls by name."""
    return [link for symbol, link in _linked.items() if symbol.encode() in code]


def link_all(links: Iterable[Link]) -> None:
    """Load or compile these, so that code from the cache can call them."""
    for link in links:
        _link(*link)


def _link(name: str, args: tuple[Any, ...]) -> Any:
    """Give a kernel's machine code its symbol, and return its signature."""
    _kernels[name].compile(args)
    result, symbol = _kernels[name].overloads[args], _symbol(name, args)
    address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    binding.add_symbol(symbol, address)
    _linked[symbol] = name, args
    return result.signature


def _symbol(name: str, args: tuple[Any, ...]) -> str:
    return f"crossword_{hashlib.sha256(f'{name}{args}'.encode()).hexdigest()[:16]}"
