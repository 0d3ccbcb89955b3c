"""Make one file of several modules, with the same meaning.

They are pasted together if every name then still means what it did. Otherwise each keeps a
namespace of its own.
"""

import ast
import copy
import os

from mljudge.packages.native.code.needs import REFLECTIVE, STAR, Needs, Statement, imports_of

FUTURE = "from __future__ import annotations"
_LOADER = f'''\
{FUTURE}

import sys as _sys

_TEXTS, _MODULES = {{}}, {{}}


def _module(name):
    """The module with that text. It is run when it is first asked for."""
    if name not in _MODULES:
        module = _MODULES[name] = _sys.modules[name] = type(_sys)(name)
        module._module, module._public = _module, _public
        exec(compile(_TEXTS.get(name, ""), name, "exec"), vars(module))
    return _MODULES[name]


def _public(name):
    """What a star imports from it."""
    space = vars(_module(name))
    names = space.get("__all__", [key for key in space if key[0] != "_"])
    return {{key: space[key] for key in names if key in space}}
'''


def bundle(needs: Needs) -> str:
    """The program. Annotations are switched off, so that old Pythons run it."""
    return _pasted(needs) if _can_paste(needs) else _nested(needs)


def _can_paste(needs: Needs) -> bool:
    script, meanings = list(needs.modules)[-1], dict[str, object]()
    for path, statement in needs.kept():
        ours = needs.ours(path, statement)
        if any(one.taken == STAR for one in statement.imports) or statement.uses & REFLECTIVE:
            return False
        if any(one.taken != one.name or not statement.is_import for _, one in ours):
            return False
        if "__name__" in statement.uses and path != script:
            return False
        for name in statement.uses or (set() if ours else statement.binds):
            meaning = _meaning(needs, path, name)
            if meanings.setdefault(name, meaning) != meaning:
                return False
    return True


def _meaning(needs: Needs, path: str, name: str, depth: int = 0) -> object:
    """Something that is equal for two modules only if a name stands for the same in both."""
    if not (home := needs.home(path, name)):
        return None
    first, *others = needs.binders[home][name]
    for target, one in needs.ours(home, first):
        if one.name == name:
            rebound = others or needs.binders[target].get(name, [])[1:] or depth > 50
            return object() if rebound else _meaning(needs, target, name, depth + 1)
    if not all(statement.is_import for statement in (first, *others)):
        return home
    imports = (one for part in (first, *others) for one in part.imports if one.name == name)
    return {name if not one.taken and one.module.split(".")[0] == name else one for one in imports}


def _pasted(needs: Needs) -> str:
    head, imports, body, begun = [], [FUTURE], [], set()
    for path, statement in needs.kept():
        text = statement.text.strip("\n")
        if isinstance(statement.node, ast.Expr) and isinstance(statement.node.value, ast.Constant):
            head.append(text)
        elif not statement.is_import:
            body.append(text)
            begun.add(path)
        elif not needs.ours(path, statement):
            (body if path in begun else imports).append(text)
    preamble = "\n\n".join([*head[:1], "\n".join(dict.fromkeys(imports))])
    return "\n\n\n".join([preamble, *body]) + "\n"


def _nested(needs: Needs) -> str:
    paths = list(needs.modules)
    names = {path: f"{at}:{os.path.basename(path)}" for at, path in enumerate(paths)}
    texts: dict[str, list[str]] = {}
    lent_late: dict[str, None] = {}
    for path, statement in needs.kept():
        text = texts.setdefault(path, [FUTURE])
        for name in sorted(statement.uses):
            if (home := needs.home(path, name)) and home not in (path, paths[-1]):
                lending = f".setdefault({name!r}, _module({names[home]!r}).{name})"
                if paths.index(home) < paths.index(path):
                    text.append(f"globals(){lending}")
                else:
                    lent_late[f"vars(_module({names[path]!r})){lending}\n"] = None
        if statement.text.strip() != FUTURE:
            text.append(_with_loader(needs, path, statement, names))
    script = texts.pop(paths[-1])[1:]
    quoted = {
        path: "\n".join(text).replace("\\", "\\\\").replace("'''", r"\'\'\'")
        for path, text in texts.items()
    }
    parts = [f"_TEXTS[{names[path]!r}] = '''\\\n{text}\n'''\n" for path, text in quoted.items()]
    return "\n\n".join([_LOADER, *parts, "".join(lent_late) + "\n".join(script)]) + "\n"


def _with_loader(needs: Needs, path: str, statement: Statement, names: dict[str, str]) -> str:
    """A statement's text, with calls of the loader for its imports of our modules."""

    class Importer(ast.NodeTransformer):
        def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
            found: list[ast.stmt] = []
            for alias, (module, taken, name) in zip(node.names, imports_of(node)):
                if not (target := needs.resolve(module, path)):
                    found.append(single := copy.copy(node))
                    single.names = [alias]
                    continue
                line = f"_module({names[target]!r})"
                if taken == STAR:
                    line = f"globals().update(_public({names[target]!r}))"
                elif not taken or (target, taken) in needs.wanted:
                    line = f"{name} = {line}{taken and '.'}{taken}"
                found += ast.parse(line).body
            return found

        visit_ImportFrom = visit_Import

    if not needs.ours(path, statement):
        return statement.text
    return ast.unparse(Importer().visit(ast.Module([copy.deepcopy(statement.node)], [])))
