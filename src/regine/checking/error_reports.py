"""How the runtimes of common languages, and the shell, report an error."""

import re

_ERROR_REPORT = re.compile(
    r"""traceback\ \(most | exception\ in\ thread | unhandled\ exception | uncaught\ \w*e
      | ^[\w.$]{1,99}(?:error|exception)(?::|$) | \(\w{1,99}error\) | (?:fatal|runtime)\ error
      | segmentation\ (?:fault|violation) | core\ dumped | stack\ (?:overflow|smashing|traceback)
      | terminate\ called | panicked\ at | ^panic: | \*\*\*\ exception | sig(?:segv|abrt|fpe)
      | ^(?:aborted|killed|bus\ error|execution\ halted|keyboardinterrupt)$ | loaderror
      | floating\ point\ exception | free\(\):\ | assertion\ .{1,200}\ failed | :[0-9]+:\ error:
      | sh:\ .{1,200}\ not\ found$ | no\ such\ file\ or | prelude\.[\w!]+: | division\ by\ zero
      | index\ (?:exceeds|out\ of) | \ at\ \S{1,99}\ line\ [0-9]+\.$""",
    re.VERBOSE | re.MULTILINE,
)


def error_report(text: str) -> re.Match[str] | None:
    """The first sign that a program failed, in a text without capitals."""
    return _ERROR_REPORT.search(text)
