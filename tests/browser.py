"""Tests the built site in headless browsers. Arguments choose tests, as in `page.friends.Friends`.

SCREENSHOTS names a folder for pictures. FIREFOX names that browser, where the PATH has only a wrapper.
"""

import sys
import unittest

SUITES = [
    "page.files.Files",
    "page.playing.Playing",
    "page.friends.Friends",
    "page.reasons.Reasons",
    "page.layout.Phone",
    "page.keeping.Storage",
    "page.keeping.Offline",
    "page.portable.Firefox",
    "page.portable.WebKit",
]

if __name__ == "__main__":
    sys.dont_write_bytecode = True
    unittest.main(module=None, argv=sys.argv if sys.argv[1:] else sys.argv + SUITES)
