"""Starts Firefox and WebKitGTK under Selenium, since Playwright drives only its own builds."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return str(path)
    pytest.fail(f"SLM_ENGINES needs {names[0]} on the PATH: see docs/development.md", False)


def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.proxy = proxy
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(proxy):
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        pytest.fail("WebKitGTK needs a display: put `xvfb-run -a` before the command", False)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program(
        "MiniBrowser", *Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser")
    )
    options.add_argument("--automation")
    options.proxy = proxy
    return webdriver.WebKitGTK(options, service)


def launch(engine, dead_end):
    """Start a browser that sends all but loopback requests to the address `dead_end`."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    proxy = Proxy({"httpProxy": dead_end, "sslProxy": dead_end, "noProxy": ["127.0.0.1"]})
    driver = {"firefox": firefox, "webkit": webkit}[engine](proxy)
    driver.set_window_size(1280, 1000)
    return driver
