"""Filling in what a contract leaves open. A guess gives the judge nothing but a contract.

traced, untraced   the guesses for each kind of program, in the order in which they are tried
stated             where the contract says how it is run, and so no guess is tried
compiled           building a program in another language, before those guesses
solvers, calls     which functions to call, and how; `kinds_of_peg` has what to pass as pegs
guess              one guess, and what comes of it: a doubt, or else the judge's finding
doubts             the table of reasons why a guess may be the cause of what went wrong
outcomes, reasons  the facts that the doubts ask about, and what is said when one holds
"""
