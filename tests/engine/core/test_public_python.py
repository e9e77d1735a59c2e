"""What a Python program could import and call in a release, it still can."""

import inspect
import pkgutil
from importlib import import_module

import home_rhythms_engine.model
from tests.promises import assert_names_kept

ENGINE = "home_rhythms_engine"
MODEL = [row.name for row in pkgutil.iter_modules(home_rhythms_engine.model.__path__)]
# A module stands for all the public names that it defines or exports.
PUBLIC = [
    *(f"{ENGINE}.{name}" for name in ("replay", "intake", *(f"model.{name}" for name in MODEL))),
    f"{ENGINE}.cli:main",
    f"{ENGINE}.readers:read_recording",
    f"{ENGINE}.pipeline:Engine",
    f"{ENGINE}.store:Store",
    "demo.household:simulate",
    "demo.instance:Instance",
]


def described(path, thing):
    """The name, each parameter with its place if it has one, and a class's public members."""
    yield path
    is_plain_class = inspect.isclass(thing) and type(thing) is type
    if inspect.isfunction(thing) or (is_plain_class and inspect.isfunction(thing.__init__)):
        for place, row in enumerate(inspect.signature(thing).parameters.values()):
            yield f"{path}({row.name if row.kind is row.KEYWORD_ONLY else f'{place} {row.name}'})"
    if inspect.isclass(thing):
        for name in {*vars(thing), *getattr(thing, "__members__", ())}:
            if not name.startswith("_"):
                member = inspect.getattr_static(thing, name, None)
                yield from described(f"{path}.{name}", getattr(member, "__func__", member))


def public_names(target):
    module_name, _, only = target.partition(":")
    module = import_module(module_name)
    source = inspect.getsource(module)
    for name, thing in vars(module).items():
        is_own = name in getattr(module, "__all__", ()) or any(
            f"\n{start}" in source for start in (f"{name} =", f"def {name}(", f"class {name}")
        )
        if name == only or (not only and is_own and not name.startswith("_")):
            yield from described(f"{module_name}.{name}", thing)


def test_released_python_names_and_parameters_are_kept():
    assert_names_kept("imports", (name for target in PUBLIC for name in public_names(target)))
