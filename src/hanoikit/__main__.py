import sys

from hanoikit.cli import main

sys.exit(main())
