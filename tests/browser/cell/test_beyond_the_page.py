"""What works on a laptop either works in the page, or one sentence says what to use here."""

import pytest

from tests.browser.learner import playground

MAIN = "import asyncio\nasync def main():\n    await asyncio.sleep(0)\n"
SAID = {
    MAIN + "asyncio.run(main())": "use plain def",
    MAIN + "await main()": "use plain def",
    "breakpoint()": "use Step through",
    "import matplotlib.pyplot as plt": "bar_chart",
    "import threading\nthreading.Thread(target=print).start()": "call the function directly",
    "import multiprocessing\nmultiprocessing.Pool(2)": "call the function directly",
    "import subprocess\nsubprocess.run(['echo'])": "can't start other programs",
    "import os\nos.system('echo')": "can't start other programs",
    "import urllib.request\nurllib.request.urlopen('SITE')": "add your text to the page",
    "import webbrowser\nwebbrowser.open('SITE')": "print the address",
    "import sys\nsys.argv[1]": "no command line",
    "import argparse\np = argparse.ArgumentParser()\np.add_argument('f')\np.parse_args()": (
        "no command line"
    ),
    "help(len)": "Return the number of items",
}


@pytest.mark.parametrize("host", ["url", "isolated_url"])
def test_each_says_what_to_use_here_and_leaves_python_working(new_context, request, host):
    url = request.getfixturevalue(host)
    editor = playground(new_context(service_workers="block").new_page(), url)
    for code, said in SAID.items():
        assert said in editor.run(code.replace("SITE", url)), code
        assert editor.run("import gc, time\ngc.collect()\ntime.sleep(0.01)\nprint(1)") == "1", code
