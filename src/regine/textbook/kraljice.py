"""kraljice N: print every way to place N queens, with one recursive procedure and one board.

Rows and columns are numbered 1..n, so row 0 and column 0 of `ploca` are never used.

>>> pripremi_plocu(3)
>>> postavi_kraljicu(1)  # Three queens cannot be placed, so it prints nothing.
"""

from regine.textbook.command_line import run

n = 0
ploca: list[list[bool]] = []  # ploca[red][stupac] is True where a queen stands.
broj_rasporeda = 0  # How many boards have been printed.


def pripremi_plocu(dimenzija: int) -> None:
    """Start again with an empty board of this size."""
    global n, ploca, broj_rasporeda
    n = dimenzija
    ploca = [[False] * (n + 1) for _ in range(n + 1)]
    broj_rasporeda = 0


def napadnuta(red: int, stupac: int) -> bool:
    """Does a queen in one of the rows above attack this square?"""
    for gornji_red in range(1, red):
        razmak = red - gornji_red
        for i in (stupac - razmak, stupac, stupac + razmak):
            if 1 <= i <= n and ploca[gornji_red][i]:
                return True
    return False


def postavi_kraljicu(red: int) -> None:
    """Place a queen in this row and in every row below it, in all possible ways."""
    if red == 1:
        pripremi_plocu(n)
    if red > n:  # Not red >= n: the last row needs its queen too.
        ispis_rasporeda_kraljica()
        return
    for i in range(1, n + 1):
        if not napadnuta(red, i):
            ploca[red][i] = True
            postavi_kraljicu(red + 1)
            ploca[red][i] = False  # Lift her, or she would attack the next tries.


def ispis_rasporeda_kraljica() -> None:
    """Print the board, with the number of every row and column."""
    global broj_rasporeda
    broj_rasporeda += 1
    brojevi = range(1, n + 1)
    print("Raspored", broj_rasporeda)
    ispis_retka("", [str(stupac) for stupac in brojevi])
    for red in brojevi:
        ispis_retka(str(red), ["Q" if ploca[red][stupac] else "." for stupac in brojevi])
    print()


def ispis_retka(oznaka: str, polja: list[str]) -> None:
    """Print a label and a row of squares, all equally wide."""
    sirina = len(str(n))
    print(" ".join(polje.rjust(sirina) for polje in [oznaka, *polja]))


def print_solutions(dimenzija: int) -> int:
    pripremi_plocu(dimenzija)
    postavi_kraljicu(1)
    return broj_rasporeda


def main() -> None:
    run("kraljice", print_solutions, smallest=1)
