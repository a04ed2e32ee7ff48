"""From a class's download to its marks.

exercise     what a teacher asks for, as a file
archives     folders and zips, without their litter
submissions  whose files are whose, by the names that course `sites` give them
marking      which file has each part's solver, and the report on it
safety       which programs may be run at all
marks        the points that those reports earn
"""
