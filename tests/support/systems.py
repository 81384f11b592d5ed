import sys

import pytest

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and POSIX permissions")
