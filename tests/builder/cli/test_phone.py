import click
import cv2
import numpy as np

from mjbuild.cli.phone import phone_instructions


def test_the_printed_code_reads_as_the_address():
    url = "https://127.0.0.1:8000/"
    halves = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}
    lines = click.unstyle(phone_instructions(url, b"")).partition("\n\n")[0].splitlines()
    picture = np.vstack([np.array([halves[char] for char in line], np.uint8).T for line in lines])
    assert cv2.QRCodeDetector().detectAndDecode(picture.repeat(8, 0).repeat(8, 1))[0] == url
