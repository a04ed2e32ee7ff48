"""From a contract and recordings to a finding. Nothing here guesses how a program is run.

judge                     the list of what a program has to get right; start here
finding, table            what comes out, and the form of the tables of slips and doubts
case, traced              the recordings of one program, with what follows from them
channels, moves, pegs     where its moves appear, what they are, and which way they have to go
evidence                  which stops count against it
counts, recursion         the other requirements, as are `ignored_pegs` and `borrowing`
stated, notation          what a contract may state about the moves, and reading them by it
statements                which print statements are the answer
unreadable_code           a syntax error, where there is no case at all
blame                     which line is wrong: by `descent` and `promises`, or by `places`
repair                    a better line, where that one is not sure
slips, situations         the table of usual mistakes, and the facts that it asks about
explaining                what is said of any other mistake
"""
