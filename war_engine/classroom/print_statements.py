"""The statement that a student adds to their program, in each language."""

from typing import NamedTuple


class Statement(NamedTuple):
    highlighting: str
    needs: str  # what `one` and `two` must be
    code: str


STATEMENTS = {
    "Python": Statement("python", "lists or deques", 'print("piles:", *one, "|", *two)'),
    "JavaScript": Statement(
        "javascript", "arrays", 'console.log("piles:", one.join(" "), "|", two.join(" "));'
    ),
    "Java": Statement(
        "java", "lists or queues", 'System.out.println("piles: " + one + " | " + two);'
    ),
    "C": Statement(
        "c",
        "arrays of int, with n_one and n_two cards",
        'printf("piles:");\n'
        'for (int i = 0; i < n_one; i++) printf(" %d", one[i]);\n'
        'printf(" |");\n'
        'for (int i = 0; i < n_two; i++) printf(" %d", two[i]);\n'
        'printf("\\n");',
    ),
    "C++": Statement(
        "cpp",
        "vectors or deques",
        'std::cout << "piles:";\n'
        "for (auto card : one) std::cout << ' ' << card;\n"
        'std::cout << " |";\n'
        "for (auto card : two) std::cout << ' ' << card;\n"
        "std::cout << '\\n';",
    ),
}
WHEN = "before the first round and after each"
NO_PILES = (
    f"the log has no piles lines, and is no table with our columns. Print both piles {WHEN}, "
    f"as in: {STATEMENTS['Python'].code}"
)
