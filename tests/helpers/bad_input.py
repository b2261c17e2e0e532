"""Values that no key of a link accepts."""

BAD_TEXTS = [
    "-1",
    "2.5",
    "1e3",
    "9" * 5000,
    "x" * 100_000,
    "",
    "NaN",
    "<img src=x onerror=alert(1)>",
    "![x](y)` **bold** `\n# big",
    "\x00",
]
