"""The lab: one page on which a learner writes and tests code, with Python running in the browser.

libraries  gets Pyodide and the editor, which are no part of this package
building   puts them into the page, with this package and an exercise
runner     is what the page's worker calls
"""
