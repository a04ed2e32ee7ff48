"""The browser's Python runs this as it starts. Nothing else imports it.

All its modules are source in zips, and `zipimport` compiles each one twice: the first time only to
learn the name of its file.
"""

from zipimport import zipimporter


def file_of(importer: zipimporter, module: str) -> str:
    ending = "/__init__.py" if importer.is_package(module) else ".py"
    return f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}{ending}"


zipimporter.get_filename = file_of  # type: ignore[assignment, method-assign]
