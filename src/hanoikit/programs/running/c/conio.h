/* For systems that lack it. Lessons written for Windows use it to clear the screen and to pause. */
#define clrscr() 0
#define getch() 0
#define _getch() 0
