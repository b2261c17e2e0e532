import sys

from war_engine.cli import main

sys.exit(main())
