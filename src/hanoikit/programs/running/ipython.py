"""What IPython gives to a notebook, for a run that has only text to show."""

from types import ModuleType


def display(*values: object, **_options: object) -> None:
    for value in values:
        print(value)


def _as_text(data: object = "", *_more: object, **_options: object) -> object:
    return data


def _do_nothing(*_values: object, **_options: object) -> None:
    pass


def ipython_modules() -> dict[str, ModuleType]:
    """Stand-ins by their names, so that a verdict is the same with and without IPython."""
    package, core, shows = map(ModuleType, ("IPython", "IPython.core", "IPython.display"))
    vars(shows).update(dict.fromkeys(("HTML", "Latex", "Markdown", "Math", "Pretty"), _as_text))
    vars(shows).update(dict.fromkeys(("Audio", "Image", "SVG", "clear_output"), _do_nothing))
    vars(shows).update(display=display)
    vars(package).update(core=core, display=shows)
    vars(core).update(display=shows)
    return {
        "IPython": package,
        "IPython.core": core,
        "IPython.display": shows,
        "IPython.core.display": shows,
    }
