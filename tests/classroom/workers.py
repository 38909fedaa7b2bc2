"""A worker that runs whatever code it is sent."""

import os
import subprocess
import sys

from crossword.course.classroom.confinement import _what_is_missing

CAN_CONFINE = not _what_is_missing()
AS_SAFELY_AS_POSSIBLE = [] if CAN_CONFINE else ["--unconfined"]  # for a command line


def run_code(parent):
    names = {"os": os, "subprocess": subprocess, "sys": sys, "parent": parent}
    parent.send("ready")
    while True:
        code, names["answer"] = parent.receive(), None
        try:
            exec(code, names)
        except Exception as error:
            names["answer"] = type(error).__name__
        parent.send(names["answer"])
