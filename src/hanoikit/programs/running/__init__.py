"""From a program and a contract to recordings. Nothing here judges.

program                   the two kinds of program, traced and untraced
in_child, in_caller       the hosts of a Python file and of a function
by_compiler, by_command   the hosts of other languages, and of --run
processes                 running a command within limits
child, script, recorder   what goes on inside a traced run
tracer, watching          its calls, and its values
recording, tree           what a run has shown, as plain data and as a tree of calls
"""
